#include "evaluation/significance.h"

#include <vector>

#include "support/distributions.h"
#include "support/numbers.h"
#include "support/statistics.h"

namespace coppice {

PairedTTest run_corrected_t_test(std::span<const double> first_scores, std::span<const double> second_scores,
                                 double test_ratio) {
  std::vector<double> differences;
  for (std::size_t fold = 0; fold < std::min(first_scores.size(), second_scores.size()); ++fold) {
    const double difference = subtract_with_tolerance(first_scores[fold], second_scores[fold]);
    if (!is_missing(difference)) differences.push_back(difference);
  }
  const auto [mean, std_dev] = compute_mean_std_dev(differences);
  if (is_missing(std_dev)) return {mean, kMissing, kMissing};
  // Two models that agree on every fold give 0 ÷ 0.
  const double t = mean == 0 ? 0 : mean / (std_dev * std::sqrt(1.0 / differences.size() + test_ratio));
  return {mean, t, compute_student_p_value(t, differences.size() - 1)};
}

double compute_mcnemar_p_value(std::span<const double> first_predictions,
                               std::span<const double> second_predictions, std::span<const double> targets) {
  if (first_predictions.empty() || second_predictions.empty()) return kMissing;
  double only_first_count = 0;
  double only_second_count = 0;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    const bool is_first_correct = first_predictions[row] == targets[row];
    if (is_first_correct != (second_predictions[row] == targets[row]))
      ++(is_first_correct ? only_first_count : only_second_count);
  }
  return compute_sign_test_p_value(only_first_count, only_second_count);
}

}  // namespace coppice
