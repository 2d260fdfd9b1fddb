#include "tree/criteria.h"

#include <algorithm>

#include "support/statistics.h"
#include "tree/second_order.h"

namespace coppice {
namespace {

double compute_class_impurity(Criterion criterion, std::span<const double> probabilities) {
  const std::size_t majority_class = criterion == Criterion::Error ? argmax(probabilities) : 0;
  double impurity = 0;
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    if (criterion == Criterion::Entropy) impurity -= x_log2_x(probabilities[k]);
    if (criterion == Criterion::Gini) impurity += probabilities[k] * (1 - probabilities[k]);
    if (criterion == Criterion::Error && k != majority_class) impurity += probabilities[k];
  }
  return impurity;
}

// Zero if each of the sample's rows has weight 1. Summing these is faster than comparing each one.
double compute_weight_deviation(const NodeSample& sample) {
  return std::abs(sample.weight - static_cast<int>(sample.mass));
}

}  // namespace

CriterionEvaluator::CriterionEvaluator(const TreeFitInput& input)
    : input_(&input),
      criterion_(input.params.criterion == Criterion::GainRatio ? Criterion::Entropy
                                                                : input.params.criterion),
      output_count_(input.get_output_count()),
      tracked_class_count_(input.has_classes() ? input.get_output_count() : 0) {
  if (criterion_ == Criterion::Gini && tracked_class_count_ == 2) tracked_class_count_ = 0;
  if (input.params.linear_leaves && criterion_ == Criterion::SquaredError)
    regressors_ = make_regressors(input);
}

void CriterionEvaluator::compute_node_stats(std::span<NodeSample> samples, NodeStats& node) const {
  if (node.value.size() != output_count_) node.value.resize(output_count_);
  std::ranges::fill(node.value, 0.0);
  node.stats.reset(tracked_class_count_);
  if (input_->has_classes()) {
    compute_class_stats(samples, node);
  } else if (criterion_ == Criterion::SquaredError) {
    compute_regression_stats(samples, node);
    if (!regressors_.empty()) compute_linear_stats(samples, node);
  } else {
    compute_gradient_stats(samples, node);
  }
}

void CriterionEvaluator::compute_class_stats(std::span<NodeSample> samples, NodeStats& node) const {
  double weight_deviation = 0;
  double mass = 0;
  const auto accumulate_sample = [&](const NodeSample& sample) {
    mass += sample.mass;
    weight_deviation += compute_weight_deviation(sample);
  };
  if (tracked_class_count_ > 0) {
    double* const weights = node.value.data();
    for (const NodeSample& sample : samples) {
      accumulate_sample(sample);
      weights[sample.label] += sample.weight;
    }
    node.stats.class_weights = node.value;
  } else {
    // Both class totals fit in one SIMD register, which avoids a store-to-load dependency.
    static constexpr double kIsClass[] = {1, 0, 0, 1};
    F64x2 weights{};
    for (const NodeSample& sample : samples) {
      accumulate_sample(sample);
      weights += sample.weight * as_f64x2(&kIsClass[2 * sample.label]);
    }
    as_f64x2(node.value.data()) = weights;
    const std::uint32_t minority_class = weights[1] < weights[0] ? 1 : 0;
    for (NodeSample& sample : samples)
      sample.sum = sample.weight * kIsClass[2 * minority_class + sample.label];
    node.stats.sum = node.value[minority_class];
  }
  node.stats.mass = mass;
  node.has_integer_weights = weight_deviation == 0;
  for (const double weight : node.value) node.stats.weight += weight;
  node.weight = node.stats.weight;
  node.is_pure = std::ranges::count_if(node.value, [](double weight) { return weight > 0; }) <= 1;
  if (node.weight > 0) {
    for (double& probability : node.value) probability /= node.weight;
  }
  node.impurity = node.is_pure ? 0 : compute_class_impurity(criterion_, node.value);
  node.tolerance = kTieTolerance * node.impurity;
}

