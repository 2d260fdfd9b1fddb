#include "data/preparation.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "data/formula.h"
#include "data/table_limits.h"
#include "data/value_format.h"
#include "support/numbers.h"
#include "support/random.h"
#include "support/statistics.h"

namespace coppice {
namespace {

// Returns kMissing if no row has a value. The mode of a tie is the first category or the lowest number.
double compute_statistic(PreparationStep::Statistic statistic, const Table& table, const Column& column,
                         std::span<const std::uint32_t> rows) {
  std::vector<WeightedValue> values;
  Moments moments;
  for (const std::uint32_t row : rows) {
    if (table.is_dropped(row) || is_missing(column.values[row])) continue;
    values.push_back({column.values[row], 1});
    moments.add(column.values[row], 1);
  }
  if (values.empty()) return kMissing;
  if (statistic == PreparationStep::Statistic::Mean) return moments.mean;
  if (statistic == PreparationStep::Statistic::Median) return compute_weighted_quantile(values, 0.5);
  std::map<double, std::size_t> counts;
  for (const WeightedValue& entry : values) ++counts[entry.value];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

Column cut_column(const PreparationStep& step, Column column, double threshold) {
  for (double& value : column.values) value = is_missing(value) ? value : value > threshold ? 1 : 0;
  const std::string label = format_value(column.format, threshold, 14);
  return rename_categories(std::move(column),
                           step.levels.size() == 2 ? step.levels : std::vector{"<= " + label, "> " + label});
}

Result<Column> take_logarithm(const Table& table, Column column) {
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    double& value = column.values[row];
    if (value <= 0 && !table.is_dropped(row))
      return make_failure("edit.no_logarithm"_t(column.name, format_round_trip(value), row + 1));
    value = value > 0 ? std::log(value) : kMissing;
  }
  column.format.clear();
  return column;
}

// Category indices differ between tables, so a categorical `value` is one of `main_column`.
Column fill_column(Column column, const Column& main_column, double value) {
  if (is_missing(value)) return column;
  if (!main_column.is_categorical()) {
    std::ranges::replace_if(column.values, is_missing, value);
    return column;
  }
  column = to_categorical(column);
  std::vector<std::string> names = column.categories;
  std::ranges::replace_if(column.values, is_missing, static_cast<double>(names.size()));
  names.push_back(main_column.categories[static_cast<std::size_t>(value)]);
  return rename_categories(std::move(column), names);
}

// The result is numeric, so that a tree splits it at a threshold. A category outside `levels` becomes
// missing.
Column order_categories(const Column& labels, const std::vector<std::string>& levels) {
  Column column{.name = labels.name,
                .is_identifier = labels.is_identifier,
                .values = labels.values,
                .format = make_ordinal_format(levels),
                .is_excluded = labels.is_excluded};
  for (double& value : column.values) {
    if (is_missing(value)) continue;
    const auto match = std::ranges::find(levels, labels.categories[static_cast<std::size_t>(value)]);
    value = match != levels.end() ? match - levels.begin() : kMissing;
  }
  return column;
}

// An ordered column stays ordered if the merged levels are adjacent.
Column rename_levels(const PreparationStep& step, const Column& source) {
  const auto rename = [&](std::vector<std::string> names) {
    std::ranges::replace_if(
        names, [&](const std::string& name) { return std::ranges::contains(step.levels, name); }, step.name);
    return names;
  };
  const Column labels = to_categorical(source);
  const Column renamed = rename_categories(labels, rename(labels.categories));
  std::vector<std::string> levels = rename(list_ordinal_levels(source.format));
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  return levels.empty() || std::ranges::count(levels, step.name) > 1 ? renamed
                                                                     : order_categories(renamed, levels);
}

// A level that only a held-out file has is missing, like any category that training did not see.
Result<Column> order_levels(const PreparationStep& step, Table& table, const Column& source,
                            bool is_main_table) {
  const Column labels = to_categorical(source);
  Column column = order_categories(labels, step.levels);
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    if (is_missing(labels.values[row]) || !is_missing(column.values[row]) || table.is_dropped(row)) continue;
    if (is_main_table)
      return make_failure("prepare.level_not_listed"_t(labels.format_cell(row), source.name));
    table.notices.push_back("prepare.level_is_missing"_t(labels.format_cell(row), source.name));
    break;
  }
  return column;
}

Status append_column(Table& table, Column column) {
  if (table.find_column(column.name)) return make_failure("prepare.name_taken"_t(column.name));
  if (table.columns.size() >= kMaxColumns) return make_failure("edit.too_large"_t(kMaxRows, kMaxColumns));
  column.is_identifier = column.is_excluded = false;
  table.columns.push_back(std::move(column));
  return {};
}

void drop_rows(Table& table, std::span<const double> values, bool (*should_drop)(double)) {
  table.dropped_rows.resize(table.row_count);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (should_drop(values[row])) table.dropped_rows[row] = true;
  }
}

// An error's row number or value would otherwise be looked for in the main table.
LocalizedText locate_error(const LocalizedText& error, bool is_main_table) {
  return is_main_table ? error : "prepare.in_held_out_file"_t(error);
}

Status apply_formula_step(const PreparationStep& step, std::span<Table> tables) {
  const std::vector<std::string> inputs = step.list_input_columns(tables.front().list_column_names());
  for (Table& table : tables) {
    const auto is_absent = [&](const std::string& name) { return !table.find_column(name); };
    if (&table != tables.data() && std::ranges::any_of(inputs, is_absent)) continue;
    Result<std::vector<double>> values = evaluate_formula(step.formula, table, &table == tables.data());
    if (!values) return make_failure(locate_error(values.error(), &table == tables.data()));
    if (step.kind == PreparationStep::Kind::Formula) {
      COPPICE_TRY(append_column(table, {.name = step.name, .values = std::move(*values)}));
    } else {
      drop_rows(table, *values, [](double value) { return !is_missing(value) && value != 0; });
    }
  }
  return {};
}

