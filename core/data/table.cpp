#include "data/table.h"

#include <algorithm>

#include "data/value_format.h"
#include "support/numbers.h"

namespace coppice {

std::size_t Column::count_missing() const { return std::ranges::count_if(values, is_missing); }

bool Column::has_category(std::string_view category) const {
  return std::ranges::binary_search(categories, category, is_category_less);
}

std::string Column::format_cell(std::size_t row) const {
  const double value = values[row];
  if (is_missing(value)) return "";
  return is_categorical() ? categories[static_cast<std::size_t>(value)] : format_value(format, value);
}

std::vector<std::string> Table::list_column_names() const {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  return names;
}

bool Table::has_same_cells(const Table& other) const {
  const auto is_same_value = [](double a, double b) { return a == b || (is_missing(a) && is_missing(b)); };
  return std::ranges::equal(columns, other.columns, [&](const Column& a, const Column& b) {
    return a.name == b.name && a.categories == b.categories &&
           std::ranges::equal(a.values, b.values, is_same_value);
  });
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

void Table::save(ByteWriter& out) const {
  out(row_count, has_header, declared_target, columns.size(), notices.size());
  for (const Column& column : columns)
    out(column.name, column.type, column.is_identifier, column.categories, column.values,
        column.declared_categories, column.format, column.task_rule);
  for (const LocalizedText& notice : notices) notice.save(out);
  import_info.save(out);
}

Table Table::load(ByteReader& in) {
  Table table;
  in(table.row_count, table.has_header, table.declared_target);
  table.columns.resize(in.read_value<std::size_t>());
  table.notices.resize(in.read_value<std::size_t>());
  for (Column& column : table.columns)
    in(column.name, column.type, column.is_identifier, column.categories, column.values,
       column.declared_categories, column.format, column.task_rule);
  for (LocalizedText& notice : table.notices) notice = LocalizedText::load(in);
  table.import_info = ImportInfo::load(in);
  return table;
}

bool is_category_less(std::string_view a, std::string_view b) {
  const double a_value = parse_number(a).value_or(kInfinity);
  const double b_value = parse_number(b).value_or(kInfinity);
  return a_value != b_value ? a_value < b_value : a < b;
}

Column rename_categories(Column column, const std::vector<std::string>& names) {
  column.type = ColumnType::Categorical;
  column.format.clear();
  column.declared_categories.clear();
  column.categories = names;
  std::ranges::sort(column.categories, is_category_less);
  column.categories.erase(std::ranges::unique(column.categories).begin(), column.categories.end());
  std::vector<double> codes;
  codes.reserve(names.size());
  for (const std::string& name : names)
    codes.push_back(std::ranges::lower_bound(column.categories, name, is_category_less) -
                    column.categories.begin());
  for (double& value : column.values)
    value = is_missing(value) ? value : codes[static_cast<std::size_t>(value)];
  return column;
}

Column to_categorical(const Column& column) {
  if (column.is_categorical()) return column;
  std::vector<double> distinct = column.values;
  std::erase_if(distinct, is_missing);
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());

  Column result = column;
  result.type = ColumnType::Categorical;
  result.format.clear();
  for (const double value : distinct) result.categories.push_back(format_value(column.format, value));
  for (double& value : result.values) {
    if (!is_missing(value)) value = std::ranges::lower_bound(distinct, value) - distinct.begin();
  }
  if (column.format.empty()) return result;

  // Formatted values sort as text, and two that differ by less than a millisecond have the same text.
  const std::vector<std::string> labels = result.categories;
  std::ranges::sort(result.categories);
  result.categories.erase(std::ranges::unique(result.categories).begin(), result.categories.end());
  for (double& value : result.values) {
    if (is_missing(value)) continue;
    value = std::ranges::lower_bound(result.categories, labels[static_cast<std::size_t>(value)]) -
            result.categories.begin();
  }
  return result;
}

}  // namespace coppice
