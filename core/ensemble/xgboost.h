// XGBoost-style boosting: each tree is fitted to per-row gradients g and hessians h with the SecondOrder
// criterion. tree/second_order.h has the formulas for its gain and leaf weight.
#pragma once

#include "ensemble/gradient_booster_base.h"

namespace coppice {

class XgBoost final : public GradientBoosterBase {
 public:
  using GradientBoosterBase::GradientBoosterBase;

  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                         const BoostingState& scores) const override;
  Result<RoundResult> train_member(std::size_t index, BoostingState& scores) const override;

 private:
  [[nodiscard]] std::vector<double> compute_base_score() const override;
};

}  // namespace coppice
