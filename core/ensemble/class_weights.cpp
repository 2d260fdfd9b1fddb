#include "ensemble/class_weights.h"

#include <numeric>

namespace coppice {
namespace {

template <class Number>
std::vector<double> sum_by_class(const TrainingSet& data, const std::vector<Number>& row_values) {
  std::vector<double> totals(data.get_schema().classes.size());
  for (std::size_t row = 0; row < row_values.size(); ++row)
    totals[static_cast<std::size_t>(data.get_rows().targets[row])] += row_values[row];
  return totals;
}

}  // namespace

void apply_class_weights(const ModelParams& params, const TrainingSet& data, RowSample& sample) {
  std::vector<double> class_weights = params.class_weights;
  if (params.balances_classes) {
    class_weights = sum_by_class(data, sample.counts);
    const double row_count = std::accumulate(class_weights.begin(), class_weights.end(), 0.0);
    const double class_count = class_weights.size() - std::ranges::count(class_weights, 0.0);
    for (double& weight : class_weights) weight = weight > 0 ? row_count / (class_count * weight) : 0;
  }
  if (class_weights.empty()) return;
  sample.has_class_weights = true;
  for (std::size_t row = 0; row < sample.weights.size(); ++row)
    sample.weights[row] *= class_weights[static_cast<std::size_t>(data.get_rows().targets[row])];
}

std::vector<double> compute_mean_class_weights(const TrainingSet& data, const RowSample& sample) {
  std::vector<double> weights = sum_by_class(data, sample.weights);
  const std::vector<double> counts = sum_by_class(data, sample.counts);
  for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = counts[k] > 0 ? weights[k] / counts[k] : 1;
  return weights;
}

}  // namespace coppice