// `statistic` is the threshold of a cut, or the value to fill with.
Result<Column> transform_column(const PreparationStep& step, Table& table, const Column& column,
                                const Column& main_column, double statistic, bool is_main_table) {
  using enum PreparationStep::Kind;
  if (step.kind == RenameLevels) return rename_levels(step, column);
  if (step.kind == OrderLevels) return order_levels(step, table, column, is_main_table);
  const bool accepts_categories =
      step.kind == Fill && step.statistic == PreparationStep::Statistic::Mode && main_column.is_categorical();
  if (column.is_categorical() && !accepts_categories)
    return make_failure("prepare.not_numeric"_t(column.name));
  if (step.kind == Fill) return fill_column(column, main_column, statistic);
  if (step.kind == Log) return take_logarithm(table, column);
  if (is_missing(statistic)) return make_failure("prepare.no_values"_t(column.name));
  return cut_column(step, column, statistic);
}

Status apply_column_step(const PreparationStep& step, const std::string& name, std::span<Table> tables,
                         std::span<const std::uint32_t> training_rows) {
  using enum PreparationStep::Kind;
  const std::optional<std::size_t> main_index = tables.front().find_column(name);
  if (!main_index) return make_failure("formula.no_column"_t(name));
  const Column main_column = tables.front().columns[*main_index];
  const double statistic =
      step.needs_training_rows()
          ? compute_statistic(step.kind == Cut ? PreparationStep::Statistic::Median : step.statistic,
                              tables.front(), main_column, training_rows)
          : step.threshold.value_or(kMissing);
  for (Table& table : tables) {
    const std::optional<std::size_t> index = table.find_column(name);
    if (!index) continue;
    Column& column = table.columns[*index];
    if (step.kind == DropMissing) {
      // An unlabeled test file may have an empty target column, and its rows are there to be predicted.
      if (&table == tables.data() || column.count_missing() < table.row_count)
        drop_rows(table, column.values, is_missing);
      continue;
    }
    Result<Column> result =
        transform_column(step, table, column, main_column, statistic, &table == tables.data());
    if (!result) return make_failure(locate_error(result.error(), &table == tables.data()));
    result->name = step.get_output_name(name);
    if (result->name == name) {
      column = std::move(*result);
      continue;
    }
    column.is_excluded = true;
    COPPICE_TRY(append_column(table, std::move(*result)));
  }
  return {};
}

void keep_sampled_rows(const PreparationStep& step, Table& table) {
  table.dropped_rows.resize(table.row_count);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.row_count; ++row) {
    if (!table.is_dropped(row)) rows.push_back(row);
  }
  Random(step.seed).shuffle(std::span(rows));
  const auto kept_count = static_cast<std::size_t>(std::max(1.0, std::round(step.fraction * rows.size())));
  for (std::size_t index = kept_count; index < rows.size(); ++index) table.dropped_rows[rows[index]] = true;
}

}  // namespace

std::string PreparationStep::get_output_name(const std::string& column) const {
  if (kind == Kind::Log) return "ln(" + column + ")";
  return kind == Kind::Cut && !name.empty() ? name : column;
}

std::vector<std::string> PreparationStep::list_input_columns(
    std::span<const std::string> column_names) const {
  return kind == Kind::DropRows || kind == Kind::Formula ? list_formula_columns(formula, column_names)
                                                         : columns;
}

void PreparationStep::rename_columns(const std::map<std::string, std::string>& new_names) {
  for (std::string& column : columns) {
    if (new_names.contains(column)) column = new_names.at(column);
  }
  formula = rename_formula_columns(formula, new_names);
}

std::vector<DerivedColumn> list_derived_columns(std::span<const PreparationStep> steps) {
  std::vector<DerivedColumn> derived_columns;
  for (const PreparationStep& step : steps) {
    if (step.kind == PreparationStep::Kind::Formula) derived_columns.push_back({step.name});
    for (const std::string& column : step.columns) {
      if (step.get_output_name(column) != column)
        derived_columns.push_back({step.get_output_name(column), column});
    }
  }
  return derived_columns;
}

std::vector<std::string> list_leaking_columns(std::span<const PreparationStep> steps,
                                              std::vector<std::string> column_names,
                                              const std::string& target) {
  std::vector<std::pair<std::string, std::string>> edges;  // input and output, in step order
  for (const PreparationStep& step : steps) {
    for (const DerivedColumn& column : list_derived_columns({&step, 1})) {
      for (const std::string& input :
           column.source ? std::vector{*column.source} : step.list_input_columns(column_names))
        edges.emplace_back(input, column.name);
      column_names.push_back(column.name);
    }
  }
  std::set<std::string> names{target};
  for (const auto& [input, output] : std::views::reverse(edges)) {
    if (names.contains(output)) names.insert(input);
  }
  for (const auto& [input, output] : edges) {
    if (names.contains(input)) names.insert(output);
  }
  names.erase(target);
  return {names.begin(), names.end()};
}

Status apply_preparation_step(const PreparationStep& step, std::span<Table> tables,
                              std::span<const std::uint32_t> training_rows) {
  using enum PreparationStep::Kind;
  if (step.kind == DropRows || step.kind == Formula) return apply_formula_step(step, tables);
  for (Table& table : step.kind == Sample ? tables : std::span<Table>()) keep_sampled_rows(step, table);
  for (const std::string& name : step.columns)
    COPPICE_TRY(apply_column_step(step, name, tables, training_rows));
  return {};
}

}  // namespace coppice