void CriterionEvaluator::compute_regression_stats(std::span<NodeSample> samples, NodeStats& node) const {
  const std::vector<double>& targets = input_->targets;
  // Subtracting one target first, and then the mean, keeps precision when the targets have a large offset.
  const double origin = targets[samples.front().row];
  double weight = 0;
  double shift = 0;
  double absolute_deviation = 0;
  double weight_deviation = 0;
  for (NodeSample& sample : samples) {
    weight_deviation += compute_weight_deviation(sample);
    sample.sum = targets[sample.row] - origin;
    weight += sample.weight;
    shift += sample.weight * sample.sum;
    absolute_deviation += std::abs(sample.sum);
  }
  shift /= weight;
  double sum_of_squares = 0;
  double sum = 0;
  double mass = 0;
  for (NodeSample& sample : samples) {
    const double deviation = sample.sum - shift;
    sample.sum = sample.weight * deviation;
    sum_of_squares += sample.sum * deviation;
    sum += sample.sum;
    mass += sample.mass;
  }
  node.stats.sum = sum;
  node.stats.mass = mass;
  node.weight = node.stats.weight = weight;
  node.is_pure = absolute_deviation == 0;
  node.has_integer_weights = weight_deviation == 0 && regressors_.empty();
  node.value[0] = input_->compute_node_value ? input_->compute_node_value(samples) : origin + shift;
  node.impurity = sum_of_squares / weight;
  node.tolerance = kTieTolerance * node.impurity;
}

// Replaces the deviations from the mean with the residuals of a linear fit.
void CriterionEvaluator::compute_linear_stats(std::span<NodeSample> samples, NodeStats& node) const {
  const double variance = node.impurity;
  node.impurity = fit_linear_model(input_->data->get_rows(), regressors_, samples, node.slopes) / node.weight;
  node.is_pure = node.is_pure || node.impurity <= kTieTolerance * variance;
  if (node.is_pure) node.impurity = 0;
  node.tolerance = kTieTolerance * node.impurity;
}

void CriterionEvaluator::compute_gradient_stats(std::span<NodeSample> samples, NodeStats& node) const {
  F64x2 total{};
  F64x2 absolute_total{};
  double mass = 0;
  for (const NodeSample& sample : samples) {
    total += sample.get_weight_and_sum();
    absolute_total += simd_abs(sample.get_weight_and_sum());
    mass += sample.mass;
  }
  node.stats.add(SampleStats{total[0], total[1], mass});
  const double magnitude = absolute_total[1];
  const double curvature = node.stats.weight + input_->params.lambda;
  node.weight = mass;
  node.is_pure = magnitude == 0;
  node.value[0] = compute_leaf_weight(node.stats.sum, node.stats.weight, input_->params.lambda);
  node.impurity = -compute_proxy_score(node.stats);
  node.tolerance = kTieTolerance * magnitude * magnitude / curvature;
}

double CriterionEvaluator::compute_proxy_score(const SampleStats& stats) const {
  if (stats.weight <= 0) return 0;
  double total = 0;
  switch (criterion_) {
    case Criterion::Gini:
      if (tracked_class_count_ == 0) return 2 * stats.sum * (stats.sum / stats.weight);
      for (const double weight : stats.class_weights) total += weight * (weight / stats.weight);
      return total;
    case Criterion::Entropy:
    case Criterion::GainRatio:
      for (const double weight : stats.class_weights) total += x_log2_x(weight / stats.weight);
      return total * stats.weight;
    case Criterion::Error:
      return std::ranges::max(stats.class_weights);
    case Criterion::SquaredError:
    case Criterion::SecondOrder:
      return stats.sum * (stats.sum / (stats.weight + input_->params.lambda));
  }
  return 0;
}

bool CriterionEvaluator::is_large_enough(const SampleStats& child, std::uint32_t min_leaf) const {
  return has_mass(child.mass, min_leaf) &&
         child.weight >= input_->params.min_child_weight * (1 - kTieTolerance);
}

}  // namespace coppice
