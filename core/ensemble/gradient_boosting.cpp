#include "ensemble/gradient_boosting.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr double kHuberQuantile = 0.9;

double compute_sample_quantile(const RowSample& sample, std::span<const double> values, double quantile) {
  std::vector<WeightedValue> items;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (sample.weights[row] > 0) items.push_back({values[row], sample.weights[row]});
  }
  return compute_weighted_quantile(items, quantile);
}

double compute_node_median(std::span<const NodeSample> samples, std::span<const double> values) {
  std::vector<WeightedValue> items;
  items.reserve(samples.size());
  for (const NodeSample& sample : samples) items.push_back({values[sample.row], sample.weight});
  return compute_weighted_quantile(items, 0.5);
}

std::vector<double> compute_residuals(const OutputColumn& output) {
  std::vector<double> residuals(output.size());
  for (std::size_t row = 0; row < residuals.size(); ++row)
    residuals[row] = output.get_target(row) - output.get_prediction(row);
  return residuals;
}

// Maps the samples of a leaf to the value that minimizes their loss.
using LineSearch = decltype(TreeFitInput::compute_node_value);

// Log loss: one Newton step, Σ (y − p) / Σ p(1 − p), times (K − 1)/K for K > 2 classes.
LineSearch make_newton_step(const OutputColumn& output) {
  const double factor = output.output_count > 2 ? (output.output_count - 1.0) / output.output_count : 1;
  std::vector<double> probabilities(output.size());
  for (std::size_t row = 0; row < output.size(); ++row) probabilities[row] = output.get_prediction(row);
  return [factor, residuals = compute_residuals(output),
          p = std::move(probabilities)](std::span<const NodeSample> samples) {
    double residual_sum = 0;
    double hessian_sum = 0;
    for (const NodeSample& sample : samples) {
      residual_sum += sample.weight * residuals[sample.row];
      hessian_sum += sample.weight * p[sample.row] * (1 - p[sample.row]);
    }
    return hessian_sum > 1e-150 ? factor * residual_sum / hessian_sum : 0;
  };
}

// Exponential loss: −∂L/∂f = y e^(−y f), with y = ±1 and f half the log odds.
std::vector<double> compute_exponential_gradients(const OutputColumn& output,
                                                  std::span<const double> log_odds) {
  std::vector<double> gradients(output.size());
  for (std::size_t row = 0; row < gradients.size(); ++row) {
    const double y = 2 * output.get_target(row) - 1;
    gradients[row] = y * std::exp(-y * log_odds[row] / 2);
  }
  return gradients;
}

// Exponential loss: one Newton step in f, Σ r / Σ |r|, doubled because the scores are log odds.
LineSearch make_exponential_step(std::vector<double> gradients) {
  return [r = std::move(gradients)](std::span<const NodeSample> samples) {
    double gradient_sum = 0;
    double hessian_sum = 0;
    for (const NodeSample& sample : samples) {
      gradient_sum += sample.weight * r[sample.row];
      hessian_sum += sample.weight * std::abs(r[sample.row]);
    }
    return hessian_sum > 1e-150 ? 2 * gradient_sum / hessian_sum : 0;
  };
}

// Absolute loss: the median residual.
LineSearch make_median_step(const OutputColumn& output) {
  return [residuals = compute_residuals(output)](std::span<const NodeSample> samples) {
    return compute_node_median(samples, residuals);
  };
}

// Huber loss: the median residual plus the mean deviation from it, clipped to ±δ.
LineSearch make_huber_step(const OutputColumn& output, double delta) {
  return [delta, residuals = compute_residuals(output)](std::span<const NodeSample> samples) {
    const double median = compute_node_median(samples, residuals);
    double deviation_sum = 0;
    double total_weight = 0;
    for (const NodeSample& sample : samples) {
      deviation_sum += sample.weight * std::clamp(residuals[sample.row] - median, -delta, delta);
      total_weight += sample.weight;
    }
    return median + deviation_sum / total_weight;
  };
}

