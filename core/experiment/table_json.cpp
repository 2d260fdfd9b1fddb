#include "experiment/table_json.h"

#include "data/table_limits.h"
#include "data/value_format.h"
#include "experiment/default_columns.h"
#include "experiment/json_object_reader.h"
#include "support/numbers.h"

namespace coppice {
namespace {

Column read_column(JsonObjectReader& reader) {
  Column column{.name = reader.read_string("name").value_or(""),
                .is_identifier = reader.read_bool("identifier").value_or(false)};
  NumberRange value_range{-kInfinity, kInfinity};
  if (auto categories = reader.read_labels("levels")) {
    column.type = ColumnType::Categorical;
    column.categories = std::move(*categories);
    value_range = {0, column.categories.size() - 1.0, true};
    const auto is_out_of_order = [](const std::string& a, const std::string& b) {
      return !is_category_less(a, b);
    };
    if (std::ranges::adjacent_find(column.categories, is_out_of_order) != column.categories.end())
      reader.set_error("project.levels_unsorted"_t(reader.get_path("levels")));
    column.declared_categories = reader.read_labels("declared_levels").value_or(std::vector<std::string>());
  } else {
    column.format = reader.read_string("format").value_or("");
    if (reader.read_bool("continuous").value_or(false)) column.task_rule = TaskRule::Regression;
  }
  if (const Json* format = column.format.empty() ? nullptr : reader.find_value("format");
      format != nullptr && !is_valid_format(column.format))
    reader.reject_value("format", "project.column_format"_t, *format);
  const Json* values = reader.find_value("values");
  reader.reject_unknown_keys();
  if (column.name.empty() || values == nullptr || !values->is_array()) {
    reader.set_error("error.required"_t(reader.get_path(column.name.empty() ? "name" : "values")));
    return column;
  }
  column.values.reserve(values->size());
  for (const Json& value : *values) {
    if (!value.is_null() && !(value.is_number() && value_range.contains(value.get<double>()))) {
      reader.reject_value("values", value_range.format_description(), value);
      break;
    }
    column.values.push_back(value.is_null() ? kMissing : value.get<double>());
  }
  // write_column() marks such a column, so an unmarked one is from the first release.
  if (column.task_rule == TaskRule::ByValues && has_changed_default_task(column))
    column.task_rule = TaskRule::FirstRelease;
  return column;
}

}  // namespace

Table read_table_columns(std::vector<JsonObjectReader> columns, JsonObjectReader& parent_reader,
                         const std::string& name) {
  Table table;
  if (columns.empty() || columns.size() > kMaxColumns) {
    parent_reader.set_error(columns.empty() ? "error.required"_t(parent_reader.get_path(name))
                                            : "edit.too_large"_t(kMaxRows, kMaxColumns));
    return table;
  }
  for (JsonObjectReader& reader : columns) {
    Column column = read_column(reader);
    if (table.find_column(column.name))
      reader.set_error("error.listed_twice"_t(parent_reader.get_path(name), column.name));
    if (table.columns.empty()) table.row_count = column.values.size();
    if (column.values.size() != table.row_count)
      reader.set_error("project.column_length"_t(reader.get_path(""), column.values.size(), table.row_count));
    table.columns.push_back(std::move(column));
  }
  if (table.row_count > kMaxRows) parent_reader.set_error("edit.too_large"_t(kMaxRows, kMaxColumns));
  return table;
}

void write_column(JsonWriter& json, const Column& column, std::span<const double> values) {
  json.begin_object();
  json.write_key("name").write_value(column.name);
  if (column.is_identifier) json.write_key("identifier").write_value(true);
  if (column.is_categorical()) json.write_key("levels").write_array(column.categories);
  if (!column.declared_categories.empty())
    json.write_key("declared_levels").write_array(column.declared_categories);
  if (!column.format.empty()) json.write_key("format").write_value(column.format);
  if (column.task_rule != TaskRule::FirstRelease && has_changed_default_task(column))
    json.write_key("continuous").write_value(true);
  json.write_key("values").write_array(values);
  json.end_object();
}

}  // namespace coppice
