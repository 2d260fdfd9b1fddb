#include "features/common/setting_format.h"

#include "support/numbers.h"

namespace coppice {

LocalizedText describe_model(const ModelSpec& spec, const Schema& schema) {
  std::vector<LocalizedText> parts;
  for (const SettingInfo& setting_info : get_settings()) {
    if (!is_setting_relevant(setting_info, spec, schema)) continue;
    const SettingValue value = spec.get_value(setting_info.id, schema.task);
    const bool is_optional = std::ranges::contains(
        std::array{Setting::ClassWeight, Setting::Cutoff, Setting::EarlyStopping}, setting_info.id);
    if (is_optional && value == setting_info.default_value) continue;
    const auto* number = std::get_if<double>(&value);
    parts.push_back("text.pair"_t(get_setting_label(spec.type, setting_info.id),
                                  number != nullptr && setting_info.is_percentage
                                      ? format_significant(100 * *number) + "%"
                                      : format_setting_value(setting_info.id, value)));
  }
  if (!spec.splits.empty()) parts.push_back("name.by_hand"_t(spec.splits.size()));
  if (has_base_estimator(spec.type))
    parts.push_back("text.pair"_t("model.base"_t, describe_model(spec.get_base(), schema)));
  for (const ModelSpec& member : spec.members) parts.push_back(describe_model(member, schema));
  const LocalizedText label = get_model_label(spec.type, schema.task);
  return parts.empty() ? label : "text.with_share"_t(label, LocalizedText::join(parts, "text.semicolon"_t));
}

std::shared_ptr<const ModelParams> resolve_or_default(const ModelSpec& spec, const Schema& schema) {
  const auto params = resolve_model_params(spec, schema);
  return params ? *params : *resolve_model_params({}, schema);
}

LocalizedText get_setting_label(ModelType type, Setting setting) {
  const bool is_boosting = get_descriptor(type).family == ModelFamily::Boosting;
  return setting == Setting::Size && is_boosting ? "chart.rounds"_t : get_info(setting).label;
}

}  // namespace coppice
