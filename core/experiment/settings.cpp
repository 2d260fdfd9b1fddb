#include "experiment/settings.h"

#include <algorithm>
#include <cmath>

#include "experiment/model_descriptor.h"

namespace coppice {

const SettingInfo& get_info(Setting setting) { return get_settings()[static_cast<std::size_t>(setting)]; }

bool SettingInfo::applies_to(ModelType type) const { return get_descriptor(type).has_setting(id); }

bool SettingInfo::is_basic(ModelType type, bool is_top_level) const {
  switch (visibility) {
    case Visibility::Basic:
      return true;
    case Visibility::BasicInTree:
      return is_tree(type);
    case Visibility::BasicInTopLevelTree:
      return is_tree(type) && is_top_level;
    case Visibility::BasicWithBaseEstimator:
      return has_base_estimator(type);
    case Visibility::Advanced:
      break;
  }
  return false;
}

const Choice* SettingInfo::find_choice(const SettingValue& value) const {
  const auto* text = std::get_if<std::string>(&value);
  const auto found = text != nullptr ? std::ranges::find(choices, *text, &Choice::name) : choices.end();
  return found != choices.end() ? &*found : nullptr;
}

Status SettingInfo::validate(const SettingValue& value) const {
  const bool accepts_number = kind == Kind::Number || kind == Kind::ChoiceOrNumber;
  const auto* number = std::get_if<double>(&value);
  if ((number != nullptr && accepts_number && range.contains(*number)) || find_choice(value) != nullptr ||
      (std::holds_alternative<std::monostate>(value) && !unset_label.empty()) ||
      (std::holds_alternative<bool>(value) && kind == Kind::Flag) ||
      (std::holds_alternative<std::string>(value) && kind == Kind::ClassName) ||
      (std::holds_alternative<ClassWeights>(value) && kind == Kind::ChoiceOrWeights)) {
    return {};
  }
  std::vector<LocalizedText> allowed;
  allowed.reserve(choices.size() + 1);
  for (const Choice& choice : choices) allowed.push_back("text.quoted"_t(choice.name));
  if (accepts_number) allowed.push_back(range.format_description());
  if (kind == Kind::Flag) allowed.push_back("range.flag"_t);
  if (kind == Kind::ClassName) allowed.push_back("range.class"_t);
  if (kind == Kind::ChoiceOrWeights) allowed.push_back("range.class_weights"_t);
  return make_failure(LocalizedText::join(allowed, "text.or"_t));
}

std::vector<double> get_slider_values(Setting setting, const Schema& schema) {
  const SettingInfo& setting_info = get_info(setting);
  std::vector<double> values = setting_info.slider_values;
  if (setting_info.adapt_slider_values != nullptr) setting_info.adapt_slider_values(schema, values);
  return values;
}

std::uint32_t resolve_max_features(const SettingValue& max_features, std::size_t feature_count) {
  if (const auto* count = std::get_if<double>(&max_features)) return static_cast<std::uint32_t>(*count);
  const auto& choice_name = std::get<std::string>(max_features);
  const double total = feature_count;
  const double count = choice_name == "sqrt"    ? std::sqrt(total)
                       : choice_name == "third" ? total / 3
                       : choice_name == "log2"  ? std::log2(total)
                                                : total;
  return std::max(1U, static_cast<std::uint32_t>(count));
}

}  // namespace coppice
