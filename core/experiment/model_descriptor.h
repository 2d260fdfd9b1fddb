// Describes a model type. The descriptors are in model_table.cpp.
#pragma once

#include "ensemble/algorithm_table.h"
#include "experiment/settings.h"

namespace coppice {

struct ModelSpec;

using SettingValues = std::vector<std::pair<Setting, SettingValue>>;

// For a model that supports only one task.
struct TaskRestriction {
  Task task;
  ModelType substitute;  // replaces the model in the UI when the dataset has the other task
};

// Limits a setting to some of its choices, whatever the task. Numbers are not restricted.
struct ChoiceRestriction {
  Setting setting;
  std::vector<std::string_view> allowed_names;
  LocalizedText reason;
};

// The keys that a model's JSON accepts besides its settings.
struct Nesting {
  bool base = false;
  bool members = false;
  bool meta = false;
  bool weights = false;
  bool manual_splits = false;
};

// The closest scikit-learn estimator.
struct SklearnEquivalent {
  std::string_view module_name;
  std::string_view classifier;  // empty if the model does not support the task
  std::string_view regressor;
  bool accepts_missing_values = false;
  // The rest is for ModelFamily::Learner. The script writer derives these for the other families.
  bool needs_scaler = false;
  bool is_randomized = false;
  std::string (*format_arguments)(const ModelSpec& spec, Task task) = nullptr;
};

// A field without an initializer is required: a descriptor that omits it does not compile.
struct ModelDescriptor {
  ModelType type{};       // set by get_model_descriptors()
  std::string_view name;  // in an experiment file
  LocalizedText label;
  LocalizedText short_label{};  // for a screen's model selector; defaults to `label`
  ModelFamily family;
  Algorithm algorithm;  // its AlgorithmDescriptor fits it, estimates the cost and deserializes it
  std::optional<TaskRestriction> task_restriction{};
  Nesting nesting{};

  std::vector<Setting> settings;  // get_model_descriptors() adds the class weights and the cut-off
  // Overrides SettingInfo::default_value. For a setting that is not in `settings`, this is its fixed value.
  SettingValues defaults{};
  std::vector<ChoiceRestriction> choice_restrictions{};
  SettingValues default_base_overrides{};  // the default base estimator is CART with these settings
  bool has_multiway_splits = false;        // one branch per category
  bool uses_declared_order = false;        // its results list the classes as an ARFF header does
  bool is_regression_duplicate = false;    // for regression it equals another type, so lists omit it
  // Sets the parameters that no setting controls. Called after the settings are applied.
  void (*set_fixed_params)(ModelParams& params) = nullptr;

  std::optional<SklearnEquivalent> sklearn;

  [[nodiscard]] bool supports_task(Task task) const {
    return !task_restriction || task_restriction->task == task;
  }
  [[nodiscard]] bool has_setting(Setting setting) const;
  // Null if `setting` is not in `defaults`.
  [[nodiscard]] const SettingValue* find_default(Setting setting) const;
};

std::span<const ModelDescriptor> get_model_descriptors();
const ModelDescriptor& get_descriptor(ModelType type);
// The types of `family`, in menu order.
std::vector<ModelType> list_model_types(ModelFamily family);

inline bool is_tree(ModelType type) { return get_descriptor(type).family == ModelFamily::Tree; }
inline bool has_base_estimator(ModelType type) { return get_descriptor(type).nesting.base; }
inline bool has_member_list(ModelType type) { return get_descriptor(type).nesting.members; }
inline bool is_duplicate_type(ModelType type, Task task) {
  return task == Task::Regression && get_descriptor(type).is_regression_duplicate;
}
// Whether `type` is a classification algorithm that runs as a generic multiway tree for `task`.
bool is_multiway_regression(ModelType type, Task task);
// The name of the algorithm that `type` runs for `task`.
LocalizedText get_model_label(ModelType type, Task task);

}  // namespace coppice
