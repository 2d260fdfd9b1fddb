// A member's out-of-fold or out-of-bag results on the training set. Bayesian voting, dynamic selection and
// stacking are fitted only on these, never on test rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

struct OutOfFoldResult {
  enum class RowOutcome : std::uint8_t { NotEvaluated, Incorrect, Correct };

  std::vector<RowOutcome> row_outcomes;  // per training row; empty for regression
  std::vector<double> outputs;           // out-of-fold outputs per training row; empty if `fold_count` is 0
  double accuracy = 0.5;

  // Laplace-smoothed accuracy on `rows`: (correct + 1) / (evaluated + 2).
  template <class RowList>
  [[nodiscard]] double compute_accuracy(const RowList& rows) const {
    double correct_count = 0;
    double evaluated_count = 0;
    for (const std::uint32_t row : rows) {
      correct_count += static_cast<double>(row_outcomes[row] == RowOutcome::Correct);
      evaluated_count += static_cast<double>(row_outcomes[row] != RowOutcome::NotEvaluated);
    }
    return (correct_count + 1) / (evaluated_count + 2);
  }

  // Also sets `accuracy`. A row whose prediction or target is kMissing is NotEvaluated.
  void set_row_outcomes(std::span<const double> predictions, std::span<const double> targets);
};

// ln(p (K − 1) / (1 − p)) for accuracy p and K classes. Negative if p is below chance level.
double compute_bayesian_weight(double accuracy, std::size_t class_count);

}  // namespace coppice
