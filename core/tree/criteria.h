// Split criteria. The proxy score of a set of samples is -(weight × impurity) plus terms that no split
// changes. For every criterion, the weighted gain of a split is therefore
//
//   weight × gain = Σ proxy_score(child) − proxy_score(node).
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "tree/linear_leaf.h"
#include "tree/tree_params.h"

namespace coppice {

// Sufficient statistics of a set of samples.
struct SampleStats {
  double weight = 0;
  double sum = 0;
  double mass = 0;
  std::vector<double> class_weights;  // empty if `weight` and `sum` are sufficient

  void reset(std::size_t class_count) {
    weight = sum = mass = 0;
    if (class_weights.size() != class_count) class_weights.resize(class_count);
    std::ranges::fill(class_weights, 0.0);
  }
  void add(const NodeSample& sample) {
    weight += sample.weight;
    sum += sample.sum;
    mass += sample.mass;
    if (!class_weights.empty()) class_weights[sample.label] += sample.weight;
  }
  void add(const SampleStats& other) {
    weight += other.weight;
    sum += other.sum;
    mass += other.mass;
    for (std::size_t k = 0; k < class_weights.size(); ++k) class_weights[k] += other.class_weights[k];
  }
};

// A node's statistics, impurity and prediction, independent of any split.
struct NodeStats {
  SampleStats stats;
  double weight = 0;  // for display; under SecondOrder it is the row count, and `stats.weight` is H
  double impurity = 0;
  std::vector<double> value;  // class probabilities, or one value
  std::vector<Slope> slopes;  // model trees only; one per regressor
  bool is_pure = false;
  bool has_integer_weights = false;  // if so, sums are exact and can be updated incrementally
  double tolerance = 0;              // gains that differ by at most this are tied
};

inline double x_log2_x(double x) { return x > 0 ? x * std::log2(x) : 0; }

class CriterionEvaluator {
 public:
  explicit CriterionEvaluator(const TreeFitInput& input);

  [[nodiscard]] Criterion get_criterion() const { return criterion_; }
  // The size of SampleStats::class_weights. It is 0 for two-class Gini, which equals twice a variance.
  [[nodiscard]] std::size_t get_tracked_class_count() const { return tracked_class_count_; }
  // Empty unless this is a model tree with numeric features.
  [[nodiscard]] std::span<const Regressor> get_regressors() const { return regressors_; }

  // Also centers each sample's `sum` on this node, to avoid loss of precision.
  void compute_node_stats(std::span<NodeSample> samples, NodeStats& node) const;

  [[nodiscard]] double compute_proxy_score(const SampleStats& stats) const;
  [[nodiscard]] bool is_large_enough(const SampleStats& child, std::uint32_t min_leaf) const;
  // The ratio of weighted gain to gain.
  [[nodiscard]] double get_gain_scale(const NodeStats& node) const {
    return criterion_ == Criterion::SecondOrder ? 1 : node.stats.weight;
  }

 private:
  void compute_class_stats(std::span<NodeSample> samples, NodeStats& node) const;
  void compute_regression_stats(std::span<NodeSample> samples, NodeStats& node) const;
  void compute_linear_stats(std::span<NodeSample> samples, NodeStats& node) const;
  void compute_gradient_stats(std::span<NodeSample> samples, NodeStats& node) const;

  const TreeFitInput* input_;
  Criterion criterion_;  // Entropy if the configured criterion is GainRatio
  std::size_t output_count_;
  std::size_t tracked_class_count_;
  std::vector<Regressor> regressors_;
};

}  // namespace coppice
