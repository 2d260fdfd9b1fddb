#include "experiment/param_grid.h"

#include "data/folds.h"
#include "evaluation/evaluation.h"

namespace coppice {
namespace {

ModelSpec apply_axis_value(ModelSpec spec, const ParamGridAxis& axis, const SettingValue& value) {
  if (axis.applies_to_base) spec.base_override = {spec.get_base()};
  (axis.applies_to_base ? spec.base_override[0] : spec).overrides[axis.setting] = value;
  return spec;
}

// Keeps the rows that the learning curve's first subset of this size has.
std::shared_ptr<const PreparedData> limit_training_rows(Dataset data, std::size_t row_count, Seed seed) {
  std::vector<std::uint32_t> rows = make_subset_order(data.train.size(), 0, seed);
  rows.resize(std::min(rows.size(), row_count));
  std::ranges::sort(rows);
  data.train = select_rows(data.train, rows);
  return std::make_shared<PreparedData>(std::move(data));
}

}  // namespace

std::span<const SettingInfo> get_data_settings() {
  static const std::array<SettingInfo, 3> settings{{
      {.name = "label_noise", .label = "data.label_noise"_t, .range = kUnitRange},
      {.name = "train_size", .label = "compare.rows_learned"_t, .range = kRowCountRange},
      {.name = "seed", .label = "data.seed"_t, .range = kSeedRange},
  }};
  return settings;
}

const SettingInfo& ParamGridAxis::get_info() const {
  return data_setting ? get_data_settings()[std::to_underlying(*data_setting)] : coppice::get_info(setting);
}

ParamGrid::ParamGrid(const ModelSpec& model, std::span<const ParamGridAxis> axes)
    : models{model}, variants(1), points(1) {
  for (const ParamGridAxis& axis : axes) {
    const ParamGrid previous = *this;
    axis.data_setting ? variants.clear() : models.clear();
    points.clear();
    for (const SettingValue& value : axis.values) {
      for (Point point : previous.points) {
        axis.data_setting ? point.variant_index += variants.size() : point.model_index += models.size();
        point.values.push_back(value);
        points.push_back(std::move(point));
      }
      if (!axis.data_setting) {
        for (const ModelSpec& spec : previous.models) models.push_back(apply_axis_value(spec, axis, value));
        continue;
      }
      const auto setting_index = std::to_underlying(axis.data_setting.value_or(DataSetting{}));
      for (const DataVariant& variant : previous.variants)
        variants.emplace_back(variant)[setting_index] = std::get<double>(value);
    }
  }
}

Result<PreparedVariant> prepare_variant(const Experiment& experiment, InputTables tables,
                                        const DataVariant& variant) {
  const auto& [label_noise, train_size, variant_seed] = variant;
  DataSpec spec = experiment.data;
  spec.label_noise = label_noise.value_or(spec.label_noise);
  const Seed seed = variant_seed ? static_cast<Seed>(*variant_seed) : experiment.seed;
  // The seed also generates a built-in table.
  const Table builtin_table = spec.builtin_id.empty() ? Table() : load_builtin_table(spec, seed);
  if (!spec.builtin_id.empty()) tables.main = &builtin_table;
  const auto data = prepare_data(tables, spec, experiment.split, seed);
  COPPICE_TRY(data);
  return PreparedVariant{
      train_size ? limit_training_rows(**data, static_cast<std::size_t>(*train_size), seed) : *data, seed};
}

bool can_add_axis(const ParamGridAxis& axis, const ModelSpec& model,
                  std::span<const ParamGridAxis> preceding_axes, const Schema& schema) {
  if (std::ranges::any_of(preceding_axes,
                          [&](const ParamGridAxis& other) { return other.has_same_setting(axis); }))
    return false;
  if (axis.data_setting) return !axis.applies_to_base;
  // The growth order changes the sequence of steps, but never the tree.
  if (axis.setting == Setting::Order || (axis.applies_to_base && !has_base_estimator(model.type)))
    return false;
  if (axis.setting == Setting::Missing && std::ranges::none_of(schema.features, &Feature::has_missing))
    return false;
  return std::ranges::any_of(ParamGrid(model, preceding_axes).models, [&](const ModelSpec& variant) {
    return is_setting_relevant(axis.get_info(), axis.applies_to_base ? variant.get_base() : variant, schema);
  });
}

std::vector<SettingValue> select_valid_values(const ParamGridAxis& axis, const ModelSpec& model,
                                              const Dataset& data) {
  const ModelSpec owner = axis.applies_to_base ? model.get_base() : model;
  std::vector<SettingValue> values = axis.values;
  std::erase_if(values, [&](const SettingValue& value) {
    return axis.data_setting
               ? axis.data_setting == DataSetting::TrainSize && std::get<double>(value) > data.train.size()
               : !is_setting_compatible(owner, axis.setting, value, data.schema);
  });
  return values;
}

std::vector<ParamGridAxis> select_active_axes(std::span<const ParamGridAxis> axes, const ModelSpec& model,
                                              const Dataset& data) {
  std::vector<ParamGridAxis> active;
  for (ParamGridAxis axis : axes) {
    axis.values = select_valid_values(axis, model, data);
    if (!axis.values.empty() && can_add_axis(axis, model, active, data.schema))
      active.push_back(std::move(axis));
  }
  return active;
}

}  // namespace coppice
