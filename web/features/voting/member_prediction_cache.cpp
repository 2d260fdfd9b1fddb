#include "features/voting/member_prediction_cache.h"

#include "evaluation/scores.h"
#include "runtime/unique_id.h"
#include "tree/tree.h"

namespace coppice {
namespace {

// Converts `input_count` to a number of batches to run between deadline checks. Callers keep it small for
// nearest-neighbor search, which can take 1 ms per row.
std::size_t compute_batch_count(std::size_t input_count, const PredictionInput& inputs) {
  return std::max<std::size_t>(1, input_count / inputs.get_batch_size());
}

// Resets the parameters that `method` ignores, so that changing a weight invalidates only the weighted
// methods.
ActiveMembers strip_unused_params(CombineMethod method, ActiveMembers active_members) {
  if (method != CombineMethod::Weighted && method != CombineMethod::WeightedSoft &&
      method != CombineMethod::WeightedMean)
    std::ranges::fill(active_members.weights, 1.0);
  if (method != CombineMethod::Stacking) active_members.meta_model.reset();
  return active_members;
}

}  // namespace

bool MemberPredictionCache::predict_members(std::size_t member_count, const Deadline& deadline) {
  const std::size_t outputs_per_batch = inputs_.get_batch_size() * schema_->get_output_count();
  while (get_predicted_count() < member_count) {
    const Model& model = *(*members_)[get_predicted_count()].models[0];
    if (predicted_batch_count_ == 0) outputs_.emplace_back(inputs_.get_batch_count() * outputs_per_batch);
    const PredictionInput batches = inputs_.slice_batches(
        predicted_batch_count_, compute_batch_count(as_tree(model) != nullptr                       ? 50'000
                                                    : model.get_tag() == ModelTag::NearestNeighbors ? 8
                                                                                                    : 256,
                                                    inputs_));
    model.predict(batches, std::span(outputs_.back())
                               .subspan(predicted_batch_count_ * outputs_per_batch,
                                        batches.get_batch_count() * outputs_per_batch));
    predicted_batch_count_ += batches.get_batch_count();
    if (predicted_batch_count_ == inputs_.get_batch_count()) {
      predictions_.push_back(outputs_to_predictions(model, *schema_, outputs_.back()));
      predicted_batch_count_ = 0;
    }
    if (deadline.is_expired()) break;
  }
  return get_predicted_count() >= member_count;
}

std::vector<MemberOutputs> MemberPredictionCache::collect_member_outputs(const ActiveMembers& active_members,
                                                                         std::size_t first_input,
                                                                         std::size_t input_count) const {
  const std::size_t output_count = schema_->get_output_count();
  std::vector<MemberOutputs> member_outputs;
  member_outputs.reserve(active_members.members.size());
  for (const std::uint32_t member : active_members.members) {
    member_outputs.push_back(
        {get_outputs(member).subspan(first_input * output_count, input_count * output_count),
         active_members.weights[member_outputs.size()], (*members_)[member].oof_result.accuracy,
         get_predictions(member).subspan(first_input, input_count)});
  }
  return member_outputs;
}

void MemberPredictionCache::combine_batches(CombineMethod method, const ActiveMembers& active_members,
                                            std::size_t first_input, const PredictionInput& batches,
                                            std::span<double> out) const {
  std::vector<MemberOutputs> member_outputs =
      collect_member_outputs(active_members, first_input, batches.size());
  if (method == CombineMethod::Stacking)
    return predict_by_stacking(*active_members.meta_model, active_members.passthrough, member_outputs,
                               batches, out);
  for (std::size_t index = 0; method == CombineMethod::Dynamic && neighbors_ && index < member_outputs.size();
       ++index)
    member_outputs[index].local_accuracies = neighbors_->compute_local_accuracies(
        (*members_)[active_members.members[index]].oof_result, first_input, batches.size());
  std::ranges::copy(
      combine_outputs(active_members.make_combiner(method, schema_->get_output_count()), member_outputs),
      out.begin());
}

bool MemberPredictionCache::update_result(CombineMethod method, const ActiveMembers& active_members,
                                          const KdTree* kd_tree, const Deadline& deadline) {
  CombineState& state = combine_states_[method];
  if (ActiveMembers cache_key = strip_unused_params(method, active_members); cache_key != state.members) {
    state.members = std::move(cache_key);
    state.completed_batch_count = 0;
  }
  if (state.completed_batch_count == inputs_.get_batch_count()) return true;
  if (method == CombineMethod::Dynamic) {
    if (!neighbors_ || neighbors_->get_neighbor_count() != active_members.neighbor_count)
      neighbors_.emplace(*kd_tree, inputs_, active_members.neighbor_count);
    if (!neighbors_->extend(deadline)) return false;
  }

  const std::size_t outputs_per_batch = inputs_.get_batch_size() * schema_->get_output_count();
  state.outputs.resize(inputs_.get_batch_count() * outputs_per_batch);
  while (state.completed_batch_count < inputs_.get_batch_count()) {
    const PredictionInput batches = inputs_.slice_batches(
        state.completed_batch_count,
        compute_batch_count(method == CombineMethod::Stacking ? 64 : 100'000 / active_members.members.size(),
                            inputs_));
    combine_batches(method, active_members, state.completed_batch_count * inputs_.get_batch_size(), batches,
                    std::span(state.outputs)
                        .subspan(state.completed_batch_count * outputs_per_batch,
                                 batches.get_batch_count() * outputs_per_batch));
    state.completed_batch_count += batches.get_batch_count();
    if (state.completed_batch_count < inputs_.get_batch_count() && deadline.is_expired()) return false;
  }
  state.last_result = {
      state.outputs,
      outputs_to_predictions(active_members.make_combiner(method, schema_->get_output_count()), *schema_,
                             state.outputs),
      generate_unique_id()};
  return true;
}

}  // namespace coppice
