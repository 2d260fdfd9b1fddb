// Serializes an Experiment to JSON, omitting default values.
#include "experiment/experiment.h"
#include "experiment/preparation_json.h"
#include "experiment/table_json.h"
#include "import/builtin_datasets.h"

namespace coppice {
namespace {

void write_data_spec(JsonWriter& json, const DataSpec& data) {
  const DataSpec defaults;
  const BuiltinDataset* builtin = find_builtin_dataset(data.builtin_id);
  json.begin_object();
  for (const auto& [key, text] : {std::pair("file", &data.file),
                                  {"sample", &data.builtin_id},
                                  {"test_file", &data.test_file},
                                  {"validation_file", &data.validation_file}}) {
    if (!text->empty()) json.write_key(key).write_value(*text);
  }
  if (builtin != nullptr && builtin->kind == DatasetKind::Generated) {
    if (data.size != defaults.size) json.write_key("size").write_value(data.size);
    if (data.noise != defaults.noise) json.write_key("noise").write_value(data.noise);
  }
  if (data.target) json.write_key("target").write_value(*data.target);
  if (data.task)
    json.write_key("task").write_value(data.task == Task::Regression ? "regression" : "classification");
  if (data.features) json.write_key("features").write_array(*data.features);
  if (!data.categorical.empty()) json.write_key("categorical").write_array(data.categorical);
  if (!data.classes.empty()) json.write_key("classes").write_array(data.classes);
  if (data.positive_class) json.write_key("positive_class").write_value(*data.positive_class);
  if (data.label_noise > 0) json.write_key("label_noise").write_value(data.label_noise);
  write_preparation_steps(json, data.steps);
  json.end_object();
}

void write_split_spec(JsonWriter& json, const SplitSpec& split) {
  json.begin_object();
  for (const auto& [split_name, hold_out] :
       {std::pair<std::string, const HoldOutSpec*>("test", &split.test), {"validation", &split.validation}}) {
    if (hold_out->fraction > 0) json.write_key(split_name).write_value(hold_out->fraction);
    if (!hold_out->row_numbers.empty())
      json.write_key(split_name + "_rows").write_array(hold_out->row_numbers);
    if (hold_out->after_row > 0) json.write_key(split_name + "_after").write_value(hold_out->after_row);
  }
  json.end_object();
}

void write_manual_split(JsonWriter& json, const ManualSplitSpec& split) {
  json.begin_object();
  json.write_key("path").write_array(split.path);
  split.feature ? json.write_key("feature").write_value(*split.feature)
                : json.write_key("leaf").write_value(true);
  if (split.threshold) json.write_key("threshold").write_value(*split.threshold);
  json.end_object();
}

// Writes the settings, splits and nested models that `spec.type` uses or, if `are_used` is false, the others.
void write_model_fields(JsonWriter& json, const ModelSpec& spec, bool are_used) {
  const Nesting& nesting = get_descriptor(spec.type).nesting;
  write_settings(json, spec, are_used);
  if (nesting.manual_splits == are_used) write_manual_splits(json, spec.splits);
  if (nesting.base == are_used && !spec.base_override.empty())
    write_model_spec(json.write_key("base"), spec.base_override[0]);
  if (nesting.members == are_used && !spec.members.empty()) {
    json.write_key("members").begin_array();
    for (const ModelSpec& member : spec.members) write_model_spec(json, member);
    json.end_array();
    if (!spec.seed_indices.empty()) json.write_key("seed_indices").write_array(spec.seed_indices);
  }
  if (nesting.meta == are_used && !spec.meta_override.empty())
    write_model_spec(json.write_key("meta"), spec.meta_override[0]);
}

bool has_unused_fields(const ModelSpec& spec) {
  return !write_json_to_string([&](JsonWriter& json) { write_model_fields(json, spec, false); }).empty();
}

}  // namespace

void write_setting_value(JsonWriter& json, const SettingValue& value) {
  std::visit(
      [&]<class Alternative>(const Alternative& alternative) {
        if constexpr (std::is_same_v<Alternative, std::monostate>) {
          json.write_null();
        } else if constexpr (std::is_same_v<Alternative, ClassWeights>) {
          json.begin_object();
          for (const auto& [name, weight] : alternative) json.write_key(name).write_value(weight);
          json.end_object();
        } else {
          json.write_value(alternative);
        }
      },
      value);
}

void write_settings(JsonWriter& json, const ModelSpec& spec, bool are_used) {
  for (const auto& [setting, value] : spec.overrides) {
    if (get_info(setting).applies_to(spec.type) == are_used)
      write_setting_value(json.write_key(get_info(setting).name), value);
  }
}

void write_manual_splits(JsonWriter& json, std::span<const ManualSplitSpec> splits) {
  if (splits.empty()) return;
  json.write_key("splits").begin_array();
  for (const ManualSplitSpec& split : splits) write_manual_split(json, split);
  json.end_array();
}

void write_model_spec(JsonWriter& json, const ModelSpec& spec) {
  json.begin_object();
  json.write_key("type").write_value(get_descriptor(spec.type).name);
  write_model_fields(json, spec, true);
  if (get_descriptor(spec.type).nesting.weights && !spec.weights.empty())
    json.write_key("weights").write_array(spec.weights);
  if (has_unused_fields(spec)) {
    json.write_key("unused").begin_object();
    write_model_fields(json, spec, false);
    json.end_object();
  }
  json.end_object();
}

void write_data_and_split(JsonWriter& json, const DataSpec& data, const SplitSpec& split) {
  write_data_spec(json.write_key("data"), data);
  if (split != SplitSpec{}) write_split_spec(json.write_key("split"), split);
}

void write_experiment_fields(JsonWriter& json, const Experiment& experiment) {
  json.write_key("version").write_value(kFormatVersion);
  write_data_and_split(json, experiment.data, experiment.split);
  write_model_spec(json.write_key("model"), experiment.model);
  if (experiment.vote) write_vote_spec(json.write_key("vote"), *experiment.vote);
  if (experiment.seed != Experiment().seed) json.write_key("seed").write_value(experiment.seed);
  write_tables(json, experiment.tables);
}

void write_tables(JsonWriter& json, const TableMap& tables) {
  if (tables.empty()) return;
  json.write_key("tables").begin_object();
  for (const auto& [name, table] : tables) {
    json.write_key(name).begin_array();
    for (const Column& column : table->columns) write_column(json, column, column.values);
    json.end_array();
  }
  json.end_object();
}

}  // namespace coppice
