// Writes the scikit-learn expression for a model, and lists how it differs from Coppice's.
#pragma once

#include <set>

#include "experiment/run.h"

namespace coppice {

class EstimatorWriter {
 public:
  // `run` must have finished: its pruning and its early stopping decide some arguments.
  EstimatorWriter(const Run& run, Language language)
      : run_(&run), schema_(&run.get_data().schema), language_(language) {}

  LocalizedText error;
  std::set<std::string> imports;
  std::set<std::string> differences;

  bool uses_sample_weights = false;  // the script must pass the class weights to fit()

  void add_difference(const LocalizedText& description);
  // The script itself applies the cut-off and the voting rule of the run's own spec.
  std::string format_estimator(const ModelSpec& spec);

 private:
  using Arguments = std::vector<std::string>;

  std::string format_call(std::string_view module_name, std::string_view name, const Arguments& arguments) {
    imports.insert("from sklearn." + std::string(module_name) + " import " + std::string(name));
    return std::string(name) + "(" +
           LocalizedText::join({arguments.begin(), arguments.end()}, ", ").to_english() + ")";
  }
  [[nodiscard]] SettingValue get_value(const ModelSpec& spec, Setting setting) const {
    return spec.get_value(setting, schema_->task);
  }
  [[nodiscard]] bool has_value(const ModelSpec& spec, Setting setting, const SettingValue& expected) const {
    return get_value(spec, setting) == expected;
  }
  // Set `as_float` for a fraction, because scikit-learn interprets an integer as a count.
  [[nodiscard]] std::string format_argument(const char* name, const ModelSpec& spec, Setting setting,
                                            bool as_float = false) const {
    const SettingValue setting_value = get_value(spec, setting);
    std::string text = "None";
    if (const auto* number = std::get_if<double>(&setting_value))
      text = as_float && *number == 1 ? "1.0" : format_round_trip(*number);
    if (const auto* flag = std::get_if<bool>(&setting_value)) text = *flag ? "True" : "False";
    return name + ("=" + text);
  }
  Arguments make_arguments(const ModelSpec& spec, const SklearnEquivalent& equivalent);
  [[nodiscard]] bool is_top_level(const ModelSpec& spec) const { return &spec == &run_->get_spec(); }
  void add_missing_setting(const ModelSpec& spec, Setting setting);
  void add_pruning_arguments(const ModelSpec& spec, Arguments& arguments);
  Arguments make_tree_arguments(const ModelSpec& spec);
  Arguments make_bagging_arguments(const ModelSpec& spec);
  Arguments make_boosting_arguments(const ModelSpec& spec);
  Arguments make_voting_arguments(const ModelSpec& spec);

  const Run* run_;
  // The size of the bootstrap sample of the tree that is being written; 0 if it has none.
  double draw_count_ = 0;
  const Schema* schema_;
  Language language_;
};

}  // namespace coppice
