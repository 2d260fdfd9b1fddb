// One row per Setting. The models that take a setting, and their own defaults, are in model_table.cpp.
#include <algorithm>

#include "ensemble/sampling.h"
#include "experiment/setting_context.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// Regression has one criterion, and gradient boosting fits regression trees for both tasks.
bool has_several_criteria(const SettingContext& context) {
  return !context.schema.is_regression() && context.get_model().family != ModelFamily::Boosting;
}

// k-NN always does, and an ensemble only for dynamic selection.
bool uses_neighbors(const SettingContext& context) {
  return !context.get_model().has_setting(Setting::Combine) ||
         context.has_choice(Setting::Combine, "dynamic");
}

// Whether the combiner is fitted on out-of-fold outputs.
bool uses_folds(const SettingContext& context) {
  return context.get_model().nesting.meta || context.has_choice(Setting::Combine, "bayesian") ||
         context.has_choice(Setting::Combine, "dynamic");
}

// Without missing values, 0 is the same as 1.
void adapt_min_leaf_slider(const Schema& schema, std::vector<double>& values) {
  if (std::ranges::none_of(schema.features, &Feature::has_missing)) std::erase(values, 0);
}

void adapt_max_features_slider(const Schema& schema, std::vector<double>& values) {
  for (std::size_t count = 1; count <= schema.features.size(); count += 1 + count / 8)
    values.push_back(count);
}

// For regression, useful values depend on the scale of the target.
void adapt_base_score_slider(const Schema& schema, std::vector<double>& values) {
  if (schema.is_regression()) values.clear();
}

LocalizedText check_missing_rule(const SettingContext& context) {
  if (!context.spec.has_multiway_splits() || context.value != SettingValue("best_side")) return {};
  return "unsuited.best_side"_t(context.get_model().has_multiway_splits ? context.get_model().label
                                                                        : "branching.multiway"_t);
}

LocalizedText check_max_features(const SettingContext& context) {
  const double* count = context.find_number();
  if (count == nullptr || *count <= context.schema.features.size()) return {};
  return "unsuited.max_features"_t(context.schema.features.size());
}

LocalizedText check_base_score(const SettingContext& context) {
  const double* score = context.find_number();
  if (score == nullptr || context.schema.is_regression() || (*score > 0 && *score < 1)) return {};
  return "unsuited.base_score"_t;
}

LocalizedText check_veto_class(const SettingContext& context) {
  const auto* name = std::get_if<std::string>(&context.value);
  if (name == nullptr || std::ranges::contains(context.schema.classes, *name)) return {};
  return "unsuited.class"_t;
}

LocalizedText check_two_classes(const SettingContext& context) {
  const bool needs_two_classes =
      context.find_number() != nullptr || context.value == SettingValue("exponential");
  if (!needs_two_classes || context.schema.classes.size() == 2) return {};
  return "unsuited.two_classes"_t(context.schema.target, context.schema.classes.size());
}

LocalizedText check_class_weights(const SettingContext& context) {
  const auto* weights = std::get_if<ClassWeights>(&context.value);
  for (const auto& [name, weight] : weights != nullptr ? *weights : ClassWeights()) {
    if (!std::ranges::contains(context.schema.classes, name)) return "unsuited.weighted_class"_t(name);
  }
  return {};
}

void apply_class_weight_setting(const SettingContext& context, ModelParams& params) {
  params.balances_classes = context.value == SettingValue("balanced");
  const auto* weights = std::get_if<ClassWeights>(&context.value);
  if (weights == nullptr) return;
  for (const std::string& name : context.schema.classes)
    params.class_weights.push_back(weights->contains(name) ? weights->at(name) : 1);
}

void apply_cutoff(const SettingContext& context, ModelParams& params) {
  if (const double* probability = context.find_number())
    params.cutoff = {context.schema.positive_class, *probability};
}

void apply_alpha(const SettingContext& context, ModelParams& params) {
  if (context.find_number() == nullptr) return context.assign_to(params.tree.prune.alpha_selection);
  params.tree.prune.alpha_selection = AlphaSelection::Fixed;
  context.assign_to(params.tree.prune.alpha);
}

