#include "evaluation/confusion_matrix.h"

#include <numeric>

#include "support/numbers.h"
#include "support/statistics.h"

namespace coppice {

ConfusionMatrix::ConfusionMatrix(std::size_t class_count, std::span<const double> predictions,
                                 std::span<const double> targets)
    : counts_(class_count * class_count), supports_(class_count + 1), predicted_counts_(class_count + 1) {
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    if (is_missing(predictions[row]) || is_missing(targets[row])) continue;
    const std::size_t target = targets[row] >= 0 ? static_cast<std::size_t>(targets[row]) : class_count;
    const std::size_t prediction =
        predictions[row] >= 0 ? static_cast<std::size_t>(predictions[row]) : class_count;
    ++row_count_;
    ++supports_[target];
    ++predicted_counts_[prediction];
    if (target < class_count && prediction < class_count) ++counts_[target * class_count + prediction];
  }
}

double ConfusionMatrix::count_correct_rows() const {
  double count = 0;
  for (std::size_t k = 0; k < get_class_count(); ++k) count += get_correct_count(k);
  return count;
}

double ConfusionMatrix::compute_precision(std::size_t k) const {
  return predicted_counts_[k] > 0 ? get_correct_count(k) / predicted_counts_[k] : 0;
}

double ConfusionMatrix::compute_recall(std::size_t k) const {
  return divide_or_missing(get_correct_count(k), supports_[k]);
}

double ConfusionMatrix::compute_f1(std::size_t k) const {
  return divide_or_missing(2 * get_correct_count(k), supports_[k] + predicted_counts_[k]);
}

double ConfusionMatrix::compute_false_positive_rate(std::size_t k) const {
  return divide_or_missing(predicted_counts_[k] - get_correct_count(k), row_count_ - supports_[k]);
}

double ConfusionMatrix::average_over_classes(double (ConfusionMatrix::*compute_ratio)(std::size_t)
                                                 const) const {
  std::vector<double> ratios(get_class_count());
  for (std::size_t k = 0; k < ratios.size(); ++k) ratios[k] = (this->*compute_ratio)(k);
  return compute_mean_std_dev(ratios).mean;
}

double ConfusionMatrix::compute_balanced_accuracy() const {
  return average_over_classes(&ConfusionMatrix::compute_recall);
}

double ConfusionMatrix::compute_macro_f1() const {
  return average_over_classes(&ConfusionMatrix::compute_f1);
}

double ConfusionMatrix::compute_chance_agreement() const {
  return divide_or_missing(
      std::inner_product(supports_.begin(), supports_.end() - 1, predicted_counts_.begin(), 0.0),
      row_count_ * row_count_);
}

double ConfusionMatrix::compute_kappa() const {
  const double chance = compute_chance_agreement();
  return divide_or_missing(subtract_with_tolerance(count_correct_rows() / row_count_, chance), 1 - chance);
}

double ConfusionMatrix::compute_gini(std::span<const double> counts) const {
  return 1 -
         std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) / (row_count_ * row_count_);
}

double ConfusionMatrix::compute_mcc() const {
  const double target_gini = compute_target_gini();
  const double prediction_gini = compute_prediction_gini();
  if (!(target_gini > 0)) return kMissing;
  if (prediction_gini == 0) return 0;
  return subtract_with_tolerance(count_correct_rows() / row_count_, compute_chance_agreement()) /
         std::sqrt(target_gini * prediction_gini);
}

}  // namespace coppice
