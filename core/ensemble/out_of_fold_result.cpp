#include "ensemble/out_of_fold_result.h"

#include "support/indices.h"
#include "support/numbers.h"

namespace coppice {

void OutOfFoldResult::set_row_outcomes(std::span<const double> predictions, std::span<const double> targets) {
  row_outcomes.resize(targets.size());
  for (std::size_t row = 0; row < targets.size(); ++row) {
    row_outcomes[row] = is_missing(predictions[row]) || is_missing(targets[row]) ? RowOutcome::NotEvaluated
                        : predictions[row] == targets[row]                       ? RowOutcome::Correct
                                                                                 : RowOutcome::Incorrect;
  }
  accuracy = compute_accuracy(make_index_range(row_outcomes.size()));
}

double compute_bayesian_weight(double accuracy, std::size_t class_count) {
  return class_count > 1 ? std::log(accuracy * (class_count - 1) / (1 - accuracy)) : 0;
}

}  // namespace coppice
