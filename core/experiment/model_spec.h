// An experiment's model specification: a model type and its explicitly set settings.
#pragma once

#include <map>

#include "experiment/model_descriptor.h"

namespace coppice {

// A ForcedSplit as stored in a file, with the feature identified by name.
struct ManualSplitSpec {
  std::vector<std::uint32_t> path;
  std::optional<std::string> feature;  // nullopt forces a leaf
  std::optional<double> threshold;

  bool operator==(const ManualSplitSpec&) const = default;
};

struct ModelSpec {
  ModelType type = ModelType::Cart;
  std::map<Setting, SettingValue> overrides;
  std::vector<ModelSpec> base_override;  // at most one
  std::vector<ModelSpec> members;
  std::vector<double> weights;           // empty for uniform weights
  std::vector<ModelSpec> meta_override;  // at most one
  std::vector<ManualSplitSpec> splits;
  std::vector<std::uint32_t> seed_indices;  // as in ModelParams

  bool operator==(const ModelSpec&) const = default;

  // Returns the override for `setting`, or else its default for `type` and `task`.
  [[nodiscard]] SettingValue get_value(Setting setting, Task task) const;
  [[nodiscard]] bool has_multiway_splits() const;
  [[nodiscard]] ModelSpec get_base() const;
  [[nodiscard]] ModelSpec get_meta(Task task) const;
};

// Fails if a setting is incompatible with `schema`. The error names the setting under `path`, the model's
// JSON path.
Result<std::shared_ptr<const ModelParams>> resolve_model_params(const ModelSpec& spec, const Schema& schema,
                                                                const std::string& path = "model");

// Returns `spec` without the settings that do not apply to its type or are incompatible with `schema`. The UI
// keeps the original spec, so switching back to the earlier type or table restores them. A type that does not
// support the task is replaced by the most similar type that does.
ModelSpec adapt_to_schema(ModelSpec spec, const Schema& schema);

// Says that something is for the other task than that of `schema`.
LocalizedText explain_task_mismatch(const Schema& schema);

// Whether `params`, or a model nested in it, prunes or stops by the validation rows.
bool needs_validation_rows(const ModelParams& params);

// Whether `value` is valid for `setting`, given `spec.type` and `schema`.
bool is_setting_compatible(const ModelSpec& spec, Setting setting, const SettingValue& value,
                           const Schema& schema);

// Whether a setting has any effect, given `schema` and the other settings in `spec`.
bool is_setting_relevant(const SettingInfo& setting_info, const ModelSpec& spec, const Schema& schema);

// Returns a notice naming the algorithm that replaces `type` when `type` does not support the task. Empty if
// there is no substitution.
LocalizedText explain_substitution(ModelType type, const Schema& schema);
// Returns those notices for `spec` and every model nested in it.
std::vector<LocalizedText> explain_substitutions(const ModelSpec& spec, const Schema& schema);

}  // namespace coppice
