#include "ensemble/algorithm_table.h"

#include <algorithm>

#include "ensemble/adaboost.h"
#include "ensemble/bagging.h"
#include "ensemble/decorate.h"
#include "ensemble/ensemble_builder.h"
#include "ensemble/gradient_boosting.h"
#include "ensemble/voting_trainer.h"
#include "ensemble/xgboost.h"
#include "tree/split_policy.h"
#include "tree/tree.h"

namespace coppice {
namespace {

double estimate_tree_cost(const TreeParams& tree, double row_count, double feature_count) {
  const bool is_cross_validated = tree.prune.method == PruneMethod::CostComplexity &&
                                  tree.prune.alpha_selection == AlphaSelection::CrossValidation;
  // With few features, a model tree's cost is dominated by the overhead per row.
  const double regressor_count = tree.linear_leaves ? std::max(feature_count, 24.0) : 0;
  return feature_count * estimate_feature_cost(row_count, regressor_count) * (is_cross_validated ? 10 : 1) *
         std::min<double>(tree.max_depth + 1.0, 16);
}

double estimate_ensemble_cost(const CostInput& input) {
  return input.params.estimator_count * estimate_member_cost(input.params, input.schema, input.row_count) +
         (input.params.meta ? estimate_fit_cost(*input.params.meta, input.schema, input.row_count) : 0);
}

template <FitResult (*Fit)(const LearnerFitInput&)>
FitResult fit_learner(const FitRequest& request) {
  return Fit({request.data->get_schema(), request.data->get_rows(), request.sample, request.params->learner,
              request.seed});
}

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic error "-Wmissing-field-initializers"

template <class EnsembleTrainer>
AlgorithmDescriptor make_ensemble_descriptor() {
  return {
      .fit = fit_ensemble,
      .make_trainer = [](FitRequest request) -> std::unique_ptr<Trainer> {
        return std::make_unique<EnsembleTrainer>(std::move(request));
      },
      .estimate_cost = estimate_ensemble_cost,
      .tag = ModelTag::Ensemble,
      .load = load_ensemble,
  };
}

// Returns nullopt past the last enumerator. A missing case or field is a compile error.
std::optional<AlgorithmDescriptor> make_algorithm_descriptor(Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::Tree:
      return AlgorithmDescriptor{
          .fit = [](const FitRequest& request) { return fit_model(make_fit_task(request)); },
          .make_trainer = nullptr,
          .estimate_cost =
              [](const CostInput& input) {
                return estimate_tree_cost(input.params.tree, input.row_count, input.schema.features.size());
              },
          .tag = ModelTag::Tree,
          .load = [](ByteReader& in) -> std::shared_ptr<const Model> {
            return std::make_shared<Tree>(Tree::deserialize(in));
          },
      };
    case Algorithm::NaiveBayes:
      return AlgorithmDescriptor{
          .fit = fit_learner<fit_naive_bayes>,
          .make_trainer = nullptr,
          .estimate_cost = [](const CostInput& input) { return 30 * input.column_count * input.row_count; },
          .tag = ModelTag::NaiveBayes,
          .load = load_naive_bayes,
      };
    case Algorithm::NearestNeighbors:
      return AlgorithmDescriptor{
          .fit = fit_learner<fit_nearest_neighbors>,
          .make_trainer = nullptr,
          .estimate_cost =
              [](const CostInput& input) {
                return 0.2 * input.column_count * input.row_count * input.row_count;
              },
          .tag = ModelTag::NearestNeighbors,
          .load = load_nearest_neighbors,
      };
    case Algorithm::Logistic:
      return AlgorithmDescriptor{
          .fit = fit_learner<fit_logistic>,
          .make_trainer = nullptr,
          .estimate_cost =
              [](const CostInput& input) {
                return 60 * (input.column_count + 40) * input.schema.get_output_count() * input.row_count;
              },
          .tag = ModelTag::FeedForward,
          .load = load_feed_forward,
      };
    case Algorithm::LeastSquares:
      return AlgorithmDescriptor{
          .fit = fit_learner<fit_least_squares>,
          .make_trainer = nullptr,
          .estimate_cost =
              [](const CostInput& input) {
                return input.column_count * input.column_count * (input.row_count + input.column_count);
              },
          .tag = ModelTag::FeedForward,
          .load = load_feed_forward,
      };
    case Algorithm::Mlp:
      return AlgorithmDescriptor{
          .fit = fit_learner<fit_mlp>,
          .make_trainer = nullptr,
          .estimate_cost =
              [](const CostInput& input) {
                return 200 * (input.column_count + 30) * input.params.learner.hidden_unit_count *
                       input.row_count;
              },
          .tag = ModelTag::FeedForward,
          .load = load_feed_forward,
      };
    case Algorithm::Bagging:
      return make_ensemble_descriptor<Bagging>();
    case Algorithm::AdaBoost:
      return make_ensemble_descriptor<AdaBoost>();
    case Algorithm::GradientBoosting:
      return make_ensemble_descriptor<GradientBoosting>();
    case Algorithm::XgBoost:
      return make_ensemble_descriptor<XgBoost>();
    case Algorithm::Decorate:
      return make_ensemble_descriptor<Decorate>();
    case Algorithm::Voting:
      return make_ensemble_descriptor<VotingTrainer>();
  }
  return std::nullopt;
}

#pragma GCC diagnostic pop

}  // namespace

std::span<const AlgorithmDescriptor> get_algorithm_descriptors() {
  static const std::vector<AlgorithmDescriptor> table = [] {
    std::vector<AlgorithmDescriptor> rows;
    while (const auto row = make_algorithm_descriptor(static_cast<Algorithm>(rows.size())))
      rows.push_back(*row);
    return rows;
  }();
  return table;
}

const AlgorithmDescriptor& get_descriptor(Algorithm algorithm) {
  return get_algorithm_descriptors()[static_cast<std::size_t>(algorithm)];
}

double estimate_fit_cost(const ModelParams& params, const Schema& schema, std::size_t row_count) {
  double column_count = 0;
  for (const Feature& feature : schema.features) column_count += std::max(feature.train_category_count, 1U);
  return get_descriptor(params.algorithm)
      .estimate_cost({params, schema, static_cast<double>(row_count), column_count});
}

double estimate_member_cost(const ModelParams& params, const Schema& schema, std::size_t row_count) {
  double cost = params.base ? estimate_fit_cost(*params.base, schema, row_count)
                            : estimate_tree_cost(params.tree, row_count, schema.features.size()) *
                                  (schema.get_output_count() > 2 ? schema.get_output_count() : 1);
  if (!params.members.empty()) cost = 0;
  for (const auto& member : params.members)
    cost = std::max(cost, estimate_fit_cost(*member, schema, row_count));
  return cost * (params.algorithm == Algorithm::Decorate ? 20 : 1) *
         (1 + std::min<std::size_t>(params.fold_count, row_count));
}

}  // namespace coppice
