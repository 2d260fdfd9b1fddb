#include "experiment/prepared_tables.h"

#include "experiment/dataset_split.h"
#include "experiment/default_columns.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// `after_row` counts the rows that remain; returns it as a row number of `table`.
SplitSpec convert_after_rows(SplitSpec split, const Table& table) {
  for (HoldOutSpec* holdout : {&split.test, &split.validation}) {
    for (std::size_t row = 0; row < std::min<std::size_t>(holdout->after_row, table.row_count); ++row)
      holdout->after_row += table.is_dropped(row) ? 1 : 0;
  }
  return split;
}

// Lists the held-out rows in `prepared.split`, and returns the training rows. The split is stratified unless
// the target is still to be computed by `later_steps`.
Result<std::vector<std::uint32_t>> fix_split(PreparedTables& prepared, const std::string& target_name,
                                             std::span<const PreparationStep> later_steps, Seed seed) {
  const Table& table = prepared.tables.front();
  const std::optional<std::size_t> index = table.find_column(target_name);
  Column target = index ? table.columns[*index] : Column{.values = std::vector<double>(table.row_count)};
  const bool is_final = index && std::ranges::none_of(later_steps, [&](const PreparationStep& step) {
                          return step.kind != PreparationStep::Kind::DropMissing &&
                                 std::ranges::contains(step.columns, target_name);
                        });
  const Task task = is_final ? select_task(prepared.data, target) : Task::Regression;
  if (task == Task::Classification) target = to_categorical(target);
  blank_dropped_rows(table, target);
  auto indices = split_dataset(target.values, task, convert_after_rows(prepared.split, table), seed);
  COPPICE_TRY(indices);
  for (const auto& [holdout, rows] : {std::pair(&prepared.split.test, &indices->test),
                                      {&prepared.split.validation, &indices->validation}}) {
    *holdout = {};
    for (const std::uint32_t row : *rows) holdout->row_numbers.push_back(row + 1);
  }
  return std::move(indices->train);
}

Status check_step(const PreparationStep& step, const std::string& target) {
  using enum PreparationStep::Kind;
  if (step.kind == Fill && std::ranges::contains(step.columns, target))
    return make_failure("prepare.fills_target"_t(target));
  if (step.kind == Cut && !step.levels.empty() && step.levels.size() != 2)
    return make_failure("prepare.two_classes"_t);
  return {};
}

}  // namespace

std::string get_prepared_target(const DataSpec& data, const Table& table) {
  if (data.target) return *data.target;
  std::string target = table.columns.back().name;
  for (const DerivedColumn& column : list_derived_columns(data.steps)) {
    if (column.source == target) target = column.name;
  }
  return target;
}

Result<PreparedTables> prepare_tables(const InputTables& tables, const DataSpec& data, const SplitSpec& split,
                                      Seed seed) {
  PreparedTables prepared{{}, data, split};
  for (const Table* table : {tables.main, tables.validation, tables.test}) {
    if (table != nullptr) prepared.tables.push_back(*table);
  }
  const std::string target = get_prepared_target(data, *tables.main);
  prepared.data.target = target;
  prepared.data.steps.clear();

  std::vector<std::uint32_t> training_rows;
  for (std::size_t index = 0; index < data.steps.size(); ++index) {
    const PreparationStep& step = data.steps[index];
    if (step.needs_training_rows() && training_rows.empty()) {
      auto rows = fix_split(prepared, target, std::span(data.steps).subspan(index), seed);
      COPPICE_TRY(rows);
      training_rows = std::move(*rows);
    }
    const Status status = check_step(step, target).and_then([&] {
      return apply_preparation_step(step, prepared.tables, training_rows);
    });
    if (!status) return make_failure("prepare.failed"_t(index + 1, status.error()));
  }
  const std::vector<std::string> leaking_names =
      list_leaking_columns(data.steps, tables.main->list_column_names(), target);
  for (Column& column : prepared.tables.front().columns) {
    if (std::ranges::contains(leaking_names, column.name)) column.is_excluded = true;
  }
  prepared.split = convert_after_rows(prepared.split, prepared.tables.front());
  return prepared;
}

}  // namespace coppice
