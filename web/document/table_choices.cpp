#include "document/table_choices.h"

#include "data/table_edit.h"

namespace coppice {
namespace {

// Another encoding or header option changes the names of the columns, but not their positions.
std::map<std::string, std::string> match_columns(const Table& previous, const Table& imported) {
  const bool has_same_positions = previous.columns.size() == imported.columns.size() &&
                                  previous.import_info.sheet == imported.import_info.sheet &&
                                  previous.import_info.is_transposed == imported.import_info.is_transposed;
  std::map<std::string, std::string> new_names;
  for (std::size_t index = 0; index < previous.columns.size(); ++index) {
    const std::string& name = previous.columns[index].name;
    if (has_same_positions || imported.find_column(name))
      new_names[name] = has_same_positions ? imported.columns[index].name : name;
  }
  return new_names;
}

void shift_rows(HoldOutSpec& holdout, int offset, std::size_t row_count) {
  for (std::uint32_t& number : holdout.row_numbers) number += offset;
  std::erase_if(holdout.row_numbers, [&](std::uint32_t number) { return number < 1 || number > row_count; });
  if (holdout.after_row > 0) holdout.after_row += offset;
}

}  // namespace

void TableChoices::rename_columns(std::map<std::string, std::string> new_names) {
  for (PreparationStep& step : data.steps) {
    const std::vector<DerivedColumn> previous_columns = list_derived_columns({&step, 1});
    step.rename_columns(new_names);
    const std::vector<DerivedColumn> columns = list_derived_columns({&step, 1});
    for (std::size_t index = 0; index < std::min(columns.size(), previous_columns.size()); ++index)
      new_names[previous_columns[index].name] = columns[index].name;
  }
  const auto rename = [&](std::string& name) {
    if (new_names.contains(name)) name = new_names.at(name);
  };
  if (data.target) rename(*data.target);
  if (data.features) std::ranges::for_each(*data.features, rename);
  std::ranges::for_each(data.categorical, rename);
  for (ManualSplitSpec& manual_split : manual_splits) {
    if (manual_split.feature) rename(*manual_split.feature);
  }
}

void adapt_class_order(std::vector<std::string>& classes, const Column& target) {
  if (classes.empty()) return;
  const Column labels = to_categorical(target);
  std::erase_if(classes, [&](const std::string& name) { return !labels.has_category(name); });
  for (const std::string& name : labels.categories) {
    if (!std::ranges::contains(classes, name)) classes.push_back(name);
  }
}

std::optional<TableChoices> transfer_choices(TableChoices choices, const Table& previous,
                                             const Table& imported) {
  std::map<std::string, std::string> new_names = match_columns(previous, imported);
  const bool has_new_columns = new_names.size() < imported.columns.size();
  DataSpec& data = choices.data;
  for (const PreparationStep& step : data.steps) {
    for (const std::string& name : step.list_input_columns(previous.list_column_names())) {
      if (previous.find_column(name) && !new_names.contains(name)) return std::nullopt;
    }
  }
  for (const DerivedColumn& column : list_derived_columns(data.steps)) new_names[column.name] = column.name;
  const std::string previous_target = data.target.value_or(previous.columns.back().name);
  if (!new_names.contains(previous_target)) return std::nullopt;
  const Column& target = imported.columns[imported.find_column(new_names.at(previous_target)).value_or(0)];
  if (&target != &imported.columns.back()) data.target = previous_target;

  const auto is_gone = [&](const std::string& name) { return !new_names.contains(name); };
  std::erase_if(data.categorical, is_gone);
  if (data.features) std::erase_if(*data.features, is_gone);
  choices.rename_columns(new_names);
  if (data.features && has_new_columns) {
    for (const Column& column : imported.columns) {
      if (!column.is_identifier && !previous.find_column(column.name)) data.features->push_back(column.name);
    }
  }
  if (!data.steps.empty()) data.classes.clear();
  if (target.is_categorical() && data.steps.empty()) data.task.reset();
  adapt_class_order(data.classes, target);
  for (HoldOutSpec* holdout : {&choices.split.test, &choices.split.validation})
    shift_rows(*holdout, get_header_row_offset(previous, imported), imported.row_count);
  return choices;
}

}  // namespace coppice
