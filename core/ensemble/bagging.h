// Bagging, random subspaces, random forests and extra trees: independent members on random samples.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

class Bagging final : public Trainer {
 public:
  using Trainer::Trainer;

  // The row indices sampled for member `index`, in draw order.
  [[nodiscard]] std::vector<std::uint32_t> sample_member_rows(std::size_t index) const;
  [[nodiscard]] std::vector<std::uint32_t> compute_draw_counts(std::size_t index) const;
  // The probability that a row is out-of-bag for a member: (1 − 1/n)ⁿ for the bootstrap.
  [[nodiscard]] double compute_expected_oob_fraction() const;

  [[nodiscard]] Combiner make_combiner() const override {
    return {get_params().combine, get_schema().get_output_count()};
  }
  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                         const BoostingState& state) const override;
  Result<RoundResult> train_member(std::size_t index, BoostingState& state) const override;

 private:
  [[nodiscard]] RowSample draw_bag(std::size_t index) const;
  // Restricts `bag` to a random subset of the features.
  [[nodiscard]] FitTask make_subspace_task(std::size_t index, RowSample bag) const;
  [[nodiscard]] bool needs_row_outcomes() const;
  void evaluate_out_of_bag(const RowSample& bag, Member& member) const;
};

inline const Bagging* as_bagging(const Trainer& trainer) {
  return trainer.get_params().algorithm == Algorithm::Bagging ? static_cast<const Bagging*>(&trainer)
                                                              : nullptr;
}

}  // namespace coppice
