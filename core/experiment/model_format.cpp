#include "experiment/model_format.h"

#include "support/numbers.h"

namespace coppice {

LocalizedText format_cutoff(const ModelSpec& spec, Task task) {
  const SettingValue cutoff =
      task == Task::Regression ? SettingValue() : spec.get_value(Setting::Cutoff, task);
  const double* probability = std::get_if<double>(&cutoff);
  return probability != nullptr ? "curve.at_cutoff"_t(format_significant(100 * *probability))
                                : LocalizedText();
}

LocalizedText format_model_name(const ModelSpec& spec, Task task) {
  if (const LocalizedText cutoff = format_cutoff(spec, task); !cutoff.empty()) {
    ModelSpec plain = spec;
    plain.overrides.erase(Setting::Cutoff);
    return LocalizedText::join({format_model_name(plain, task), cutoff}, "text.comma"_t);
  }
  const LocalizedText type = get_model_label(spec.type, task);
  const auto format_number = [&](Setting setting) {
    return format_significant(std::get<double>(spec.get_value(setting, task)));
  };
  if (spec.type == ModelType::Knn) return "name.neighbours"_t(type, format_number(Setting::K));
  if (get_info(Setting::Size).applies_to(spec.type)) {
    return has_base_estimator(spec.type) && !is_tree(spec.get_base().type)
               ? "name.size_and_base"_t(type, format_number(Setting::Size),
                                        get_model_label(spec.get_base().type, task))
               : "name.size"_t(type, format_number(Setting::Size));
  }
  if (is_tree(spec.type) && spec.get_value(Setting::Prune, task) != SettingValue("none"))
    return "name.pruned"_t(type);
  if (is_tree(spec.type) && spec.get_value(Setting::Leaf, task) == SettingValue("linear"))
    return "name.linear"_t(type);
  const bool has_max_depth =
      is_tree(spec.type) && std::holds_alternative<double>(spec.get_value(Setting::MaxDepth, task));
  return has_max_depth ? "name.depth"_t(type, format_number(Setting::MaxDepth)) : type;
}

LocalizedText format_pinned_name(std::size_t index, const ModelSpec& spec, Task task) {
  return LocalizedText::join({format_model_letter(index), format_model_name(spec, task)}, " · ");
}

LocalizedText format_baseline_name(const Schema& schema) {
  return schema.is_regression() ? "compare.mean_baseline"_t : "compare.majority_baseline"_t;
}

LocalizedText format_setting_value(const SettingInfo& setting, const SettingValue& value) {
  if (const Choice* choice = setting.find_choice(value)) return choice->label;
  if (const auto* name = std::get_if<std::string>(&value)) return *name;
  if (const auto* number = std::get_if<double>(&value)) return format_significant(*number, 6);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "branch.yes"_t : "branch.no"_t;
  const auto* weights = std::get_if<ClassWeights>(&value);
  if (weights == nullptr) return setting.unset_label;
  std::vector<LocalizedText> parts;
  for (const auto& [name, weight] : *weights)
    parts.push_back("class_weight.factor"_t(name, format_significant(weight)));
  return LocalizedText::join(parts, "text.comma"_t);
}

}  // namespace coppice
