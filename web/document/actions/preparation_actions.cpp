#include "document/actions/preparation_actions.h"

namespace coppice {
namespace {

// The task and the class order do not survive a change of the target's values.
void reset_changed_target(DataSpec& data, const PreparationStep& step) {
  if (step.kind == PreparationStep::Kind::DropMissing || !std::ranges::contains(step.columns, data.target))
    return;
  data.task.reset();
  data.classes.clear();
}

}  // namespace

Result<UndoableState> append_preparation_step(UndoableState state, const LoadedData& data,
                                              const PreparationStep& step) {
  DataSpec& spec = state.data;
  spec.target = data.get_target_name(spec);
  reset_changed_target(spec, step);
  spec.steps.push_back(step);
  for (const DerivedColumn& column : list_derived_columns({&step, 1})) {
    if (column.source == spec.target) spec.target = column.name;
    if (spec.features && column.source) std::ranges::replace(*spec.features, *column.source, column.name);
    if (spec.features && !column.source) spec.features->push_back(column.name);
    const auto leaking_names =
        list_leaking_columns(spec.steps, data.table->list_column_names(), data.get_target_name(spec));
    if (spec.features && std::ranges::contains(leaking_names, column.name))
      std::erase(*spec.features, column.name);
  }
  COPPICE_TRY(prepare_tables(get_input_tables(state, *data.table), spec, state.split, state.seed));
  return state;
}

void AddPreparationStep::apply(const ActionContext& context) const {
  UndoableState& state = context.document;
  context.report_status(
      append_preparation_step(state, context.get_data(), step).transform([&](const UndoableState& next) {
        state = next;
      }));
}

void RemovePreparationStep::apply(const ActionContext& context) const {
  DataSpec& data = context.document.data;
  const PreparationStep step = data.steps[index];
  data.steps.erase(data.steps.begin() + static_cast<std::ptrdiff_t>(index));
  for (const DerivedColumn& column : list_derived_columns({&step, 1})) {
    if (data.target == column.name)
      context.document.set_target(column.source.value_or(context.get_data().table->columns.back().name));
    std::erase(data.categorical, column.name);
    if (!data.features) continue;
    const bool restores_source = column.source && column.source != data.target &&
                                 !std::ranges::contains(*data.features, *column.source);
    if (restores_source) std::ranges::replace(*data.features, column.name, column.source.value_or(""));
    std::erase(*data.features, column.name);
  }
  reset_changed_target(data, step);
}

}  // namespace coppice
