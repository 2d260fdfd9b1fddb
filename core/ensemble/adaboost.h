// AdaBoost (SAMME for more than two classes) and, for regression, Drucker's AdaBoost.R2. The BoostingState is
// the sample weights, which sum to 1. α is a member's weight; Z is the sum of the updated sample weights
// before normalization.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

class AdaBoost final : public Trainer {
 public:
  using Trainer::Trainer;

  // Per row: the 0-1 loss in classification; in R2, the absolute error divided by the maximum one.
  [[nodiscard]] std::vector<double> compute_row_losses(const Model& model) const;
  // The multiplier of a row's weight, before normalization by Z.
  [[nodiscard]] double compute_weight_factor(double alpha, double loss) const;

  [[nodiscard]] Combiner make_combiner() const override;
  [[nodiscard]] BoostingState make_initial_state() const override;
  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                         const BoostingState& weights) const override;
  Result<RoundResult> train_member(std::size_t index, BoostingState& weights) const override;
  void update_state(const Member& member, BoostingState& weights) const override;

 private:
  [[nodiscard]] double compute_alpha(double error) const;
  // Returns Z. Leaves `weights` unchanged if Z is not a normal floating-point number.
  double update_weights(double alpha, std::span<const double> row_losses, BoostingState& weights) const;
};

inline const AdaBoost* as_adaboost(const Trainer& trainer) {
  return trainer.get_params().algorithm == Algorithm::AdaBoost ? static_cast<const AdaBoost*>(&trainer)
                                                               : nullptr;
}

}  // namespace coppice
