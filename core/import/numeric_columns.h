// Parses numeric columns. They are parsed together because the value of 1,234 depends on the decimal mark
// used in the rest of the file.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/raw_column.h"

namespace coppice {

// A column's values and format, or nullopt if it has a non-numeric cell.
using NumericColumn = std::optional<Column>;

// Also reads dates and quantities. Updates `table.notices` and `table.import_info`.
std::vector<NumericColumn> read_numeric_columns(std::span<const RawColumn> columns,
                                                const ImportOptions& options, Table& table);

// For a non-numeric `column`, returns the row to cite in a message: its cell is text or uses a conflicting
// decimal mark, unit or date order.
std::size_t find_non_numeric_row(const RawColumn& column);

}  // namespace coppice
