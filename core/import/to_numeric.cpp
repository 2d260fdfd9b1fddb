#include <algorithm>

#include "data/table.h"
#include "import/numeric_columns.h"
#include "import/quoting.h"
#include "support/minimize_size.h"

namespace coppice {

// Parses the categories as the cells of a file's only column.
COPPICE_MINIMIZE_SIZE Result<Column> to_numeric(const Column& column) {
  if (!column.is_categorical()) return column;
  RawTable::Storage storage;
  RawTableLayout layout{.fields = {{.name = column.name}}};
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    std::string cell = column.format_cell(row);
    std::ranges::replace(cell, '\0', '?');
    storage.text.append(cell).push_back('\0');
    storage.line_numbers.push_back(row + 1);
    layout.row_indices.push_back(row);
  }
  storage.quoted.resize(column.values.size());
  storage.row_widths.assign(column.values.size(), 1);
  const RawTable raw_table(std::move(storage));
  const MissingMarkers markers(std::nullopt);
  const RawColumn raw_column(raw_table, layout, layout.fields.front(), markers);
  Table metadata;
  const auto parse_column = [&](bool decimal_comma) {
    return std::move(
        read_numeric_columns({&raw_column, 1}, {.decimal_comma = decimal_comma}, metadata).front());
  };
  const auto make_cell_error = [&](const LocalizedText& message, std::size_t row) {
    return make_failure(message(quote_text(column.name), row + 1, quote_text(column.format_cell(row))));
  };

  // If both marks parse, prefer the point, which to_categorical writes. A cell such as 1,234 is ambiguous.
  NumericColumn result = parse_column(false);
  if (!result) return make_cell_error("retype.not_a_number"_t, find_non_numeric_row(raw_column));
  if (metadata.import_info.is_date_order_guessed)
    return make_failure("retype.ambiguous_date"_t(quote_text(column.name)));
  const NumericColumn alternative = result->format.empty() ? parse_column(true) : std::nullopt;
  for (std::size_t row = 0; alternative && row < column.values.size(); ++row) {
    if (result->values[row] != alternative->values[row] && raw_column.get_cell(row).contains(','))
      return make_cell_error("retype.ambiguous"_t, row);
  }
  result->name = column.name;
  result->is_identifier = column.is_identifier;
  return std::move(*result);
}

}  // namespace coppice
