// DECORATE (Melville and Mooney): each new member is also trained on artificial rows whose labels disagree
// with the ensemble, and is accepted only if the ensemble's training error does not increase.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

class Decorate final : public Trainer {
 public:
  using Trainer::Trainer;

  // Samples each feature independently from its training distribution. Each label is sampled with probability
  // inversely proportional to the class probability that `ensemble` predicts.
  [[nodiscard]] DataMatrix generate_artificial_rows(const Model& ensemble, Random& random) const;

  [[nodiscard]] Combiner make_combiner() const override {
    return {{.method = CombineMethod::Soft}, get_schema().get_output_count()};
  }
  // Element 0 is the trial count. The rest is the ensemble's accumulators for the training rows.
  [[nodiscard]] BoostingState make_initial_state() const override;
  // Excludes the artificial rows, which exist only within train_member().
  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                         const BoostingState& state) const override;
  // Members must be trained in order: labeling requires the earlier members, which this trainer stores.
  Result<RoundResult> train_member(std::size_t index, BoostingState& state) const override;

 private:
  // Each row of `artificial` gets the mean weight of a training row.
  [[nodiscard]] Result<Member> fit_candidate(std::size_t trial, const DataMatrix& artificial) const;
  [[nodiscard]] BoostingState add_to_state(const Member& member, BoostingState state) const;
  [[nodiscard]] double compute_training_error(const BoostingState& state) const;

  mutable Ensemble accepted_ensemble_;
};

}  // namespace coppice
