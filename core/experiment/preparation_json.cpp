#include "experiment/preparation_json.h"

#include "experiment/experiment.h"
#include "experiment/json_object_reader.h"

namespace coppice {
namespace {

PreparationStep read_preparation_step(JsonObjectReader reader) {
  using enum PreparationStep::Kind;
  const auto kind = reader.read_choice("type", {std::from_range, PreparationStep::kKindNames});
  if (!kind) reader.set_error("error.required"_t(reader.get_path("type")));
  PreparationStep step{static_cast<PreparationStep::Kind>(kind.value_or(0))};
  if (step.kind == DropRows || step.kind == Formula) {
    step.formula = reader.read_string("formula").value_or("");
  } else if (step.kind == Sample) {
    step.fraction = reader.read_number("fraction", kSampleFractionRange).value_or(step.fraction);
    step.seed = reader.read_number("seed", kSeedRange).value_or(step.seed);
  } else {
    step.columns = reader.read_unique_labels("columns").value_or(step.columns);
  }
  if (step.kind == Cut || step.kind == Formula || step.kind == RenameLevels)
    step.name = reader.read_label("name").value_or("");
  if (step.kind == Cut) step.threshold = reader.read_number("at", {-kInfinity, kInfinity});
  if (step.kind == Cut || step.kind == RenameLevels || step.kind == OrderLevels)
    step.levels = reader.read_unique_labels("levels").value_or(step.levels);
  if (step.kind == Fill)
    step.statistic = static_cast<PreparationStep::Statistic>(
        reader.read_choice("with", {std::from_range, PreparationStep::kStatisticNames}).value_or(0));
  reader.reject_unknown_keys();
  if (const std::string_view key = find_missing_step_field(step); !key.empty())
    reader.set_error("error.required"_t(reader.get_path(key)));
  return step;
}

}  // namespace

std::string_view find_missing_step_field(const PreparationStep& step) {
  using enum PreparationStep::Kind;
  if (step.kind == DropRows || step.kind == Formula) {
    if (step.formula.empty()) return "formula";
  } else if (step.columns.empty() && step.kind != Sample) {
    return "columns";
  }
  if ((step.kind == RenameLevels || step.kind == OrderLevels) && step.levels.empty()) return "levels";
  return (step.kind == Formula || step.kind == RenameLevels) && step.name.empty() ? "name" : "";
}

std::vector<PreparationStep> read_preparation_steps(JsonObjectReader& reader) {
  std::vector<PreparationStep> steps;
  for (const JsonObjectReader& step : reader.read_objects("steps"))
    steps.push_back(read_preparation_step(step));
  return steps;
}

void write_preparation_steps(JsonWriter& json, std::span<const PreparationStep> steps) {
  if (steps.empty()) return;
  json.write_key("steps").begin_array();
  for (const PreparationStep& step : steps) {
    json.begin_object();
    json.write_key("type").write_value(PreparationStep::kKindNames[std::to_underlying(step.kind)]);
    if (!step.columns.empty()) json.write_key("columns").write_array(step.columns);
    if (!step.formula.empty()) json.write_key("formula").write_value(step.formula);
    if (!step.name.empty()) json.write_key("name").write_value(step.name);
    if (step.kind == PreparationStep::Kind::Sample) {
      json.write_key("fraction").write_value(step.fraction);
      json.write_key("seed").write_value(step.seed);
    }
    if (step.threshold) json.write_key("at").write_value(*step.threshold);
    if (!step.levels.empty()) json.write_key("levels").write_array(step.levels);
    if (step.kind == PreparationStep::Kind::Fill)
      json.write_key("with").write_value(
          PreparationStep::kStatisticNames[std::to_underlying(step.statistic)]);
    json.end_object();
  }
  json.end_array();
}

}  // namespace coppice
