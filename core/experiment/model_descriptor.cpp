#include "experiment/model_descriptor.h"

#include <algorithm>

namespace coppice {

bool ModelDescriptor::has_setting(Setting setting) const { return std::ranges::contains(settings, setting); }

const SettingValue* ModelDescriptor::find_default(Setting setting) const {
  const auto found = std::ranges::find(defaults, setting, &SettingValues::value_type::first);
  return found != defaults.end() ? &found->second : nullptr;
}

const ModelDescriptor& get_descriptor(ModelType type) {
  return get_model_descriptors()[static_cast<std::size_t>(type)];
}

std::vector<ModelType> list_model_types(ModelFamily family) {
  std::vector<ModelType> types;
  for (const ModelDescriptor& descriptor : get_model_descriptors()) {
    if (descriptor.family == family) types.push_back(descriptor.type);
  }
  return types;
}

bool is_multiway_regression(ModelType type, Task task) {
  const ModelDescriptor& descriptor = get_descriptor(type);
  return task == Task::Regression && descriptor.has_multiway_splits && descriptor.supports_task(task);
}

LocalizedText get_model_label(ModelType type, Task task) {
  return is_multiway_regression(type, task) ? "model.multiway_regression"_t : get_descriptor(type).label;
}

}  // namespace coppice
