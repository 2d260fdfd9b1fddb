// The view model of one ensemble: its training job and cached results derived from its members.
#pragma once

#include "evaluation/permutation.h"
#include "experiment/ensemble_run.h"
#include "features/common/staged_prediction_cache.h"
#include "features/tree/tree_view_model.h"
#include "runtime/pending_job.h"

namespace coppice {

// One member's fit input and results, recomputed by its trainer.
struct RoundDetail {
  MemberIndex member_index;
  FitTask fit_task;
  std::shared_ptr<const Model> model;
  BoostingState state_before;  // sample weights for AdaBoost, otherwise raw scores
  BoostingState state_after;
  std::vector<double> outputs;              // the member's outputs on the training rows
  std::vector<double> losses;               // AdaBoost only
  std::vector<std::uint32_t> sampled_rows;  // bagging only
  std::vector<std::uint32_t> row_order;     // boosting only: row indices in display order
};

class EnsembleViewModel final : public PendingJob {
 public:
  EnsembleViewModel(std::shared_ptr<const PreparedData> data, const FitRequest& request);
  EnsembleViewModel(const EnsembleViewModel&) = delete;
  EnsembleViewModel& operator=(const EnsembleViewModel&) = delete;

  Job& get_job() override { return run_; }
  [[nodiscard]] bool is_failure_shown_by_screen() const override { return true; }
  [[nodiscard]] EnsembleRun& get_run() { return run_; }

  [[nodiscard]] const PreparedData& get_data() const { return *data_; }
  [[nodiscard]] const Trainer& get_trainer() const { return run_.get_trainer(); }
  [[nodiscard]] const Ensemble& get_ensemble() const { return run_.get_ensemble(); }
  [[nodiscard]] const std::vector<Member>& get_members() const { return get_ensemble().members; }
  [[nodiscard]] bool is_additive() const {
    return get_ensemble().combiner.get_method() == CombineMethod::Additive;
  }

  // Fails if the table has too many features for dynamic selection.
  [[nodiscard]] Status get_status() const {
    return selector_.transform([](const auto&) {});
  }
  StagedPredictionCache& get_staged_predictions() { return staged_predictions_; }

  // Returns the detail for `member_index`, or the previous result (possibly null) if `budget` is exhausted.
  const RoundDetail* compute_round_detail(MemberIndex member_index, FrameBudget& budget);
  // Returns null until ready, or if a nested ensemble has no members. Valid until the next call.
  TreeViewModel* get_member_tree(MemberIndex member_index, FrameBudget& budget);
  // Returns the number of direct submodels of member `index`: 1, one per class, or a nested ensemble's
  // size.
  [[nodiscard]] std::size_t get_submodel_count(std::size_t index) const;

  const DecisionSurface& compute_member_surface(const std::shared_ptr<const FeatureSlice>& slice,
                                                const RoundDetail& round, const PredictionColormap& colormap);
  const DecisionSurface* compute_thumbnail(const std::shared_ptr<const FeatureSlice>& slice,
                                           MemberIndex member_index, FrameBudget& budget);
  // All thumbnails share one color scale, so that later boosting trees show their smaller outputs.
  [[nodiscard]] PredictionColormap make_thumbnail_colormap(std::size_t submodel_index) const;

  // Bagging only: how often member `index` sampled each training row. Empty until computed.
  std::span<const std::uint8_t> get_draw_counts(std::size_t index, FrameBudget& budget);
  // Fits one tree on all training rows for comparison, incrementally: a bagging member's tree or, under
  // boosting, a full-grown one.
  void advance_single_tree(FrameBudget& budget);
  // Returns null until that tree is finished.
  [[nodiscard]] TreeViewModel* get_single_tree() const {
    return single_tree_ && single_tree_->is_finished() ? single_tree_.get() : nullptr;
  }
  // Returns each member's own error on Dataset::get_scored_rows(), as far as it has been computed.
  const std::vector<double>& compute_member_errors(FrameBudget& budget);

  std::vector<double> compute_gain_importances(std::size_t member_count, FrameBudget& budget);
  std::vector<double> compute_permutation_importances(std::size_t member_count, FrameBudget& budget);

 private:
  void set_slice(const std::shared_ptr<const FeatureSlice>& slice);

  std::shared_ptr<const PreparedData> data_;
  EnsembleRun run_;

  Result<std::shared_ptr<const LearnedCombiner>> selector_;
  StagedPredictionCache staged_predictions_;
  CheckpointedState states_;
  std::optional<RoundDetail> round_;
  std::unique_ptr<TreeViewModel> member_tree_;
  std::optional<MemberIndex> member_tree_index_;

  std::shared_ptr<const FeatureSlice> slice_;
  std::map<std::pair<std::size_t, std::size_t>, DecisionSurface> thumbnails_;
  std::optional<MemberIndex> member_surface_index_;
  DecisionSurface member_surface_;

  std::map<std::size_t, std::vector<std::uint8_t>> draw_counts_;
  std::unique_ptr<TreeViewModel> single_tree_;
  std::vector<double> member_errors_;
  CheckpointedState gains_;
  std::optional<PermutationImportance> permutation_;
};

}  // namespace coppice
