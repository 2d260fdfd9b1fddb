// Parses date columns. They are parsed together because the value of 01/02/2025 depends on the order used in
// the rest of the file.
#pragma once

#include "import/numeric_columns.h"

namespace coppice {

// Sets each empty entry of `parsed_columns` whose column holds dates. Updates `table.notices` and
// `table.import_info`. `date_order` is as in ImportOptions.
void read_date_columns(std::span<const RawColumn> columns, std::optional<DateOrder> date_order,
                       std::span<NumericColumn> parsed_columns, Table& table);

// Returns the first row that is neither missing nor a date in the order that fits the most leading rows.
std::size_t find_non_date_row(const RawColumn& column);

}  // namespace coppice
