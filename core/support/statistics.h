#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace coppice {

// The relative tolerance within which two numbers tie. It exceeds the rounding error caused by summation
// order.
inline constexpr double kTieTolerance = 1e-12;

// Returns the index of the largest of the non-negative `values`. A tie within kTieTolerance goes to the
// lower index.
inline std::size_t argmax(std::span<const double> values) {
  std::size_t best_index = 0;
  if (values.size() == 2) return static_cast<std::size_t>(values[1] > values[0] * (1 + kTieTolerance));
  for (std::size_t index = 1; index < values.size(); ++index) {
    if (values[index] > values[best_index] * (1 + kTieTolerance)) best_index = index;
  }
  return best_index;
}

// In nats. The floor keeps one confident mistake from making a mean infinite.
inline double compute_log_loss(double true_class_probability) {
  return -std::log(std::max(true_class_probability, 1e-15));
}

// An online weighted mean and variance (Welford's algorithm), which keeps its precision when the mean is
// large.
struct Moments {
  double weight = 0;
  double mean = 0;
  double squared_deviation_sum = 0;

  void add(double value, double value_weight) {
    const double delta = value - mean;
    weight += value_weight;
    mean += delta * (value_weight / weight);
    squared_deviation_sum += value_weight * delta * (value - mean);
  }
  // The population variance; NaN if no value has been added.
  [[nodiscard]] double get_variance() const { return squared_deviation_sum / weight; }
};

struct MeanStdDev {
  double mean;
  double std_dev;  // the sample standard deviation
};
// Skips missing values. A statistic is kMissing if too few remain.
MeanStdDev compute_mean_std_dev(std::span<const double> values);

struct WeightedValue {
  double value;
  double weight;
};

// `lower` is the smallest value whose cumulative weight fraction is at least `quantile`. `upper` is the next
// value if that fraction equals `quantile`, and otherwise `lower` again.
struct QuantileBounds {
  double lower, upper;
};
// Reorders `values`, which must not be empty.
QuantileBounds find_quantile_bounds(std::span<WeightedValue> values, double quantile);
// The midpoint of the bounds, so that 0.5 gives the usual median. Reorders `values`.
double compute_weighted_quantile(std::span<WeightedValue> values, double quantile);

// Divides `values` by their sum, unless it is zero.
void normalize(std::span<double> values);

void softmax(std::span<const double> scores, std::span<double> probabilities);

}  // namespace coppice
