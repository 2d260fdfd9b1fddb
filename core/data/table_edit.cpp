#include "data/table_edit.h"

#include <algorithm>
#include <utility>

#include "data/table_limits.h"
#include "data/value_format.h"
#include "support/numbers.h"
#include "support/statistics.h"

namespace coppice {
namespace {

void drop_category_if_unused(Column& column, double category) {
  if (!column.is_categorical() || is_missing(category) || std::ranges::contains(column.values, category))
    return;
  column.categories.erase(column.categories.begin() + static_cast<std::ptrdiff_t>(category));
  for (double& value : column.values) value -= value > category ? 1 : 0;
}

// The notices about a column's text no longer hold once it is numeric.
void remove_column_notices(Table& table, const std::string& name) {
  std::erase_if(table.notices,
                [&](const LocalizedText& notice) { return notice.contains("quote.one"_t(name)); });
}

Status apply_unlogged_edit(Table& table, const TableEdit& edit) {
  using enum TableEdit::Kind;
  switch (edit.kind) {
    case AddRow:
      return add_row(table);
    case AddColumn:
      return add_column(table, edit.column, edit.text);
    case SetCell:
      set_cell(table.columns[edit.column], edit.row, edit.text, table.import_info.date_order);
      break;
    case RemoveRow:
      remove_row(table, edit.row);
      break;
    case RemoveColumn:
      if (table.columns.size() > 1) table.columns.erase(table.columns.begin() + edit.column);
      break;
    case RenameColumn:
      if (edit.text.empty() || table.find_column(edit.text).value_or(edit.column) != edit.column)
        return make_failure("edit.bad_name"_t);
      table.columns[edit.column].name = edit.text;
      break;
    case ToNumeric:
    case ToCategorical:
      Result<Column> column = edit.kind == ToNumeric ? to_numeric(table.columns[edit.column])
                                                     : to_categorical(table.columns[edit.column]);
      COPPICE_TRY(column);
      if (edit.kind == ToNumeric) remove_column_notices(table, column->name);
      table.columns[edit.column] = std::move(*column);
  }
  return {};
}

}  // namespace

void set_cell(Column& column, std::size_t row, const std::string& text, std::optional<DateOrder> date_order) {
  const bool is_empty = text.empty() || text == "?";
  // The first value of an empty column sets its format.
  if (!column.is_categorical() && column.format.empty() && std::ranges::all_of(column.values, is_missing))
    column.format = detect_value_format(text);
  const std::optional<double> number = parse_user_value(column.format, text, date_order);
  if (!is_empty && !number) column = to_categorical(column);
  const double previous_value = std::exchange(column.values[row], kMissing);
  drop_category_if_unused(column, previous_value);
  if (is_empty) return;
  if (!column.is_categorical()) {
    column.values[row] = number.value_or(kMissing);
    if (column.format == kDateFormat && column.values[row] != std::floor(column.values[row]))
      column.format = kDateTimeFormat;
    return;
  }
  const double category =
      std::ranges::lower_bound(column.categories, text, is_category_less) - column.categories.begin();
  if (!column.has_category(text)) {
    column.categories.insert(column.categories.begin() + static_cast<std::ptrdiff_t>(category), text);
    for (double& value : column.values) value += value >= category ? 1 : 0;
  }
  column.values[row] = category;
}

Status add_row(Table& table) {
  if (table.row_count >= kMaxRows) return make_failure("edit.too_large"_t(kMaxRows, kMaxColumns));
  ++table.row_count;
  for (Column& column : table.columns) column.values.push_back(kMissing);
  return {};
}

void remove_row(Table& table, std::size_t row) {
  --table.row_count;
  for (Column& column : table.columns) {
    const double removed = column.values[row];
    column.values.erase(column.values.begin() + row);
    drop_category_if_unused(column, removed);
  }
}

Status add_column(Table& table, std::size_t index, std::string name) {
  if (table.columns.size() >= kMaxColumns) return make_failure("edit.too_large"_t(kMaxRows, kMaxColumns));
  for (std::size_t suffix = index + 1; name.empty() || table.find_column(name); ++suffix)
    name = "x" + std::to_string(suffix);
  table.columns.insert(table.columns.begin() + index,
                       {.name = std::move(name), .values = std::vector(table.row_count, kMissing)});
  return {};
}

double compute_column_median(const Column& column) {
  std::vector<WeightedValue> present_values;
  for (const double value : column.values) {
    if (!is_missing(value)) present_values.push_back({value, 1});
  }
  return present_values.empty() ? kMissing : compute_weighted_quantile(present_values, 0.5);
}

Status apply_edit(Table& table, const TableEdit& edit) {
  EditLog& log = table.edit_log;
  if (log.edits.empty()) log = {table.row_count, table.columns.size()};
  COPPICE_TRY(apply_unlogged_edit(table, edit));
  if (table.import_info.source.file != 0) log.edits.push_back(edit);
  return {};
}

std::size_t replay_edits(const Table& edited, Table& imported) {
  using enum TableEdit::Kind;
  const EditLog& log = edited.edit_log;
  int row_offset = get_header_row_offset(edited, imported);
  if (imported.import_info.sheet != edited.import_info.sheet ||
      imported.import_info.is_transposed != edited.import_info.is_transposed ||
      imported.columns.size() != log.imported_column_count ||
      imported.row_count != log.imported_row_count + row_offset)
    return log.edits.size();

  std::size_t failure_count = 0;
  for (TableEdit edit : log.edits) {
    const bool has_row = edit.kind == SetCell || edit.kind == RemoveRow;
    if (has_row && edit.row == 0 && row_offset < 0) {
      // The row has become the header.
      edit.kind == RemoveRow ? void(row_offset = 0) : void(++failure_count);
      continue;
    }
    if (has_row) edit.row += row_offset;
    if (apply_edit(imported, edit)) continue;
    // Later edits may refer to a row or column that was not added.
    if (edit.kind == AddRow || edit.kind == AddColumn)
      return log.edits.size() - imported.edit_log.edits.size();
    ++failure_count;
  }
  return failure_count;
}

}  // namespace coppice
