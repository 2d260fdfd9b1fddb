// Helpers for tests that read small tables.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "import/read_table.h"

namespace coppice {

inline Table require_table(const Result<Table>& table) {
  REQUIRE_MESSAGE(table.has_value(), table.error().to_english());
  return table.value();
}

inline Table read_csv(std::string_view csv) { return require_table(read_table(parse_simple_csv(csv))); }

// Splits `csv` at semicolons, so that a cell can contain a comma. `separator` is only recorded in the
// ImportInfo.
inline Table read_semicolon_csv(std::string csv, std::string separator = ";") {
  RawTable::Storage storage{.metadata = {.import_info = {.separator = std::move(separator)}}};
  std::ranges::replace(csv, ',', '\1');
  std::ranges::replace(csv, ';', ',');
  const RawTable raw_table = parse_simple_csv(csv);
  for (std::size_t row = 0; row < raw_table.get_row_count(); ++row) {
    storage.row_widths.push_back(raw_table.get_row_width(row));
    storage.line_numbers.push_back(raw_table.get_line_number(row));
    for (std::size_t column = 0; column < raw_table.get_row_width(row); ++column) {
      storage.text.append(raw_table.get_cell(row, column)).push_back('\0');
      storage.quoted.push_back(0);
    }
  }
  std::ranges::replace(storage.text, '\1', ',');
  return require_table(read_table(RawTable(std::move(storage))));
}

inline std::string get_error_message(const Result<Table>& table) {
  return table ? "" : table.error().to_english();
}
inline std::string get_csv_error(std::string_view csv) {
  return get_error_message(read_table(parse_simple_csv(csv)));
}

// Joins the column names with |.
inline std::string join_column_names(const Table& table) {
  std::string names;
  for (const Column& column : table.columns) names += (names.empty() ? "" : "|") + column.name;
  return names;
}

// Joins the formatted cells with |. A missing value is an empty string.
inline std::string join_cells(const Column& column) {
  std::string joined;
  for (std::size_t row = 0; row < column.values.size(); ++row)
    joined += (row == 0 ? "" : "|") + column.format_cell(row);
  return joined;
}

inline bool has_notice(const Table& table, std::string_view substring) {
  return std::ranges::any_of(
      table.notices, [&](const LocalizedText& notice) { return notice.to_english().contains(substring); });
}

}  // namespace coppice
