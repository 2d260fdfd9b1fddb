#include "import/transpose.h"

#include <algorithm>
#include <set>

#include "data/table_limits.h"
#include "import/quantities.h"
#include "import/row_filters.h"
#include "support/minimize_size.h"

namespace coppice {
namespace {

bool has_variable_per_row(const RawTable& raw_table, RowIndices rows, const Table* train_table) {
  constexpr std::size_t kMaxVariables = 5;
  if (rows.size() < 2 || raw_table.has_literal_cells()) return false;
  const std::size_t width = raw_table.get_trimmed_width(rows.front());
  // A holdout file may be too short to tell by its shape.
  if (train_table == nullptr && (rows.size() > kMaxVariables || width < 2 * rows.size())) return false;
  std::set<std::string_view> names;
  for (const std::size_t row : rows) {
    const std::string_view name = raw_table.get_cell(row, 0);
    if (!is_text(name) || is_formatted_value(name) || !names.insert(name).second) return false;
    if (train_table != nullptr) {
      if (!train_table->find_column(name)) return false;
      continue;
    }
    // The last variable may be a class. Above it, the first row would be a header of numbers.
    if (row == rows.back() && rows.size() > 2) continue;
    for (std::size_t column = 1; column < raw_table.get_row_width(row); ++column) {
      const std::string_view cell = raw_table.get_cell(row, column);
      if (is_text(cell) && !is_formatted_value(cell)) return false;
    }
  }
  return true;
}

}  // namespace

COPPICE_MINIMIZE_SIZE Result<std::optional<RawTable>> transpose_if_needed(const RawTable& raw_table,
                                                                          const ImportOptions& options,
                                                                          const Table* train_table) {
  if (options.transpose == false || !raw_table.get_declared_types().empty()) return std::nullopt;
  RawTable::Storage storage{.metadata = raw_table.get_metadata()};
  std::vector<std::size_t> rows = find_content_rows(raw_table, storage.metadata.notices);
  if (rows.size() > 2 && is_caption_row(raw_table, rows.front())) {
    storage.metadata.notices.push_back("table.title"_t(1, raw_table.get_line_number(rows[1])));
    rows.erase(rows.begin());
  }
  if (rows.empty() || (!options.transpose &&
                       (options.has_header == false || !has_variable_per_row(raw_table, rows, train_table))))
    return std::nullopt;
  if (rows.size() > kMaxColumns)
    return make_failure("table.too_many_to_transpose"_t(rows.size(), kMaxColumns));

  std::size_t width = 0;
  for (const std::size_t row : rows) width = std::max(width, raw_table.get_trimmed_width(row));
  if (width > kMaxColumns) return std::nullopt;  // detect_layout() reports it
  for (const std::size_t row : rows) {
    if (raw_table.get_row_width(row) < width)
      return make_failure(
          "table.short_row"_t(raw_table.get_line_number(row), raw_table.get_row_width(row), width));
  }
  for (std::size_t column = 0; column < width; ++column) {
    for (const std::size_t row : rows) {
      storage.text.append(raw_table.get_cell(row, column)).push_back('\0');
      storage.quoted.push_back(raw_table.is_quoted(row, column) ? 1 : 0);
    }
    storage.row_widths.push_back(rows.size());
    storage.line_numbers.push_back(column + 1);
  }
  storage.metadata.import_info.is_transposed = true;
  storage.metadata.notices.push_back("table.transposed"_t);
  return RawTable(std::move(storage));
}

}  // namespace coppice
