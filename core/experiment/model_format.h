// Names of models and of setting values, shared by the UI and the CLI.
#pragma once

#include "experiment/model_spec.h"

namespace coppice {

// Returns a short name with the distinguishing setting, such as "CART, depth 4".
LocalizedText format_model_name(const ModelSpec& spec, Task task);
inline std::string format_model_letter(std::size_t index) { return {static_cast<char>('A' + index)}; }
// The letter of `index` in a comparison, followed by the model's name.
LocalizedText format_pinned_name(std::size_t index, const ModelSpec& spec, Task task);
LocalizedText format_baseline_name(const Schema& schema);

LocalizedText format_setting_value(const SettingInfo& setting, const SettingValue& value);
inline LocalizedText format_setting_value(Setting setting, const SettingValue& value) {
  return format_setting_value(get_info(setting), value);
}

// Such as "cut-off 20%"; empty if `spec` has none.
LocalizedText format_cutoff(const ModelSpec& spec, Task task);

}  // namespace coppice
