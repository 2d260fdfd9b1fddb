// Tests of whether the difference between two models could be chance. An undefined number is kMissing.
#pragma once

#include <span>

namespace coppice {

struct PairedTTest {
  double mean_difference;
  double t;
  double p;  // two-sided
};

// Nadeau and Bengio's corrected resampled t-test on the scores of the same folds. Folds share training rows,
// so the plain test underestimates the variance; the correction depends on `test_ratio`, a fold's test rows ÷
// its training rows. A fold with an undefined score is skipped.
PairedTTest run_corrected_t_test(std::span<const double> first_scores, std::span<const double> second_scores,
                                 double test_ratio);

// McNemar's exact test, on the rows that exactly one of two models classifies correctly.
double compute_mcnemar_p_value(std::span<const double> first_predictions,
                               std::span<const double> second_predictions, std::span<const double> targets);

}  // namespace coppice
