// Follows a booster's loss on the validation rows, round by round.
#pragma once

#include "ensemble/running_median.h"
#include "ensemble/trainer.h"

namespace coppice {

// The loss is the mean squared error; for classes the log loss or, under AdaBoost, the error rate. Rows are
// weighted by class as the training rows are.
class ValidationMonitor {
 public:
  // `request` must have validation rows with targets.
  ValidationMonitor(const FitRequest& request, Combiner combiner);

  // Returns whether adding `member` gives the lowest loss so far.
  bool add_round(const Member& member);
  // Element k is the loss after round k + 1.
  [[nodiscard]] const std::vector<double>& get_losses() const { return losses_; }

 private:
  [[nodiscard]] std::vector<double> predict_with(const Member& member);
  [[nodiscard]] double compute_loss(std::span<const double> outputs) const;

  const DataMatrix* rows_;
  Combiner combiner_;
  std::vector<double> class_weights_;  // empty for regression
  std::vector<double> accumulators_;
  std::vector<RunningMedian> medians_;  // per row, for AdaBoost.R2
  std::vector<double> losses_;
  double best_loss_ = kInfinity;
};

}  // namespace coppice
