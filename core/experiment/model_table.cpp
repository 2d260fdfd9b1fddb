// One ModelDescriptor per ModelType.
#include <algorithm>

#include "experiment/model_spec.h"
#include "support/numbers.h"

namespace coppice {
namespace {

std::vector<Setting> concatenate(std::vector<Setting> first, const std::vector<Setting>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A forest is bagging whose base estimator has the forest's tree settings.
void set_forest_params(ModelParams& params) {
  ModelParams member{.tree = params.tree};
  member.tree.order = GrowthOrder::DepthFirst;  // same tree, better cache locality
  params.base = std::make_shared<ModelParams>(member);
}

void set_extra_trees_params(ModelParams& params) {
  params.tree.random_thresholds = true;
  set_forest_params(params);
}

std::string format_knn_arguments(const ModelSpec& spec, Task task) {
  return "n_neighbors=" + format_round_trip(std::get<double>(spec.get_value(Setting::K, task)));
}

std::string format_logistic_arguments(const ModelSpec& spec, Task task) {
  const double l2 = std::get<double>(spec.get_value(Setting::L2, task));
  return "C=" + format_round_trip(1 / std::max(l2, 1e-12)) + ", max_iter=1000";
}

std::string format_mlp_arguments(const ModelSpec& spec, Task task) {
  return "hidden_layer_sizes=" + format_round_trip(std::get<double>(spec.get_value(Setting::Hidden, task))) +
         R"(, activation="tanh", solver="lbfgs", alpha=0.05, random_state=SEED)";
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic error "-Wmissing-field-initializers"

// Returns nullopt past the last enumerator. A missing case or required field is a compile error.
std::optional<ModelDescriptor> make_model_descriptor(ModelType type) {
  using enum Setting;
  using namespace std::string_literals;
  constexpr SklearnEquivalent kDecisionTree{.module_name = "tree",
                                            .classifier = "DecisionTreeClassifier",
                                            .regressor = "DecisionTreeRegressor",
                                            .accepts_missing_values = true};
  const std::vector size_limits{MaxDepth, MinLeaf, MinSplit, MaxLeaves};
  const std::vector tree_settings =
      concatenate(size_limits, {Criterion, MinGain, Purity, Missing, RequireMeanGain, ThresholdBy, Leaf,
                                ChiSquareP, PrePrune, Prune, PruneOnTie, Alpha, Confidence});
  const std::vector combine_settings{Combine, Threshold, VetoClass, K};
  const std::vector bagging_settings = concatenate(combine_settings, {Size, Sample, Replace, FeatureSample});
  const std::vector forest_settings =
      concatenate(concatenate(tree_settings, bagging_settings), {MaxFeatures, Branching});

  switch (type) {
    case ModelType::Id3:
      return ModelDescriptor{
          .name = "id3",
          .label = "ID3",
          .family = ModelFamily::Tree,
          .algorithm = Algorithm::Tree,
          .nesting = {.manual_splits = true},
          .settings = concatenate(tree_settings, {Order}),
          .defaults = {{Criterion, "entropy"s}},
          .has_multiway_splits = true,
          .sklearn = kDecisionTree,
      };
    case ModelType::C45:
      // It differs from ID3 only in its class criterion, so for regression the two are one algorithm.
      return ModelDescriptor{
          .name = "c45",
          .label = "C4.5",
          .family = ModelFamily::Tree,
          .algorithm = Algorithm::Tree,
          .nesting = {.manual_splits = true},
          .settings = concatenate(tree_settings, {Order}),
          .defaults = {{Criterion, "gain_ratio"s}},
          .has_multiway_splits = true,
          .is_regression_duplicate = true,
          .sklearn = kDecisionTree,
      };
    case ModelType::J48:
      return ModelDescriptor{
          .name = "j48",
          .label = "J48",
          .family = ModelFamily::Tree,
          .algorithm = Algorithm::Tree,
          .task_restriction = TaskRestriction{.task = Task::Classification, .substitute = ModelType::Cart},
          .nesting = {.manual_splits = true},
          .settings = {MinLeaf, Prune, Confidence, SubtreeRaising},
          .defaults = {{Criterion, "gain_ratio"s}, {MinLeaf, 2.0}, {Prune, "pessimistic"s}},
          .choice_restrictions = {{Prune, {"none", "pessimistic"}, "unsuited.j48_pruning"_t}},
          .has_multiway_splits = true,
          .uses_declared_order = true,
          .set_fixed_params = [](ModelParams& params) { params.tree.algorithm = TreeAlgorithm::J48; },
          .sklearn = kDecisionTree,
      };
    case ModelType::Cart:
      return ModelDescriptor{
          .name = "cart",
          .label = "CART",
          .family = ModelFamily::Tree,
          .algorithm = Algorithm::Tree,
          .nesting = {.manual_splits = true},
          .settings = concatenate(tree_settings, {Order}),
          .sklearn = kDecisionTree,
      };
    case ModelType::Bagging:
      return ModelDescriptor{
          .name = "bagging",
          .label = "Bagging",
          .family = ModelFamily::Bagging,
          .algorithm = Algorithm::Bagging,
          .nesting = {.base = true},
          .settings = bagging_settings,
          .defaults = {{Size, 50.0}},
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "BaggingClassifier",
                                       .regressor = "BaggingRegressor"},
      };
    case ModelType::RandomForest:
      return ModelDescriptor{
          .name = "random_forest",
          .label = "model.random_forest"_t,
          .short_label = "model.forest_short"_t,
          .family = ModelFamily::Bagging,
          .algorithm = Algorithm::Bagging,
          .settings = forest_settings,
          .defaults = {{Missing, "best_side"s}},
          .set_fixed_params = set_forest_params,
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "RandomForestClassifier",
                                       .regressor = "RandomForestRegressor",
                                       .accepts_missing_values = true},
      };
    case ModelType::ExtraTrees:
      return ModelDescriptor{
          .name = "extra_trees",
          .label = "model.extra_trees"_t,
          .short_label = "model.extra_short"_t,
          .family = ModelFamily::Bagging,
          .algorithm = Algorithm::Bagging,
          .settings = forest_settings,
          .defaults = {{Missing, "best_side"s}, {Replace, false}},
          .set_fixed_params = set_extra_trees_params,
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "ExtraTreesClassifier",
                                       .regressor = "ExtraTreesRegressor",
                                       .accepts_missing_values = true},
      };
    case ModelType::AdaBoost:
      return ModelDescriptor{
          .name = "adaboost",
          .label = "AdaBoost",
          .family = ModelFamily::Boosting,
          .algorithm = Algorithm::AdaBoost,
          .nesting = {.base = true},
          .settings = {Size, LearningRate, Resample, EarlyStopping},
          .defaults = {{Size, 50.0}},
          .default_base_overrides = {{MaxDepth, 1.0}},
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "AdaBoostClassifier",
                                       .regressor = "AdaBoostRegressor"},
      };
    case ModelType::GradientBoosting:
      return ModelDescriptor{
          .name = "gradient_boosting",
          .label = "model.gradient_boosting"_t,
          .short_label = "model.gradient_short"_t,
          .family = ModelFamily::Boosting,
          .algorithm = Algorithm::GradientBoosting,
          .settings = concatenate(size_limits, {Size, Criterion, MinGain, Missing, Prune, Alpha, LearningRate,
                                                Loss, Start, Subsample, EarlyStopping}),
          .defaults = {{Criterion, "squared_error"s},
                       {MaxDepth, 3.0},
                       {Missing, "best_side"s},
                       {LearningRate, 0.1}},
          .choice_restrictions = {{Criterion, {"squared_error"}, "unsuited.gradient_criterion"_t},
                                  {Prune, {"none", "cost_complexity"}, "unsuited.residual_pruning"_t},
                                  {Alpha, {"cv"}, "unsuited.residual_pruning"_t}},
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "GradientBoostingClassifier",
                                       .regressor = "GradientBoostingRegressor"},
      };
    case ModelType::XgBoost:
      return ModelDescriptor{
          .name = "xgboost",
          .label = "XGBoost",
          .family = ModelFamily::Boosting,
          .algorithm = Algorithm::XgBoost,
          .settings = concatenate(size_limits, {Size, FeatureSample, LearningRate, Subsample, Lambda, Gamma,
                                                MinChildWeight, MaxBins, BaseScore, EarlyStopping}),
          .defaults = {{MaxDepth, 6.0}, {Missing, "best_side"s}, {LearningRate, 0.3}},
          .set_fixed_params = [](ModelParams& params) { params.tree.criterion = Criterion::SecondOrder; },
          .sklearn = std::nullopt,
      };
    case ModelType::Decorate:
      return ModelDescriptor{
          .name = "decorate",
          .label = "DECORATE",
          .family = ModelFamily::Voting,
          .algorithm = Algorithm::Decorate,
          .task_restriction = TaskRestriction{.task = Task::Classification, .substitute = ModelType::Bagging},
          .nesting = {.base = true},
          .settings = {Size, Artificial, Trials},
          .defaults = {{Size, 15.0}},
          .sklearn = std::nullopt,
      };
    case ModelType::NaiveBayes:
      return ModelDescriptor{
          .name = "naive_bayes",
          .label = "model.naive_bayes"_t,
          .family = ModelFamily::Learner,
          .algorithm = Algorithm::NaiveBayes,
          .task_restriction = TaskRestriction{.task = Task::Classification, .substitute = ModelType::Cart},
          .settings = {},
          .sklearn =
              SklearnEquivalent{.module_name = "naive_bayes", .classifier = "GaussianNB", .regressor = ""},
      };
    case ModelType::Knn:
      return ModelDescriptor{
          .name = "knn",
          .label = "model.knn"_t,
          .family = ModelFamily::Learner,
          .algorithm = Algorithm::NearestNeighbors,
          .settings = {K},
          .sklearn = SklearnEquivalent{.module_name = "neighbors",
                                       .classifier = "KNeighborsClassifier",
                                       .regressor = "KNeighborsRegressor",
                                       .needs_scaler = true,
                                       .format_arguments = format_knn_arguments},
      };
    case ModelType::Logistic:
      return ModelDescriptor{
          .name = "logistic",
          .label = "model.logistic"_t,
          .family = ModelFamily::Learner,
          .algorithm = Algorithm::Logistic,
          .task_restriction = TaskRestriction{.task = Task::Classification, .substitute = ModelType::Linear},
          .settings = {L2},
          .sklearn = SklearnEquivalent{.module_name = "linear_model",
                                       .classifier = "LogisticRegression",
                                       .regressor = "",
                                       .needs_scaler = true,
                                       .format_arguments = format_logistic_arguments},
      };
    case ModelType::Linear:
      return ModelDescriptor{
          .name = "linear",
          .label = "model.linear"_t,
          .family = ModelFamily::Learner,
          .algorithm = Algorithm::LeastSquares,
          .task_restriction = TaskRestriction{.task = Task::Regression, .substitute = ModelType::Logistic},
          .settings = {},
          .sklearn = SklearnEquivalent{.module_name = "linear_model",
                                       .classifier = "",
                                       .regressor = "LinearRegression",
                                       .needs_scaler = true},
      };
    case ModelType::Mlp:
      return ModelDescriptor{
          .name = "mlp",
          .label = "model.mlp"_t,
          .family = ModelFamily::Learner,
          .algorithm = Algorithm::Mlp,
          .settings = {Hidden},
          .sklearn = SklearnEquivalent{.module_name = "neural_network",
                                       .classifier = "MLPClassifier",
                                       .regressor = "MLPRegressor",
                                       .needs_scaler = true,
                                       .is_randomized = true,
                                       .format_arguments = format_mlp_arguments},
      };
    case ModelType::Voting:
      return ModelDescriptor{
          .name = "voting",
          .label = "model.voting"_t,
          .family = ModelFamily::Voting,
          .algorithm = Algorithm::Voting,
          .nesting = {.members = true, .weights = true},
          .settings = concatenate(combine_settings, {Folds}),
          .defaults = {{Combine, "plurality"s}},
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "VotingClassifier",
                                       .regressor = "VotingRegressor"},
      };
    case ModelType::Stacking:
      return ModelDescriptor{
          .name = "stacking",
          .label = "Stacking",
          .family = ModelFamily::Voting,
          .algorithm = Algorithm::Voting,
          .nesting = {.members = true, .meta = true},
          .settings = {Folds, Passthrough},
          .set_fixed_params = [](ModelParams& params) { params.combine.method = CombineMethod::Stacking; },
          .sklearn = SklearnEquivalent{.module_name = "ensemble",
                                       .classifier = "StackingClassifier",
                                       .regressor = "StackingRegressor"},
      };
  }
  return std::nullopt;
}

#pragma GCC diagnostic pop

}  // namespace

std::span<const ModelDescriptor> get_model_descriptors() {
  static const std::vector<ModelDescriptor> table = [] {
    std::vector<ModelDescriptor> rows;
    while (std::optional<ModelDescriptor> row = make_model_descriptor(static_cast<ModelType>(rows.size()))) {
      row->type = static_cast<ModelType>(rows.size());
      row->settings.insert(row->settings.end(), {Setting::ClassWeight, Setting::Cutoff});
      if (row->short_label.empty()) row->short_label = row->label;
      rows.push_back(std::move(*row));
    }
    return rows;
  }();
  return table;
}

}  // namespace coppice
