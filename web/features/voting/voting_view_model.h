// The Voting screen's view model: its members and the result of each combine method.
#pragma once

#include "experiment/combine_methods.h"
#include "features/ensemble/ensemble_view_model.h"
#include "features/voting/member_prediction_cache.h"

namespace coppice {

class VotingViewModel {
 public:
  // `spec` is any ensemble whose members each predict the target; `fold_count` is as in ModelParams.
  VotingViewModel(std::shared_ptr<const PreparedData> data, const ModelSpec& spec, std::uint32_t fold_count,
                  Seed seed);

  // Call once per frame. Activates the ready, enabled members up to `playhead`.
  void refresh(const VotingConfig& voting_config, const Playhead& playhead, FrameBudget& budget);
  // Returns the job that trains the members, then the one that trains the meta learner.
  [[nodiscard]] EnsembleViewModel& get_active_job() {
    return meta_learner_ && ensemble_.get_run().is_finished() ? *meta_learner_ : ensemble_;
  }

  [[nodiscard]] const PreparedData& get_data() const { return *data_; }
  [[nodiscard]] const std::vector<Member>& get_members() const { return ensemble_.get_members(); }
  [[nodiscard]] LocalizedText format_member_name(std::size_t member) const;
  [[nodiscard]] double get_member_weight(std::size_t member, const VotingConfig& voting_config) const;
  // The number of members with cached predictions, at most get_max_members(), which bounds memory use.
  [[nodiscard]] std::size_t get_ready_count() const { return evaluation_cache_.get_predicted_count(); }
  [[nodiscard]] std::size_t get_max_members() const;
  [[nodiscard]] bool is_complete() {
    return ensemble_.is_paused || (ensemble_.get_run().is_finished() &&
                                   get_ready_count() == std::min(get_members().size(), get_max_members()));
  }
  [[nodiscard]] const ActiveMembers& get_active_members() const { return active_members_; }

  [[nodiscard]] const DataMatrix& get_evaluation_rows() const { return data_->get_scored_rows(); }
  [[nodiscard]] DataSplit get_evaluation_split() const { return find_split(*data_, get_evaluation_rows()); }
  [[nodiscard]] RowId get_evaluation_row_id(std::size_t row) const {
    return row + get_first_row_id(*data_, get_evaluation_split());
  }
  [[nodiscard]] const MemberPredictionCache& get_prediction_cache() const { return evaluation_cache_; }
  [[nodiscard]] Score get_member_score(std::size_t member) const { return member_scores_[member]; }

  // These return the last completed result, or null before the first.
  const MemberPredictionCache::CombinedResult* compute_result(CombineMethod method, FrameBudget& budget);
  std::optional<Score> compute_score(CombineMethod method, FrameBudget& budget);
  const DecisionSurface* compute_surface(CombineMethod method,
                                         const std::shared_ptr<const FeatureSlice>& slice,
                                         FrameBudget& budget);
  // Predicts `row` with every member and method. Returns null if `budget` is exhausted. Valid until the
  // next call.
  MemberPredictionCache* predict_row(std::span<const double> row, FrameBudget& budget);

  // Returns the evaluation rows where `comparison_method` (any method if unset) differs from the first
  // method. For regression, returns the 10% of rows with the largest difference.
  const std::vector<RowId>& find_disagreement_rows(std::optional<CombineMethod> comparison_method,
                                                   FrameBudget& budget);

  struct PairwiseDiversity {
    std::vector<PackedPredictions> prediction_bits;
    std::vector<std::vector<PairwiseMeasures>> lower_triangle;
    std::optional<DiversityMeasures> active_diversity;

    [[nodiscard]] const PairwiseMeasures& get_measures(std::size_t a, std::size_t b) const {
      return lower_triangle[std::max(a, b)][std::min(a, b)];
    }
  };
  // Returns null until all pairs of ready members have been compared.
  const PairwiseDiversity* compute_pairwise_diversity(FrameBudget& budget);

 private:
  void refresh_meta_learner(const ModelSpec& stacking, bool members_changed);
  bool update_cache(MemberPredictionCache& cache, CombineMethod method, FrameBudget& budget);

  std::shared_ptr<const PreparedData> data_;
  ModelSpec spec_;
  EnsembleViewModel ensemble_;
  ActiveMembers active_members_;
  ModelSpec stacking_spec_;
  std::unique_ptr<EnsembleViewModel> meta_learner_;
  DynamicSelectorBuilder selector_builder_;

  MemberPredictionCache evaluation_cache_;
  std::vector<Score> member_scores_;
  std::map<CombineMethod, std::pair<std::uint64_t, Score>> method_scores_;
  std::optional<SliceGrid> grid_;
  std::optional<MemberPredictionCache> grid_cache_;
  std::map<CombineMethod, std::pair<std::uint64_t, DecisionSurface>> surfaces_;
  std::vector<double> row_;
  std::optional<MemberPredictionCache> row_cache_;
  std::pair<std::uint64_t, std::vector<RowId>> disagreement_rows_;
  PairwiseDiversity pairwise_diversity_;
};

}  // namespace coppice
