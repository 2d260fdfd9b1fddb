#include "features/common/staged_prediction_cache.h"

#include "ensemble/ensemble.h"

namespace coppice {

std::size_t compute_surface_resolution(std::size_t output_count) {
  return std::clamp(std::sqrt(120'000.0 / (output_count + 1)), 56.0, 200.0);
}

StagedPredictionCache::StagedPredictionCache(const Dataset& data, const std::vector<Member>& members,
                                             Combiner combiner, const Bagging* bagging,
                                             std::shared_ptr<const LearnedCombiner> selector)
    : data_(&data),
      members_(&members),
      combiner_(std::move(combiner)),
      bagging_(bagging),
      selector_(std::move(selector)),
      ramp_(make_target_colormap(data)) {}

std::optional<NeighborCache> StagedPredictionCache::make_neighbor_cache(const PredictionInput& inputs) const {
  if (!selector_) return std::nullopt;
  return NeighborCache(selector_->kd_tree, inputs, selector_->neighbor_count);
}

StagedPredictionInput StagedPredictionCache::make_staged_input(const PredictionInput& inputs,
                                                               const Bagging* out_of_bag) const {
  return {members_, combiner_, inputs, out_of_bag, make_neighbor_cache(inputs)};
}

PredictionColormap StagedPredictionCache::make_colormap() const {
  if (data_->schema.is_regression()) return {.value_colormap = ramp_};
  return {.select_class = [this](std::span<const double> probabilities) {
    return combiner_.select_class(probabilities);
  }};
}

const StagedScores* StagedPredictionCache::compute_scores(DataSplit data_split, FrameBudget& budget) {
  // Dynamic selection is fitted on the out-of-bag results, so they cannot also score it.
  if (get_rows(data_split).empty() ||
      (data_split == DataSplit::OutOfBag && (bagging_ == nullptr || selector_)))
    return nullptr;
  std::optional<StagedScores>& staged = scores_[static_cast<std::size_t>(data_split)];
  if (!staged)
    staged.emplace(
        make_staged_input(get_rows(data_split), data_split == DataSplit::OutOfBag ? bagging_ : nullptr),
        data_->schema, get_rows(data_split).targets);
  if (staged->get_scores().size() <= members_->size())
    budget.run_low_priority_task([&](const Deadline& deadline) { return staged->extend(deadline); });
  return &*staged;
}

Score StagedPredictionCache::compute_score(DataSplit data_split, std::size_t member_count,
                                           FrameBudget& budget) {
  const StagedScores* staged = compute_scores(data_split, budget);
  return staged != nullptr && member_count < staged->get_scores().size() ? staged->get_scores()[member_count]
                                                                         : Score{};
}

const DecisionSurface* StagedPredictionCache::compute_surface(
    const std::shared_ptr<const FeatureSlice>& slice, std::size_t member_count, FrameBudget& budget) {
  if (!grid_ || !grid_predictions_ || &grid_->get_slice() != slice.get()) {
    grid_.emplace(slice, compute_surface_resolution(combiner_.get_output_count()) /
                             (combiner_.is_median() || selector_ ? 2 : 1));
    grid_predictions_.emplace(make_staged_input(grid_->get_inputs()));
    surface_member_count_.reset();
  }
  if (surface_member_count_ != member_count && budget.run_task([&](const Deadline& deadline) {
        return grid_predictions_->seek(member_count, deadline);
      })) {
    surface_ = render_surface(*grid_, grid_predictions_->get_outputs(), make_colormap());
    surface_member_count_ = member_count;
  }
  return surface_member_count_ ? &surface_ : nullptr;
}

const StagedPredictionCache::StagePrediction& StagedPredictionCache::predict_split(DataSplit data_split,
                                                                                   std::size_t member_count,
                                                                                   FrameBudget& budget) {
  std::optional<StagedPredictions>& staged = predictions_[static_cast<std::size_t>(data_split)];
  StagePrediction& result = stage_predictions_[static_cast<std::size_t>(data_split)];
  if (!staged) staged.emplace(make_staged_input(get_rows(data_split)));
  if (result.member_count != member_count &&
      budget.run_task([&](const Deadline& deadline) { return staged->seek(member_count, deadline); })) {
    result = {member_count, staged->get_outputs(),
              outputs_to_predictions(combiner_, data_->schema, staged->get_outputs())};
  }
  return result;
}

std::vector<double> StagedPredictionCache::predict_row(std::span<const std::uint32_t> member_indices,
                                                       std::span<const double> row) const {
  Ensemble ensemble(combiner_);
  ensemble.learned_combiner = selector_;
  for (const std::uint32_t member_index : member_indices)
    ensemble.members.push_back((*members_)[member_index]);
  return ensemble.predict_outputs({row, row.size()});
}

}  // namespace coppice
