#include "ensemble/xgboost.h"

#include <algorithm>

namespace coppice {
namespace {

// g = ∂L/∂F, which is prediction − y for both squared loss and log loss.
std::vector<double> compute_gradients(const OutputColumn output) {
  std::vector<double> gradients(output.size());
  for (std::size_t row = 0; row < gradients.size(); ++row)
    gradients[row] = output.get_prediction(row) - output.get_target(row);
  return gradients;
}

// h = ∂²L/∂F²: 1 for squared loss and p(1 − p) for log loss. The library doubles it for softmax.
std::vector<double> compute_hessians(const OutputColumn output) {
  constexpr double kMinHessian = 1e-16;  // XGBoost's lower bound; keeps G/H finite at λ = 0
  std::vector<double> hessians(output.size(), 1.0);
  if (output.is_regression) return hessians;
  const double factor = output.output_count > 2 ? 2 : 1;
  for (std::size_t row = 0; row < hessians.size(); ++row) {
    const double p = output.get_prediction(row);
    hessians[row] = std::max(factor * p * (1 - p), kMinHessian);
  }
  return hessians;
}

// λ and min_child_weight are in units of rows, so weights from an outer AdaBoost need that unit too.
TreeFitInput rescale_weights_to_rows(TreeFitInput fit_input) {
  const double rows_per_weight = fit_input.compute_rows_per_weight();
  if (rows_per_weight == 1) return fit_input;
  for (double& weight : fit_input.sample.weights) weight *= rows_per_weight;
  return fit_input;
}

}  // namespace

Result<RoundResult> XgBoost::train_member(std::size_t index, BoostingState& scores) const {
  Member member{.weight = get_params().learning_rate};
  const std::vector<double> predictions = compute_predictions(scores);
  for (std::size_t tree_index = 0; tree_index < get_trees_per_round(); ++tree_index) {
    // 1. Draw a subsample of the rows and features.
    TreeFitInput fit_input = rescale_weights_to_rows(draw_subsample(index, tree_index));

    // 2. Compute each row's gradient g and hessian h.
    const OutputColumn output = select_output(predictions, tree_index);
    fit_input.targets = compute_gradients(output);
    fit_input.hessians = compute_hessians(output);

    // 3. Grow a tree. Each node takes the split with the highest compute_split_gain() if that exceeds γ, and
    //    each leaf outputs compute_leaf_weight(); see tree/second_order.h.
    const Result<FittedTree> tree = fit_regression_tree(fit_input);
    COPPICE_TRY(tree);

    // 4. Update F ← F + η × tree, where η is the learning rate.
    add_tree(*tree, member, scores);
  }
  return finish_round(index, std::move(member), scores);
}

FitTask XgBoost::make_member_task(std::size_t index, std::size_t tree_index,
                                  const BoostingState& scores) const {
  const std::vector<double> predictions = compute_predictions(scores);
  const OutputColumn output = select_output(predictions, tree_index);
  TreeFitInput fit_input = rescale_weights_to_rows(draw_subsample(index, tree_index));
  fit_input.targets = compute_gradients(output);
  fit_input.hessians = compute_hessians(output);
  return fit_input;
}

std::vector<double> XgBoost::compute_base_score() const {
  const std::optional<double> base_score = get_params().base_score;
  if (!base_score) return prediction_to_scores(compute_prior());
  return prediction_to_scores(get_schema().get_output_count() == 2
                                  ? std::vector{1 - *base_score, *base_score}
                                  : std::vector(get_trees_per_round(), *base_score));
}

}  // namespace coppice
