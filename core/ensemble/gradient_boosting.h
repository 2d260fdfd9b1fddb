// Friedman's gradient boosting: a squared-error tree fits the negative gradient, then each leaf value is set
// to minimize the actual loss. With squared loss, each tree simply fits the residuals.
#pragma once

#include "ensemble/gradient_booster_base.h"

namespace coppice {

class GradientBoosting final : public GradientBoosterBase {
 public:
  using GradientBoosterBase::GradientBoosterBase;

  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                         const BoostingState& scores) const override;
  Result<RoundResult> train_member(std::size_t index, BoostingState& scores) const override;

 private:
  [[nodiscard]] std::vector<double> compute_base_score() const override;
};

}  // namespace coppice