void apply_max_features(const SettingContext& context, ModelParams& params) {
  const std::size_t member_feature_count =
      fraction_to_count(context.get_number(Setting::FeatureSample), context.schema.features.size());
  params.tree.max_features = resolve_max_features(context.value, member_feature_count);
}

void apply_veto_class(const SettingContext& context, ModelParams& params) {
  const std::vector<std::string>& classes = context.schema.classes;
  const auto* name = std::get_if<std::string>(&context.value);
  params.combine.veto_class = name != nullptr ? std::ranges::find(classes, *name) - classes.begin()
                                              : context.schema.get_output_count() - 1;
}

void apply_trials(const SettingContext& context, ModelParams& params) {
  const double* count = context.find_number();
  params.max_trials = count != nullptr ? *count : std::max(50.0, 3 * context.get_number(Setting::Size));
}

// "loo" is not a number, so it assigns kNoLimit.
void apply_folds(const SettingContext& context, ModelParams& params) {
  if (uses_folds(context)) context.assign_to(params.fold_count);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic error "-Wmissing-field-initializers"

// Returns nullopt past the last enumerator. A missing case or required field is a compile error.
// α is in the unit of the impurity, which in regression is the target's, squared.
void scale_alpha_values(const Schema& schema, std::vector<double>& values) {
  if (schema.target_variance <= 0) return;
  const double scale = std::pow(10, std::round(std::log10(schema.target_variance)));
  for (double& value : values) value = parse_number(format_significant(value * scale, 1)).value_or(value);
}

std::optional<SettingInfo> make_setting_info(Setting setting) {
  using Kind = SettingInfo::Kind;
  using namespace std::string_literals;
  constexpr Task kClassification = Task::Classification;
  constexpr Task kRegression = Task::Regression;
  constexpr std::monostate kUnset;
  constexpr double kMaxInteger = 1e9;
  constexpr NumberRange kFractionRange{.low = 0, .high = 1, .excludes_low = true};
  constexpr NumberRange kNonNegativeRange{.low = 0, .high = kInfinity};

  switch (setting) {
    case Setting::Size:
      return SettingInfo{
          .name = "size",
          .label = "setting.size"_t,
          .help = "setting.size.help"_t,
          .kind = Kind::Number,
          .default_value = 100.0,
          .range = {1, 100'000, true},
          .slider_values = {1,  2,  3,  5,   7,   10,  15,  20,  25,   30,
                            40, 50, 75, 100, 150, 200, 300, 500, 1000, 2000},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.estimator_count); },
      };
    case Setting::Criterion:
      return SettingInfo{
          .name = "criterion",
          .label = "setting.criterion"_t,
          .help = "setting.criterion.help"_t,
          .kind = Kind::Choice,
          .default_value = "gini"s,
          .regression_default = "squared_error"s,
          .choices = {{"entropy", "criterion.entropy"_t, Criterion::Entropy, kClassification},
                      {"gain_ratio", "criterion.gain_ratio"_t, Criterion::GainRatio, kClassification},
                      {"gini", "criterion.gini"_t, Criterion::Gini, kClassification},
                      {"error", "criterion.error"_t, Criterion::Error, kClassification},
                      {"squared_error", "criterion.squared_error"_t, Criterion::SquaredError, kRegression}},
          .visibility = Visibility::BasicInTree,
          .is_relevant = has_several_criteria,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.criterion); },
      };
    case Setting::MaxDepth:
      return SettingInfo{
          .name = "max_depth",
          .label = "setting.max_depth"_t,
          .help = "setting.max_depth.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .range = {0, kMaxInteger, true},
          .unset_label = "setting.no_limit"_t,
          .slider_values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, kMissing},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.max_depth); },
      };
    case Setting::MinLeaf:
      return SettingInfo{
          .name = "min_leaf",
          .label = "setting.min_leaf"_t,
          .help = "setting.min_leaf.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = {0, kMaxInteger, true},
          .slider_values = {0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100},
          .adapt_slider_values = adapt_min_leaf_slider,
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.min_leaf); },
      };
    case Setting::MinSplit:
      return SettingInfo{
          .name = "min_split",
          .label = "setting.min_split"_t,
          .help = "setting.min_split.help"_t,
          .kind = Kind::Number,
          .default_value = 2.0,
          .range = {2, kMaxInteger, true},
          .slider_values = {2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.min_split); },
      };
    case Setting::MaxLeaves:
      return SettingInfo{
          .name = "max_leaves",
          .label = "setting.max_leaves"_t,
          .help = "setting.max_leaves.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .range = {1, kMaxInteger, true},
          .unset_label = "setting.no_limit"_t,
          .slider_values = {2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 64, 128, kMissing},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.max_leaves); },
      };
    case Setting::MinGain:
      return SettingInfo{
          .name = "min_gain",
          .label = "setting.min_gain"_t,
          .help = "setting.min_gain.help"_t,
          .kind = Kind::Number,
          .default_value = 0.0,
          .range = kNonNegativeRange,
          .slider_values = {0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.min_gain); },
      };
    case Setting::Purity:
      return SettingInfo{
          .name = "purity",
          .label = "setting.purity"_t,
          .help = "setting.purity.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .task = kClassification,
          .range = kFractionRange,
          .slider_values = make_linear_values(0.5, 1, 10),
          .is_percentage = true,
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.purity); },
      };
    case Setting::Missing:
      return SettingInfo{
          .name = "missing",
          .label = "setting.missing"_t,
          .help = "setting.missing.help"_t,
          .kind = Kind::Choice,
          .default_value = "fractional"s,
          .choices = {{"fractional", "missing.fractional"_t, MissingRule::Fractional},
                      {"best_side", "missing.best_side"_t, MissingRule::BestSide},
                      {"most_common", "missing.most_common"_t, MissingRule::MostCommon}},
          .visibility = Visibility::Advanced,
          .explain_incompatibility = check_missing_rule,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.missing_rule); },
      };
    case Setting::RequireMeanGain:
      return SettingInfo{
          .name = "require_mean_gain",
          .label = "setting.require_mean_gain"_t,
          .help = "setting.require_mean_gain.help"_t,
          .kind = Kind::Flag,
          .default_value = true,
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Criterion, "gain_ratio"); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.require_mean_gain); },
      };
    case Setting::ThresholdBy:
      return SettingInfo{
          .name = "threshold_by",
          .label = "setting.threshold_by"_t,
          .help = "setting.threshold_by.help"_t,
          .kind = Kind::Choice,
          .default_value = "gain"s,
          .choices = {{"gain", "criterion.entropy"_t, false}, {"gain_ratio", "criterion.gain_ratio"_t, true}},
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Criterion, "gain_ratio"); },
          .apply = [](auto& context,
                      auto& params) { context.assign_to(params.tree.selects_threshold_by_ratio); },
      };
    case Setting::Branching:
      return SettingInfo{
          .name = "branching",
          .label = "setting.branching"_t,
          .help = "setting.branching.help"_t,
          .kind = Kind::Choice,
          .default_value = "binary"s,
          .choices = {{"binary", "branching.binary"_t, false}, {"multiway", "branching.multiway"_t, true}},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.multiway_splits); },
      };
    case Setting::Order:
      return SettingInfo{
          .name = "order",
          .label = "setting.order"_t,
          .help = "setting.order.help"_t,
          .kind = Kind::Choice,
          .default_value = "breadth_first"s,
          .choices = {{"breadth_first", "order.breadth_first"_t, GrowthOrder::BreadthFirst},
                      {"depth_first", "order.depth_first"_t, GrowthOrder::DepthFirst}},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.order); },
      };
    case Setting::Leaf:
      return SettingInfo{
          .name = "leaf",
          .label = "setting.leaf"_t,
          .help = "setting.leaf.help"_t,
          .kind = Kind::Choice,
          .default_value = "constant"s,
          .task = kRegression,
          .choices = {{"constant", "leaf.constant"_t, false}, {"linear", "leaf.linear"_t, true}},
          .visibility = Visibility::BasicInTopLevelTree,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.linear_leaves); },
      };
    case Setting::ChiSquareP:
      return SettingInfo{
          .name = "chi2_p",
          .label = "setting.chi2_p"_t,
          .help = "setting.chi2_p.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .task = kClassification,
          .range = kFractionRange,
          .unset_label = "setting.no_test"_t,
          .slider_values = {0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, kMissing},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.chi2_p); },
      };
    case Setting::PrePrune:
      return SettingInfo{
          .name = "pre_prune",
          .label = "setting.pre_prune"_t,
          .help = "setting.pre_prune.help"_t,
          .kind = Kind::Choice,
          .default_value = "none"s,
          .choices = {{"none", "prune.none"_t, false}, {"validation", "pre_prune.validation"_t, true}},
          .visibility = Visibility::BasicInTopLevelTree,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.pre_prune); },
      };
    case Setting::Prune:
      return SettingInfo{
          .name = "prune",
          .label = "setting.prune"_t,
          .help = "setting.prune.help"_t,
          .kind = Kind::Choice,
          .default_value = "none"s,
          .choices = {{"none", "prune.none"_t, PruneMethod::None},
                      {"reduced_error", "prune.reduced_error"_t, PruneMethod::ReducedError},
                      {"cost_complexity", "prune.cost_complexity"_t, PruneMethod::CostComplexity},
                      {"pessimistic", "prune.pessimistic"_t, PruneMethod::Pessimistic, kClassification},
                      {"mdl", "prune.mdl"_t, PruneMethod::Mdl, kClassification}},
          .visibility = Visibility::BasicInTopLevelTree,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.prune.method); },
      };
    case Setting::PruneOnTie:
      return SettingInfo{
          .name = "prune_on_tie",
          .label = "setting.prune_on_tie"_t,
          .help = "setting.prune_on_tie.help"_t,
          .kind = Kind::Flag,
          .default_value = true,
          .visibility = Visibility::BasicInTopLevelTree,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Prune, "reduced_error"); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.prune.prune_on_tie); },
      };
    case Setting::Alpha:
      return SettingInfo{
          .name = "alpha",
          .label = "setting.alpha"_t,
          .help = "setting.alpha.help"_t,
          .kind = Kind::ChoiceOrNumber,
          .default_value = "cv"s,
          .range = kNonNegativeRange,
          .choices = {{"cv", "alpha.cv"_t, AlphaSelection::CrossValidation},
                      {"validation", "alpha.validation"_t, AlphaSelection::Validation}},
          .slider_values = {0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3},
          .adapt_slider_values = scale_alpha_values,
          .visibility = Visibility::BasicInTopLevelTree,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Prune, "cost_complexity"); },
          .apply = apply_alpha,
      };
    case Setting::Confidence:
      return SettingInfo{
          .name = "confidence",
          .label = "setting.confidence"_t,
          .help = "setting.confidence.help"_t,
          .kind = Kind::Number,
          .default_value = 0.25,
          .task = kClassification,
          .range = kFractionRange,
          .slider_values = {0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5},
          .visibility = Visibility::BasicInTopLevelTree,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Prune, "pessimistic"); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.prune.confidence); },
      };
    case Setting::SubtreeRaising:
      return SettingInfo{
          .name = "subtree_raising",
          .label = "setting.subtree_raising"_t,
          .help = "setting.subtree_raising.help"_t,
          .kind = Kind::Flag,
          .default_value = true,
          .visibility = Visibility::BasicInTopLevelTree,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Prune, "pessimistic"); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.prune.subtree_raising); },
      };
    case Setting::MaxFeatures:
      return SettingInfo{
          .name = "max_features",
          .label = "setting.max_features"_t,
          .help = "setting.max_features.help"_t,
          .kind = Kind::ChoiceOrNumber,
          .default_value = "sqrt"s,
          .regression_default = "third"s,
          .range = {1, kMaxInteger, true},
          .choices = {{"sqrt", "max_features.sqrt"_t},
                      {"third", "max_features.third"_t},
                      {"log2", "max_features.log2"_t},
                      {"all", "max_features.all"_t}},
          .adapt_slider_values = adapt_max_features_slider,
          .visibility = Visibility::Basic,
          .explain_incompatibility = check_max_features,
          .apply = apply_max_features,
      };
    case Setting::Sample:
      return SettingInfo{
          .name = "sample",
          .label = "setting.sample"_t,
          .help = "setting.sample.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kFractionRange,
          .slider_values = make_linear_values(0.05, 1, 19),
          .is_percentage = true,
          .visibility = Visibility::BasicWithBaseEstimator,
          .apply = [](auto& context, auto& params) { context.assign_to(params.row_sample_ratio); },
      };
    case Setting::Replace:
      return SettingInfo{
          .name = "replace",
          .label = "setting.replace"_t,
          .help = "setting.replace.help"_t,
          .kind = Kind::Flag,
          .default_value = true,
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.with_replacement); },
      };
    case Setting::FeatureSample:
      return SettingInfo{
          .name = "feature_sample",
          .label = "setting.feature_sample"_t,
          .help = "setting.feature_sample.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kFractionRange,
          .slider_values = make_linear_values(0.05, 1, 19),
          .is_percentage = true,
          .visibility = Visibility::BasicWithBaseEstimator,
          .apply = [](auto& context, auto& params) { context.assign_to(params.feature_sample_ratio); },
      };
    case Setting::Combine:
      return SettingInfo{
          .name = "combine",
          .label = "setting.combine"_t,
          .help = "setting.combine.help"_t,
          .kind = Kind::Choice,
          .default_value = "soft"s,
          .regression_default = "mean"s,
          .choices = {{"plurality", "rule.plurality"_t, CombineMethod::Plurality, kClassification},
                      {"majority", "rule.majority"_t, CombineMethod::Majority, kClassification},
                      {"soft", "rule.soft"_t, CombineMethod::Soft, kClassification},
                      {"weighted", "rule.weighted"_t, CombineMethod::Weighted, kClassification},
                      {"weighted_soft", "rule.weighted_soft"_t, CombineMethod::WeightedSoft, kClassification},
                      {"threshold", "rule.threshold"_t, CombineMethod::Threshold, kClassification},
                      {"unanimous", "rule.unanimous"_t, CombineMethod::Unanimous, kClassification},
                      {"veto", "rule.veto"_t, CombineMethod::Veto, kClassification},
                      {"borda", "rule.borda"_t, CombineMethod::Borda, kClassification},
                      {"bayesian", "rule.bayesian"_t, CombineMethod::Bayesian, kClassification},
                      {"dynamic", "rule.dynamic"_t, CombineMethod::Dynamic, kClassification},
                      {"mean", "rule.mean"_t, CombineMethod::Mean, kRegression},
                      {"weighted_mean", "rule.weighted_mean"_t, CombineMethod::WeightedMean, kRegression},
                      {"median", "rule.median"_t, CombineMethod::Median, kRegression},
                      {"max", "rule.max"_t, CombineMethod::Max, kRegression}},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.combine.method); },
      };
    case Setting::Threshold:
      return SettingInfo{
          .name = "threshold",
          .label = "setting.threshold"_t,
          .help = "setting.threshold.help"_t,
          .kind = Kind::Number,
          .default_value = 2.0 / 3,
          .task = kClassification,
          .range = kFractionRange,
          .slider_values = make_linear_values(0.5, 1, 10),
          .is_percentage = true,
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Combine, "threshold"); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.combine.threshold); },
      };
    case Setting::VetoClass:
      return SettingInfo{
          .name = "veto_class",
          .label = "setting.veto_class"_t,
          .help = "setting.veto_class.help"_t,
          .kind = Kind::ClassName,
          .default_value = kUnset,
          .task = kClassification,
          .unset_label = "setting.last_class"_t,
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return context.has_choice(Setting::Combine, "veto"); },
          .explain_incompatibility = check_veto_class,
          .apply = apply_veto_class,
      };
    case Setting::LearningRate:
      return SettingInfo{
          .name = "learning_rate",
          .label = "setting.learning_rate"_t,
          .help = "setting.learning_rate.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = {.low = 0, .high = kInfinity, .excludes_low = true},
          .slider_values = {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.learning_rate); },
      };
    case Setting::Resample:
      return SettingInfo{
          .name = "resample",
          .label = "setting.resample"_t,
          .help = "setting.resample.help"_t,
          .kind = Kind::Flag,
          .default_value = false,
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return !context.schema.is_regression(); },
          .apply = [](auto& context, auto& params) { context.assign_to(params.resample); },
      };
    case Setting::Loss:
      return SettingInfo{
          .name = "loss",
          .label = "setting.loss"_t,
          .help = "setting.loss.help"_t,
          .kind = Kind::Choice,
          .default_value = "log_loss"s,
          .regression_default = "squared"s,
          .choices = {{"log_loss", "metric.log_loss"_t, Loss::LogLoss, kClassification},
                      {"exponential", "loss.exponential"_t, Loss::Exponential, kClassification},
                      {"squared", "loss.squared"_t, Loss::Squared, kRegression},
                      {"absolute", "loss.absolute"_t, Loss::Absolute, kRegression},
                      {"huber", "loss.huber"_t, Loss::Huber, kRegression}},
          .visibility = Visibility::Basic,
          .is_relevant = [](auto& context) { return context.schema.classes.size() <= 2; },
          .explain_incompatibility = check_two_classes,
          .apply = [](auto& context, auto& params) { context.assign_to(params.loss); },
      };
    case Setting::Start:
      return SettingInfo{
          .name = "start",
          .label = "setting.start"_t,
          .help = "setting.start.help"_t,
          .kind = Kind::Choice,
          .default_value = "prior"s,
          .choices = {{"prior", "start.prior"_t, false}, {"zero", "start.zero"_t, true}},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.start_at_zero); },
      };
    case Setting::Subsample:
      return SettingInfo{
          .name = "subsample",
          .label = "setting.subsample"_t,
          .help = "setting.subsample.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kFractionRange,
          .slider_values = make_linear_values(0.05, 1, 19),
          .is_percentage = true,
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.row_sample_ratio); },
      };
    case Setting::Lambda:
      return SettingInfo{
          .name = "lambda",
          .label = "setting.lambda"_t,
          .help = "setting.lambda.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kNonNegativeRange,
          .slider_values = {0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.lambda); },
      };
    case Setting::Gamma:
      return SettingInfo{
          .name = "gamma",
          .label = "setting.gamma"_t,
          .help = "setting.gamma.help"_t,
          .kind = Kind::Number,
          .default_value = 0.0,
          .range = kNonNegativeRange,
          .slider_values = {0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.gamma); },
      };
    case Setting::MinChildWeight:
      return SettingInfo{
          .name = "min_child_weight",
          .label = "setting.min_child_weight"_t,
          .help = "setting.min_child_weight.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kNonNegativeRange,
          .slider_values = {0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.min_child_weight); },
      };
    case Setting::MaxBins:
      return SettingInfo{
          .name = "max_bins",
          .label = "setting.max_bins"_t,
          .help = "setting.max_bins.help"_t,
          .kind = Kind::Number,
          .default_value = 256.0,
          .range = {0, kMaxInteger, true},
          .slider_values = {0, 2, 4, 8, 16, 32, 64, 128, 256},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.tree.max_bins); },
      };
    case Setting::BaseScore:
      return SettingInfo{
          .name = "base_score",
          .label = "setting.base_score"_t,
          .help = "setting.base_score.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .range = {-kInfinity, kInfinity},
          .unset_label = "start.prior"_t,
          .slider_values = {0.1, 0.25, 0.5, 0.75, 0.9, kMissing},
          .adapt_slider_values = adapt_base_score_slider,
          .visibility = Visibility::Advanced,
          .explain_incompatibility = check_base_score,
          .apply = [](auto& context, auto& params) { context.assign_to(params.base_score); },
      };
    case Setting::EarlyStopping:
      return SettingInfo{
          .name = "early_stopping",
          .label = "setting.early_stopping"_t,
          .help = "setting.early_stopping.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .range = {1, kMaxInteger, true},
          .unset_label = "setting.off"_t,
          .slider_values = {1, 2, 3, 5, 10, 20, 50, kMissing},
          .visibility = Visibility::Advanced,
          .apply = [](auto& context, auto& params) { context.assign_to(params.early_stopping_rounds); },
      };
    case Setting::Artificial:
      return SettingInfo{
          .name = "artificial",
          .label = "setting.artificial"_t,
          .help = "setting.artificial.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = {.low = 0, .high = 10, .excludes_low = true},
          .slider_values = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.row_sample_ratio); },
      };
    case Setting::Trials:
      return SettingInfo{
          .name = "trials",
          .label = "setting.trials"_t,
          .help = "setting.trials.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .range = {1, kMaxInteger, true},
          .unset_label = "setting.trials.automatic"_t,
          .slider_values = {10, 20, 50, 100, 200, kMissing},
          .visibility = Visibility::Advanced,
          .apply = apply_trials,
      };
    case Setting::Folds:
      return SettingInfo{
          .name = "folds",
          .label = "setting.folds"_t,
          .help = "setting.folds.help"_t,
          .kind = Kind::ChoiceOrNumber,
          .default_value = 5.0,
          .range = {2, kMaxInteger, true},
          .choices = {{"loo", "folds.loo"_t}},
          .slider_values = {2, 3, 5, 10},
          .visibility = Visibility::Basic,
          .is_relevant = uses_folds,
          .apply = apply_folds,
      };
    case Setting::Passthrough:
      return SettingInfo{
          .name = "passthrough",
          .label = "setting.passthrough"_t,
          .help = "setting.passthrough.help"_t,
          .kind = Kind::Flag,
          .default_value = false,
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.passthrough); },
      };
    case Setting::K:
      return SettingInfo{
          .name = "k",
          .label = "setting.k"_t,
          .help = "setting.k.help"_t,
          .kind = Kind::Number,
          .default_value = 5.0,
          .range = {1, kMaxInteger, true},
          .slider_values = {1, 2, 3, 4, 5, 7, 9, 11, 15, 21, 31, 51},
          .visibility = Visibility::Basic,
          .is_relevant = uses_neighbors,
          .apply = [](auto& context, auto& params) { context.assign_to(params.learner.k); },
      };
    case Setting::L2:
      return SettingInfo{
          .name = "l2",
          .label = "setting.l2"_t,
          .help = "setting.l2.help"_t,
          .kind = Kind::Number,
          .default_value = 1.0,
          .range = kNonNegativeRange,
          .slider_values = {0.001, 0.01, 0.1, 1, 10, 100, 1000},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.learner.l2); },
      };
    case Setting::Hidden:
      return SettingInfo{
          .name = "hidden",
          .label = "setting.hidden"_t,
          .help = "setting.hidden.help"_t,
          .kind = Kind::Number,
          .default_value = 16.0,
          .range = {1, 1024, true},
          .slider_values = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64},
          .visibility = Visibility::Basic,
          .apply = [](auto& context, auto& params) { context.assign_to(params.learner.hidden_unit_count); },
      };
    case Setting::ClassWeight:
      return SettingInfo{
          .name = "class_weight",
          .label = "setting.class_weight"_t,
          .help = "setting.class_weight.help"_t,
          .kind = Kind::ChoiceOrWeights,
          .default_value = kUnset,
          .task = kClassification,
          .choices = {{"balanced", "class_weight.balanced"_t}},
          .unset_label = "class_weight.equal"_t,
          .visibility = Visibility::Advanced,
          .explain_incompatibility = check_class_weights,
          .apply = apply_class_weight_setting,
      };
    case Setting::Cutoff:
      return SettingInfo{
          .name = "cutoff",
          .label = "setting.cutoff"_t,
          .help = "setting.cutoff.help"_t,
          .kind = Kind::Number,
          .default_value = kUnset,
          .task = kClassification,
          .range = {0, 1},
          .unset_label = "setting.off"_t,
          .slider_values = {0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, kMissing},
          .is_percentage = true,
          .visibility = Visibility::Advanced,
          .is_relevant = [](auto& context) { return context.schema.classes.size() == 2; },
          .explain_incompatibility = check_two_classes,
          .apply = apply_cutoff,
      };
  }
  return std::nullopt;
}

#pragma GCC diagnostic pop

}  // namespace

std::span<const SettingInfo> get_settings() {
  static const std::vector<SettingInfo> table = [] {
    std::vector<SettingInfo> rows;
    while (std::optional<SettingInfo> row = make_setting_info(static_cast<Setting>(rows.size()))) {
      row->id = static_cast<Setting>(rows.size());
      rows.push_back(std::move(*row));
    }
    return rows;
  }();
  return table;
}

}  // namespace coppice
