#include "experiment/model_spec.h"

#include <algorithm>
#include <set>

#include "experiment/setting_context.h"
#include "tree/pruning/pruning.h"

namespace coppice {
namespace {

Result<ForcedSplit> resolve_manual_split(const ManualSplitSpec& split, const Schema& schema,
                                         const std::string& path) {
  if (!split.feature) return ForcedSplit{.path = split.path, .is_leaf = true};
  const auto feature = std::ranges::find(schema.features, *split.feature, &Feature::name);
  if (feature == schema.features.end()) return make_failure("error.split_feature"_t(path, *split.feature));
  if (feature->categorical && split.threshold)
    return make_failure("error.split_threshold"_t(path, *split.feature));
  return ForcedSplit{split.path, static_cast<std::uint32_t>(feature - schema.features.begin()),
                     split.threshold};
}

// Whether `params` needs validation rows or feature names. A meta learner has neither, because it is trained
// on member outputs.
bool requires_original_data(const ModelParams& params) {
  const auto check_nested = [](const auto& model) { return model && requires_original_data(*model); };
  return needs_validation_rows(params) || !params.forced_splits.empty() || check_nested(params.base) ||
         std::ranges::any_of(params.members, check_nested);
}

void apply_settings(const ModelSpec& spec, const Schema& schema, ModelParams& params) {
  const ModelDescriptor& descriptor = get_descriptor(spec.type);
  for (const SettingInfo& setting : get_settings()) {
    if (descriptor.has_setting(setting.id) || descriptor.find_default(setting.id) != nullptr)
      setting.apply({setting, spec.get_value(setting.id, schema.task), spec, schema}, params);
  }
  params.tree.multiway_splits |= descriptor.has_multiway_splits;
  if (descriptor.set_fixed_params != nullptr) descriptor.set_fixed_params(params);
}

Status resolve_members(const ModelSpec& spec, const Schema& schema, const std::string& path,
                       ModelParams& params) {
  for (const ModelSpec& member : spec.members) {
    const auto resolved = resolve_model_params(
        member, schema, path + ".members[" + std::to_string(params.members.size()) + "]");
    COPPICE_TRY(resolved);
    params.members.push_back(*resolved);
  }
  params.estimator_count = params.members.size();
  params.member_weights = spec.weights;
  params.seed_indices = spec.seed_indices;
  return {};
}

// The meta learner's features are the members' outputs, so `params.members` must be resolved first.
Status resolve_meta_learner(const ModelSpec& spec, const Schema& schema, const std::string& path,
                            ModelParams& params) {
  Schema meta_schema = schema;
  meta_schema.features.resize(params.members.size() * schema.get_output_count() +
                              (params.passthrough ? schema.features.size() : 0));
  const auto meta = resolve_model_params(spec.get_meta(schema.task), meta_schema, path + ".meta");
  COPPICE_TRY(meta);
  if (requires_original_data(**meta)) return make_failure("error.meta_table"_t(path + ".meta"));
  params.meta = *meta;
  return {};
}

// Returns why `context.value` does not suit the model or the dataset, or empty text if it does.
LocalizedText explain_incompatible_value(const SettingContext& context) {
  const SettingInfo& setting = context.setting;
  const Task task = context.schema.task;
  const Choice* choice = setting.find_choice(context.value);
  for (const ChoiceRestriction& restriction : context.get_model().choice_restrictions) {
    if (restriction.setting == setting.id && choice != nullptr)
      return std::ranges::contains(restriction.allowed_names, choice->name) ? LocalizedText()
                                                                            : restriction.reason;
  }
  if ((setting.task.value_or(task) != task && context.value != setting.default_value) ||
      (choice != nullptr && choice->task.value_or(task) != task))
    return explain_task_mismatch(context.schema);
  return setting.explain_incompatibility != nullptr ? setting.explain_incompatibility(context)
                                                    : LocalizedText();
}

// Stored projects have "squared" for the default loss of either task.
bool is_default_loss(Setting setting, const SettingValue& value) {
  return setting == Setting::Loss && value == SettingValue("squared");
}

// Returns `type`, or its substitute if it does not support `task`.
ModelType get_effective_type(ModelType type, Task task) {
  const std::optional<TaskRestriction>& restriction = get_descriptor(type).task_restriction;
  return restriction && restriction->task != task ? restriction->substitute : type;
}

}  // namespace

LocalizedText explain_task_mismatch(const Schema& schema) {
  return (schema.is_regression() ? "unsuited.regression"_t : "unsuited.classification"_t)(schema.target);
}

bool needs_validation_rows(const ModelParams& params) {
  return find_setting_requiring_validation(params.tree) != nullptr ||
         params.early_stopping_rounds != kNoLimit || (params.base && needs_validation_rows(*params.base));
}

bool is_setting_compatible(const ModelSpec& spec, Setting setting, const SettingValue& value,
                           const Schema& schema) {
  return explain_incompatible_value({get_info(setting), value, spec, schema}).empty();
}

bool is_setting_relevant(const SettingInfo& setting_info, const ModelSpec& spec, const Schema& schema) {
  if (!setting_info.applies_to(spec.type) || setting_info.task.value_or(schema.task) != schema.task)
    return false;
  return setting_info.is_relevant == nullptr ||
         setting_info.is_relevant({setting_info, spec.get_value(setting_info.id, schema.task), spec, schema});
}

LocalizedText explain_substitution(ModelType type, const Schema& schema) {
  const LocalizedText& label = get_descriptor(type).label;
  if (is_multiway_regression(type, schema.task)) return "notice.multiway_regression"_t(label, schema.target);
  const ModelType substitute = get_effective_type(type, schema.task);
  if (substitute == type) return {};
  return (schema.is_regression() ? "notice.needs_classes"_t : "notice.needs_quantity"_t)(
      label, schema.target, get_descriptor(substitute).label);
}

std::vector<LocalizedText> explain_substitutions(const ModelSpec& spec, const Schema& schema) {
  std::set<ModelType> types;
  const auto collect_types = [&](this const auto& self, const ModelSpec& model) -> void {
    types.insert(model.type);
    const Nesting& nesting = get_descriptor(model.type).nesting;
    if (nesting.base) std::ranges::for_each(model.base_override, self);
    if (nesting.members) std::ranges::for_each(model.members, self);
    if (nesting.meta) std::ranges::for_each(model.meta_override, self);
  };
  collect_types(spec);
  std::vector<LocalizedText> notices;
  for (const ModelType type : types) {
    if (LocalizedText notice = explain_substitution(type, schema); !notice.empty())
      notices.push_back(std::move(notice));
  }
  return notices;
}

SettingValue ModelSpec::get_value(Setting setting, Task task) const {
  const SettingInfo& setting_info = get_info(setting);
  if (const auto found = overrides.find(setting);
      found != overrides.end() && setting_info.applies_to(type) && !is_default_loss(setting, found->second))
    return found->second;
  if (setting == Setting::Missing && has_multiway_splits()) return setting_info.default_value;
  if (task == Task::Regression && setting_info.regression_default) return *setting_info.regression_default;
  const SettingValue* model_default = get_descriptor(type).find_default(setting);
  return model_default != nullptr ? *model_default : setting_info.default_value;
}

bool ModelSpec::has_multiway_splits() const {
  return get_descriptor(type).has_multiway_splits ||
         get_value(Setting::Branching, {}) == SettingValue("multiway");
}

ModelSpec ModelSpec::get_base() const {
  if (!base_override.empty()) return base_override.front();
  ModelSpec base{ModelType::Cart};
  for (const auto& [setting, value] : get_descriptor(type).default_base_overrides)
    base.overrides[setting] = value;
  return base;
}

ModelSpec ModelSpec::get_meta(Task task) const {
  return meta_override.empty() ? ModelSpec{task == Task::Regression ? ModelType::Linear : ModelType::Logistic}
                               : meta_override.front();
}

Result<std::shared_ptr<const ModelParams>> resolve_model_params(const ModelSpec& spec, const Schema& schema,
                                                                const std::string& path) {
  const ModelDescriptor& descriptor = get_descriptor(spec.type);
  if (!descriptor.supports_task(schema.task))
    return make_failure("error.unsuited"_t(path + ".type", explain_task_mismatch(schema)));
  for (const auto& [setting, value] : spec.overrides) {
    if (!get_info(setting).applies_to(spec.type) || is_default_loss(setting, value)) continue;
    const LocalizedText reason = explain_incompatible_value({get_info(setting), value, spec, schema});
    if (!reason.empty())
      return make_failure("error.unsuited"_t(path + "." + std::string(get_info(setting).name), reason));
  }
  ModelParams params{.algorithm = descriptor.algorithm};
  apply_settings(spec, schema, params);
  for (const ManualSplitSpec& split : spec.splits) {
    if (!descriptor.nesting.manual_splits) break;
    const auto forced = resolve_manual_split(
        split, schema, path + ".splits[" + std::to_string(params.forced_splits.size()) + "]");
    COPPICE_TRY(forced);
    params.forced_splits.push_back(*forced);
  }
  if (descriptor.nesting.members) COPPICE_TRY(resolve_members(spec, schema, path, params));
  if (descriptor.nesting.meta) COPPICE_TRY(resolve_meta_learner(spec, schema, path, params));
  if (descriptor.nesting.base) {
    const auto base = resolve_model_params(spec.get_base(), schema, path + ".base");
    COPPICE_TRY(base);
    params.base = *base;
  }
  return std::make_shared<ModelParams>(std::move(params));
}

ModelSpec adapt_to_schema(ModelSpec spec, const Schema& schema) {
  spec.type = get_effective_type(spec.type, schema.task);
  const Nesting& nesting = get_descriptor(spec.type).nesting;
  std::erase_if(spec.overrides, [&](const auto& entry) {
    return !get_info(entry.first).applies_to(spec.type) ||
           !is_setting_compatible(spec, entry.first, entry.second, schema);
  });
  std::erase_if(spec.splits, [&](const ManualSplitSpec& split) {
    return !nesting.manual_splits || !resolve_manual_split(split, schema, "");
  });
  if (!nesting.base) spec.base_override.clear();
  if (!nesting.members) spec.members.clear();
  if (!nesting.members) spec.seed_indices.clear();
  if (!nesting.weights) spec.weights.clear();
  if (!nesting.meta) spec.meta_override.clear();
  for (auto* nested_specs : {&spec.base_override, &spec.members, &spec.meta_override}) {
    for (ModelSpec& nested_spec : *nested_specs) nested_spec = adapt_to_schema(nested_spec, schema);
  }
  return spec;
}

}  // namespace coppice
