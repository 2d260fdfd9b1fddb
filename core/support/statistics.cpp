#include "support/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/numbers.h"
#include "support/random.h"

namespace coppice {

namespace {

// Moves the items that satisfy `predicate` to the front, without a branch. Returns their count and weight.
template <class Predicate>
std::pair<std::size_t, double> partition_items(std::span<WeightedValue> items, Predicate predicate) {
  WeightedValue* front = items.data();
  for (WeightedValue& item : items) {
    const WeightedValue moved = item;
    item = *front;
    *front = moved;
    front += static_cast<int>(predicate(moved.value));
  }
  double weight = 0;
  for (const WeightedValue* item = items.data(); item != front; ++item) weight += item->weight;
  return {front - items.data(), weight};
}

}  // namespace

QuantileBounds find_quantile_bounds(std::span<WeightedValue> values, double quantile) {
  double total_weight = 0;
  for (const WeightedValue& item : values) total_weight += item.weight;
  const double tolerance = kTieTolerance * total_weight;
  double target_weight = quantile * total_weight;
  double next_value = kMissing;
  // Weighted quickselect: keep the side of a random pivot that contains the quantile.
  for (Random random(0);;) {
    const double pivot = values[random.next_int(values.size())].value;
    const auto [lower_count, lower_weight] =
        partition_items(values, [pivot](double value) { return value < pivot; });
    if (lower_count > 0 && lower_weight >= target_weight - tolerance) {
      next_value = pivot;
      values = values.first(lower_count);
      continue;
    }
    values = values.subspan(lower_count);
    const auto [equal_count, equal_weight] =
        partition_items(values, [pivot](double value) { return !(value > pivot); });
    values = values.subspan(equal_count);
    target_weight -= lower_weight + equal_weight;
    if (target_weight > tolerance && !values.empty()) continue;
    if (!values.empty()) next_value = std::ranges::min(values, {}, &WeightedValue::value).value;
    return {pivot, target_weight >= -tolerance && !is_missing(next_value) ? next_value : pivot};
  }
}

double compute_weighted_quantile(std::span<WeightedValue> values, double quantile) {
  if (values.empty()) return kMissing;
  const auto [lower, upper] = find_quantile_bounds(values, quantile);
  return std::midpoint(lower, upper);
}

MeanStdDev compute_mean_std_dev(std::span<const double> values) {
  Moments moments;
  for (const double value : values) {
    if (!is_missing(value)) moments.add(value, 1);
  }
  return {moments.weight > 0 ? moments.mean : kMissing,
          moments.weight > 1 ? std::sqrt(moments.squared_deviation_sum / (moments.weight - 1)) : kMissing};
}

void normalize(std::span<double> values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  if (sum == 0) return;
  for (double& value : values) value /= sum;
}

void softmax(std::span<const double> scores, std::span<double> probabilities) {
  const double max_score = std::ranges::max(scores);
  for (std::size_t k = 0; k < scores.size(); ++k) probabilities[k] = std::exp(scores[k] - max_score);
  normalize(probabilities);
}

}  // namespace coppice
