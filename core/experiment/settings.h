// Model settings. A setting's SettingInfo is the single source for parsing, validation, its UI control and
// the ModelParams field that it sets. The rows are in setting_table.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "data/dataset.h"
#include "ensemble/model_params.h"
#include "model/model_type.h"
#include "support/number_range.h"
#include "support/result.h"

namespace coppice {

// In display order.
enum class Setting : std::uint8_t {
  Size,
  Criterion,
  MaxDepth,
  MinLeaf,
  MinSplit,
  MaxLeaves,
  MinGain,
  Purity,
  Missing,
  RequireMeanGain,
  ThresholdBy,
  Branching,
  Order,
  Leaf,
  ChiSquareP,
  PrePrune,
  Prune,
  PruneOnTie,
  Alpha,
  Confidence,
  SubtreeRaising,
  MaxFeatures,
  Sample,
  Replace,
  FeatureSample,
  Combine,
  Threshold,
  VetoClass,
  LearningRate,
  Resample,
  Loss,
  Start,
  Subsample,
  Lambda,
  Gamma,
  MinChildWeight,
  MaxBins,
  BaseScore,
  EarlyStopping,
  Artificial,
  Trials,
  Folds,
  Passthrough,
  K,
  L2,
  Hidden,
  ClassWeight,
  Cutoff,
};

using ClassWeights = std::map<std::string, double>;  // by class name; 1 for the others
inline constexpr NumberRange kClassWeightRange{.low = 1e-6, .high = 1e6};

// Unset (no limit, or automatic), a flag, a number, the name of a choice or class, or class weights.
using SettingValue = std::variant<std::monostate, bool, double, std::string, ClassWeights>;

// The value that a choice stores in ModelParams, or monostate if the setting computes one from the name.
using ChoiceValue = std::variant<std::monostate, bool, AlphaSelection, CombineMethod, Criterion, GrowthOrder,
                                 Loss, MissingRule, PruneMethod>;

struct Choice {
  std::string_view name;
  LocalizedText label;
  ChoiceValue value{};
  std::optional<Task> task{};  // nullopt for both tasks
};

// Where a setting's control is visible without expanding "More settings".
enum class Visibility : std::uint8_t {
  Basic,
  BasicInTree,
  BasicInTopLevelTree,  // not in a tree that is a member of an ensemble
  BasicWithBaseEstimator,
  Advanced,
};

struct SettingContext;

// A field without an initializer is required: a row that omits it does not compile.
struct SettingInfo {
  enum class Kind : std::uint8_t { Number, Flag, Choice, ChoiceOrNumber, ClassName, ChoiceOrWeights };

  Setting id{};  // set by get_settings()
  std::string_view name;
  LocalizedText label;
  LocalizedText help;
  Kind kind;
  SettingValue default_value;                        // ModelDescriptor::defaults overrides it
  std::optional<SettingValue> regression_default{};  // overrides both
  std::optional<Task> task{};                        // nullopt for both tasks
  NumberRange range{};
  std::vector<Choice> choices{};
  LocalizedText unset_label{};  // the label of the unset value; empty if a value is required

  std::vector<double> slider_values{};  // kMissing means unset
  void (*adapt_slider_values)(const Schema& schema, std::vector<double>& values) = nullptr;
  bool is_percentage = false;
  Visibility visibility;

  // Whether the setting has any effect, given the model's other settings. Null if it always has.
  bool (*is_relevant)(const SettingContext& context) = nullptr;
  // Returns why a value within `range` or `choices` does not suit the model or dataset, or empty text.
  LocalizedText (*explain_incompatibility)(const SettingContext& context) = nullptr;
  // Stores the value in its ModelParams field.
  void (*apply)(const SettingContext& context, ModelParams& params);

  [[nodiscard]] bool applies_to(ModelType type) const;
  [[nodiscard]] bool is_basic(ModelType type, bool is_top_level) const;
  [[nodiscard]] const Choice* find_choice(const SettingValue& value) const;
  // Checks the type and range of `value`. The error lists the allowed values.
  [[nodiscard]] Status validate(const SettingValue& value) const;
};

std::span<const SettingInfo> get_settings();
const SettingInfo& get_info(Setting setting);

// Returns the slider values of a numeric setting; kMissing means unset.
std::vector<double> get_slider_values(Setting setting, const Schema& schema);

// Returns the number of features sampled at each node of a forest.
std::uint32_t resolve_max_features(const SettingValue& max_features, std::size_t feature_count);

}  // namespace coppice