// The loss L(y, F) at the current scores F.
class LossFunction {
 public:
  LossFunction(Loss loss, const OutputColumn& output, std::span<const double> scores, const RowSample& sample)
      : loss_(loss), output_(output), scores_(scores) {
    if (loss != Loss::Huber) return;
    std::vector<double> absolute_residuals = compute_residuals(output);
    for (double& residual : absolute_residuals) residual = std::abs(residual);
    huber_delta_ = compute_sample_quantile(sample, absolute_residuals, kHuberQuantile);
  }

  // −∂L/∂F per row: the residual, its sign (absolute loss), or the residual clipped to ±δ (Huber loss).
  [[nodiscard]] std::vector<double> compute_negative_gradients() const {
    if (loss_ == Loss::Exponential) return compute_exponential_gradients(output_, scores_);
    std::vector<double> gradients = compute_residuals(output_);
    if (loss_ == Loss::Absolute) {
      for (double& value : gradients) value = value > 0 ? 1 : value < 0 ? -1 : 0;
    } else if (loss_ == Loss::Huber) {
      for (double& value : gradients) value = std::clamp(value, -huber_delta_, huber_delta_);
    }
    return gradients;
  }

  // Empty for squared loss, which a regression tree's own leaf mean minimizes.
  [[nodiscard]] LineSearch make_line_search() const {
    if (loss_ == Loss::Absolute) return make_median_step(output_);
    if (loss_ == Loss::Huber) return make_huber_step(output_, huber_delta_);
    if (loss_ == Loss::Exponential) return make_exponential_step(compute_negative_gradients());
    return output_.is_regression ? LineSearch() : make_newton_step(output_);
  }

 private:
  Loss loss_;
  OutputColumn output_;
  std::span<const double> scores_;
  double huber_delta_ = 0;
};

}  // namespace

Result<RoundResult> GradientBoosting::train_member(std::size_t index, BoostingState& scores) const {
  Member member{.weight = get_params().learning_rate};
  const std::vector<double> predictions = compute_predictions(scores);
  for (std::size_t tree_index = 0; tree_index < get_trees_per_round(); ++tree_index) {
    // 1. Draw a subsample of the rows (stochastic gradient boosting).
    TreeFitInput fit_input = draw_subsample(index, tree_index);

    // 2. Compute the pseudo-residuals r = −∂L(y, F)/∂F.
    const LossFunction loss(get_params().loss, select_output(predictions, tree_index), scores,
                            fit_input.sample);
    fit_input.targets = loss.compute_negative_gradients();

    // 3. Fit a regression tree to r, and give each leaf the value γ that minimizes Σ L(y, F + γ).
    fit_input.compute_node_value = loss.make_line_search();
    const Result<FittedTree> tree = fit_regression_tree(fit_input);
    COPPICE_TRY(tree);

    // 4. Update F ← F + ν × tree, where ν is the learning rate.
    add_tree(*tree, member, scores);
  }
  return finish_round(index, std::move(member), scores);
}

FitTask GradientBoosting::make_member_task(std::size_t index, std::size_t tree_index,
                                           const BoostingState& scores) const {
  const std::vector<double> predictions = compute_predictions(scores);
  TreeFitInput fit_input = draw_subsample(index, tree_index);
  const LossFunction loss(get_params().loss, select_output(predictions, tree_index), scores,
                          fit_input.sample);
  fit_input.targets = loss.compute_negative_gradients();
  fit_input.compute_node_value = loss.make_line_search();
  return fit_input;
}

std::vector<double> GradientBoosting::compute_base_score() const {
  if (get_params().start_at_zero) return std::vector<double>(get_trees_per_round());
  if (get_params().loss == Loss::Absolute || get_params().loss == Loss::Huber)
    return {compute_sample_quantile(get_request().sample, get_rows().targets, 0.5)};
  return prediction_to_scores(compute_prior());
}

}  // namespace coppice
