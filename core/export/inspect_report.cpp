#include "export/inspect_report.h"

#include <algorithm>

#include "data/value_format.h"
#include "import/quoting.h"
#include "support/numbers.h"
#include "support/terminal.h"

namespace coppice {
namespace {

void write_column_json(const Column& column, bool full, JsonWriter& json) {
  json.begin_object();
  json.write_key("name").write_value(column.name);
  json.write_key("type").write_value(column.is_categorical() ? "categorical" : "numeric");
  json.write_key("missing").write_value(column.count_missing());
  json.write_key("identifier").write_value(column.is_identifier);
  if (!column.format.empty()) json.write_key("format").write_value(column.format);
  json.write_key("levels").write_array(column.categories);
  if (full) {
    json.write_key("values").begin_array();
    for (const double value : column.values) {
      if (column.is_categorical() && !is_missing(value)) {
        json.write_value(column.categories[static_cast<std::size_t>(value)]);
      } else {
        json.write_value(value);
      }
    }
    json.end_array();
  }
  json.end_object();
}

void write_import_info_json(const ImportInfo& import_info, JsonWriter& json) {
  constexpr const char* kFormats[] = {"text", "arff", "xlsx", "orange", "json"};
  const auto write_string_or_null = [&](std::string_view key, const std::string& text) {
    json.write_key(key);
    text.empty() ? json.write_null() : json.write_value(text);
  };
  json.begin_object();
  json.write_key("format").write_value(kFormats[static_cast<std::size_t>(import_info.format)]);
  write_string_or_null("encoding", import_info.encoding);
  write_string_or_null("separator", import_info.separator);
  write_string_or_null("sheet", import_info.sheet);
  json.write_key("sheets").write_array(import_info.sheets);
  json.write_key("decimal_comma").write_value(import_info.decimal_comma);
  json.write_key("missing").write_array(import_info.missing_markers);
  if (import_info.date_order)
    json.write_key("date_order")
        .write_value(kDateOrderNames[static_cast<std::size_t>(*import_info.date_order)]);
  if (import_info.is_transposed) json.write_key("transpose").write_value(true);
  json.end_object();
}

void write_table_fields(const Table& table, bool full, JsonWriter& json) {
  json.write_key("rows").write_value(table.row_count);
  json.write_key("header").write_value(table.has_header);
  write_import_info_json(table.import_info, json.write_key("reading"));
  json.write_key("notices").begin_array();
  for (const LocalizedText& notice : table.notices) json.write_value(notice.to_english());
  json.end_array();
  json.write_key("columns").begin_array();
  for (const Column& column : table.columns) write_column_json(column, full, json);
  json.end_array();
}

LocalizedText format_column_type(const Column& column) {
  if (column.is_identifier) return "inspect.identifier"_t;
  return column.is_categorical() ? "inspect.categorical"_t : "inspect.numeric"_t;
}

LocalizedText format_column_values(const Column& column) {
  if (column.is_categorical())
    return "inspect.levels"_t(column.categories.size(), quote_list(column.categories));
  std::vector<double> non_missing_values = column.values;
  std::erase_if(non_missing_values, is_missing);
  if (non_missing_values.empty()) return {};
  const auto [low, high] = std::ranges::minmax(non_missing_values);
  return "inspect.range"_t(format_value(column.format, low), format_value(column.format, high));
}

std::string format_column_summary(const Table& table) {
  std::vector<std::vector<std::string>> rows = {
      {"inspect.column"_t.to_english(), "inspect.type"_t.to_english(), "inspect.missing"_t.to_english(),
       "inspect.values"_t.to_english()}};
  for (const Column& column : table.columns) {
    rows.push_back({column.name, format_column_type(column).to_english(),
                    std::to_string(column.count_missing()), format_column_values(column).to_english()});
  }
  return align_columns(std::move(rows));
}

std::string format_table_values(const Table& table) {
  std::vector<std::vector<std::string>> rows(table.row_count + 1);
  for (const Column& column : table.columns) {
    rows.front().push_back(column.name);
    for (std::size_t row = 0; row < table.row_count; ++row) {
      rows[row + 1].push_back(is_missing(column.values[row]) ? "?" : column.format_cell(row));
    }
  }
  return align_columns(std::move(rows));
}

LocalizedText format_import_info(const Table& table) {
  const ImportInfo& import_info = table.import_info;
  std::vector<LocalizedText> parts = {get_format_label(import_info.format)};
  if (!import_info.encoding.empty())
    parts.push_back(get_choice_label(get_encoding_choices(), import_info.encoding));
  if (!import_info.separator.empty())
    parts.push_back("inspect.separator"_t(get_choice_label(get_separator_choices(), import_info.separator)));
  if (!import_info.sheet.empty()) parts.push_back("inspect.sheet"_t(quote_text(import_info.sheet)));
  parts.push_back(table.has_header ? "inspect.header"_t : "inspect.no_header"_t);
  if (import_info.decimal_comma) parts.push_back("inspect.decimal_comma"_t);
  if (!import_info.missing_markers.empty())
    parts.push_back("inspect.markers"_t(quote_list(import_info.missing_markers)));
  return LocalizedText::join(parts, "; ");
}

void write_table_text(const LocalizedText& heading, const Table& table, bool full, const Sink& sink) {
  sink(heading(table.row_count, table.columns.size()).to_english() + "\n");
  sink(escape_control_characters(format_import_info(table).to_english()) + "\n\n" +
       format_column_summary(table));
  if (!table.notices.empty()) sink("\n");
  for (const LocalizedText& notice : table.notices)
    sink(escape_control_characters("inspect.notice"_t(notice).to_english()) + "\n");
  if (full) sink("\n" + format_table_values(table));
}

}  // namespace

void write_inspection_json(const Inspection& inspection, const Sink& sink) {
  JsonWriter json(sink);
  json.begin_object();
  write_table_fields(inspection.table, inspection.full, json);
  if (inspection.test) {
    json.write_key("test").begin_object();
    write_table_fields(*inspection.test, inspection.full, json);
    json.end_object();
  }
  json.end_object();
}

void write_inspection_text(const Inspection& inspection, const Sink& sink) {
  write_table_text("inspect.size"_t, inspection.table, inspection.full, sink);
  if (!inspection.test) return;
  sink("\n");
  write_table_text("inspect.test_size"_t, *inspection.test, inspection.full, sink);
}

}  // namespace coppice
