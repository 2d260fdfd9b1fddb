#include "experiment/comparison_config.h"

#include "experiment/json_object_reader.h"

namespace coppice {
namespace {

ParamGridAxis read_grid_axis(JsonObjectReader reader) {
  std::vector<std::string_view> names;
  for (const SettingInfo& setting : get_settings()) names.push_back(setting.name);
  for (const SettingInfo& setting : get_data_settings()) names.push_back(setting.name);
  const std::optional<std::size_t> index = reader.read_choice("setting", names);
  ParamGridAxis axis{.applies_to_base = reader.read_bool("of_base").value_or(false)};
  index >= get_settings().size()
      ? void(axis.data_setting = static_cast<DataSetting>(index.value_or(0) - get_settings().size()))
      : void(axis.setting = get_settings()[index.value_or(0)].id);
  const Json* values = reader.find_value("values");
  reader.reject_unknown_keys();
  if (!index) reader.set_error("error.required"_t(reader.get_path("setting")));
  if (values == nullptr || !values->is_array() || values->empty() || values->size() > kMaxGridAxisValues) {
    reader.set_error("project.sweep_values"_t(reader.get_path("values"), kMaxGridAxisValues));
    return axis;
  }
  for (const Json& value : *values)
    axis.values.push_back(reader.parse_setting("values", value, axis.get_info()));
  return axis;
}

// The keys that a project and an experiment share.
ComparisonConfig read_common_keys(JsonObjectReader& reader, std::string_view models_key) {
  ComparisonConfig config{.pinned_models = {}, .grid_axes = {}};
  for (const JsonObjectReader& model : reader.read_objects(models_key))
    config.pinned_models.push_back(read_model_spec(model));
  for (const JsonObjectReader& axis : reader.read_objects("sweep"))
    config.grid_axes.push_back(read_grid_axis(axis));
  if (config.pinned_models.size() > kMaxPinnedModels || config.grid_axes.size() > 2)
    reader.set_error("project.study_too_large"_t(kMaxPinnedModels));
  if (config.pinned_models.empty()) config.pinned_models = make_default_pinned_models();
  if (const auto index = reader.read_choice("metric", list_metric_names()))
    config.metric = static_cast<Metric>(*index);
  const Json* folds = reader.find_value("folds");
  config.fold_count = folds != nullptr && folds->is_string() && reader.read_choice("folds", {"loo"})
                          ? kNoLimit
                          : static_cast<std::uint32_t>(
                                reader.read_number("folds", kFoldCountRange).value_or(config.fold_count));
  config.repeat_count = reader.read_number("repeats", kRepeatCountRange).value_or(config.repeat_count);
  config.grid_model_index =
      reader.read_number("swept", {0, config.pinned_models.size() - 1.0, true}).value_or(0);
  return config;
}

}  // namespace

std::vector<ModelSpec> make_default_pinned_models() {
  return {{ModelType::Cart},
          {ModelType::RandomForest, {{Setting::Size, 50.0}}},
          {ModelType::GradientBoosting, {{Setting::Size, 50.0}}}};
}

ParamGridAxis make_default_grid_axis() { return {.values = {1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0}}; }

ComparisonConfig read_comparison_config(JsonObjectReader reader) {
  ComparisonConfig config = read_common_keys(reader, "pinned");
  if (config.grid_axes.empty()) config.grid_axes = {make_default_grid_axis()};
  for (const double size : reader.read_numbers("sizes", kRowCountRange))
    config.learning_sizes.push_back(static_cast<std::uint32_t>(size));
  if (config.learning_sizes.size() > kMaxGridAxisValues)
    reader.set_error("project.sweep_values"_t(reader.get_path("sizes"), kMaxGridAxisValues));
  config.resample_count =
      reader.read_number("resamples", kResampleCountRange).value_or(config.resample_count);
  if (const std::vector<double> indices = reader.read_numbers("pair", {0, kMaxPinnedModels, true});
      indices.size() == 2)
    config.paired_indices = {static_cast<std::size_t>(indices[0]), static_cast<std::size_t>(indices[1])};
  config.resample_size = reader.read_number("resample_size", kRowCountRange).value_or(0);
  reader.reject_unknown_keys();
  return config;
}

std::optional<ComparisonConfig> read_experiment_comparison(JsonObjectReader& reader) {
  if (!reader.has_key("models")) return std::nullopt;
  if (reader.has_key("model")) reader.set_error("error.not_both"_t("model", "models"));
  if (reader.read_objects("models").empty()) reader.set_error("error.required"_t("models[0]"));
  return read_common_keys(reader, "models");
}

void write_comparison_config(JsonWriter& json, const ComparisonConfig& config) {
  const ComparisonConfig defaults;
  json.begin_object();
  if (config.pinned_models != defaults.pinned_models) {
    json.write_key("pinned").begin_array();
    for (const ModelSpec& model : config.pinned_models) write_model_spec(json, model);
    json.end_array();
  }
  if (config.grid_axes != defaults.grid_axes) {
    json.write_key("sweep").begin_array();
    for (const ParamGridAxis& axis : config.grid_axes) {
      json.begin_object();
      json.write_key("setting").write_value(axis.get_info().name);
      if (axis.applies_to_base) json.write_key("of_base").write_value(true);
      json.write_key("values").begin_array();
      for (const SettingValue& value : axis.values) write_setting_value(json, value);
      json.end_array();
      json.end_object();
    }
    json.end_array();
  }
  if (config.metric) json.write_key("metric").write_value(get_info(*config.metric).name);
  if (config.fold_count != defaults.fold_count)
    config.fold_count == kNoLimit ? json.write_key("folds").write_value("loo")
                                  : json.write_key("folds").write_value(config.fold_count);
  if (config.repeat_count != defaults.repeat_count)
    json.write_key("repeats").write_value(config.repeat_count);
  if (!config.learning_sizes.empty()) json.write_key("sizes").write_array(config.learning_sizes);
  if (config.paired_indices != defaults.paired_indices)
    json.write_key("pair").write_array(config.paired_indices);
  if (config.resample_size > 0) json.write_key("resample_size").write_value(config.resample_size);
  if (config.grid_model_index != defaults.grid_model_index)
    json.write_key("swept").write_value(config.grid_model_index);
  if (config.resample_count != defaults.resample_count)
    json.write_key("resamples").write_value(config.resample_count);
  json.end_object();
}

}  // namespace coppice
