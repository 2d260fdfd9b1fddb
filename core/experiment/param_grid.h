// A grid search: every combination of the values of up to two settings, of the model or of the data.
#pragma once

#include "experiment/prepared_data.h"

namespace coppice {

inline constexpr NumberRange kRowCountRange{1, 1e6, true};

enum class DataSetting : std::uint8_t { LabelNoise, TrainSize, Seed };
// Indexed by DataSetting. Only the fields that name and validate a value are set.
std::span<const SettingInfo> get_data_settings();

struct ParamGridAxis {
  Setting setting = Setting::MaxDepth;
  bool applies_to_base = false;
  std::vector<SettingValue> values;
  std::optional<DataSetting> data_setting;  // replaces `setting`

  bool operator==(const ParamGridAxis&) const = default;
  [[nodiscard]] const SettingInfo& get_info() const;
  [[nodiscard]] bool has_same_setting(const ParamGridAxis& other) const {
    return &get_info() == &other.get_info() && applies_to_base == other.applies_to_base;
  }
};

// The data settings that differ from the experiment's, indexed by DataSetting.
using DataVariant = std::array<std::optional<double>, 3>;

// Each model is evaluated on each variant of the data.
struct ParamGrid {
  struct Point {
    std::size_t variant_index = 0;
    std::size_t model_index = 0;
    std::vector<SettingValue> values;  // per axis
  };

  ParamGrid() = default;
  ParamGrid(const ModelSpec& model, std::span<const ParamGridAxis> axes);

  std::vector<ModelSpec> models;
  std::vector<DataVariant> variants;
  std::vector<Point> points;  // the first axis varies fastest
};

struct PreparedVariant {
  std::shared_ptr<const PreparedData> data;
  Seed seed;
};
// Only the data, split and seed of `experiment` are used.
Result<PreparedVariant> prepare_variant(const Experiment& experiment, InputTables tables,
                                        const DataVariant& variant);

// Returns whether `axis` varies a setting that is not in `preceding_axes` and that affects at least one of
// their models. For example, `alpha` does once `prune` takes the value "cost_complexity".
bool can_add_axis(const ParamGridAxis& axis, const ModelSpec& model,
                  std::span<const ParamGridAxis> preceding_axes, const Schema& schema);

// Returns the values of `axis` that are valid for `model` and `data`.
std::vector<SettingValue> select_valid_values(const ParamGridAxis& axis, const ModelSpec& model,
                                              const Dataset& data);

// Returns those of `axes` that can_add_axis() accepts, with their valid values.
std::vector<ParamGridAxis> select_active_axes(std::span<const ParamGridAxis> axes, const ModelSpec& model,
                                              const Dataset& data);

}  // namespace coppice
