// Trains voting and stacking ensembles: members of any algorithm, each fitted on all rows.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

class VotingTrainer final : public Trainer {
 public:
  using Trainer::Trainer;

  [[nodiscard]] Combiner make_combiner() const override {
    return {get_params().combine, get_schema().get_output_count()};
  }
  [[nodiscard]] FitTask make_member_task(std::size_t index, std::size_t /*tree_index*/,
                                         const BoostingState& /*state*/) const override {
    const std::vector<std::uint32_t>& seed_indices = get_params().seed_indices;
    return make_fit_task({get_request().data, get_params().members[index], get_request().sample,
                          get_params().shares_seed
                              ? get_request().seed
                              : derive_fit_seed(index < seed_indices.size() ? seed_indices[index] : index)});
  }
  Result<RoundResult> train_member(std::size_t index, BoostingState& state) const override {
    Result<Member> member = fit_member(make_member_task(index, 0, state));
    COPPICE_TRY(member);
    // RunningMedian applies any member weights, but CombineMethod::Median is unweighted.
    if (!get_params().member_weights.empty() && get_params().combine.method != CombineMethod::Median)
      member->weight = get_params().member_weights[index];
    return RoundResult{std::move(*member)};
  }
};

}  // namespace coppice
