// Stacking (Wolpert; Breiman): a meta learner is trained on the members' out-of-fold outputs.
#pragma once

#include "ensemble/combine_outputs.h"
#include "ensemble/learned_combiner.h"

namespace coppice {

// `request` is the stacking ensemble's. Each of `members` must have out-of-fold outputs.
LearnedCombinerResult fit_meta_learner(const FitRequest& request, std::span<const Member> members);

// The steps of fit_meta_learner(), for a caller that runs the fit as a job.
Dataset make_stacking_dataset(const FitRequest& request, std::span<const Member> members,
                              std::span<const std::uint32_t> member_indices);
// The meta learner is wrapped in a one-member voting ensemble, so that a worker can train it.
FitRequest make_meta_request(const FitRequest& request, const TrainingSet& stacking_data);
// Unwraps the result of a make_meta_request(). Returns null until it has been trained.
std::shared_ptr<const Model> get_meta_model(const Ensemble& meta_ensemble);

// Applies `meta_model` to the members' outputs on `inputs` and, with `passthrough`, to `inputs` too.
void predict_by_stacking(const Model& meta_model, bool passthrough, std::span<const MemberOutputs> members,
                         const PredictionInput& inputs, std::span<double> out);

}  // namespace coppice
