// Caches an ensemble's staged results under one combine method: scores by ensemble size, and the decision
// surface and predictions at the displayed step. All are computed lazily within a FrameBudget.
#pragma once

#include "ensemble/learned_combiner.h"
#include "evaluation/staged.h"
#include "figures/scatter.h"
#include "runtime/frame_budget.h"

namespace coppice {

// A model's results on the rows of one DataSplit. Both are empty until they have been computed.
struct SplitPredictions {
  std::span<const double> outputs;
  std::span<const double> predictions;
};
using PredictSplit = std::function<SplitPredictions(DataSplit)>;

// Returns the grid cells per side of a decision surface, which decreases with `output_count`.
std::size_t compute_surface_resolution(std::size_t output_count);

class StagedPredictionCache {
 public:
  // `data`, `members` and `bagging` must outlive this object. `bagging` is null for boosting; `selector` is
  // null unless the method is dynamic selection.
  StagedPredictionCache(const Dataset& data, const std::vector<Member>& members, Combiner combiner,
                        const Bagging* bagging, std::shared_ptr<const LearnedCombiner> selector);

  [[nodiscard]] const Combiner& get_combiner() const { return combiner_; }
  [[nodiscard]] PredictionColormap make_colormap() const;

  // Returns null if `data_split` has no rows.
  const StagedScores* compute_scores(DataSplit data_split, FrameBudget& budget);
  // Returns an empty Score until stage `member_count` has been computed.
  Score compute_score(DataSplit data_split, std::size_t member_count, FrameBudget& budget);

  // These return stage `member_count`, or the last computed stage if `budget` is exhausted.
  const DecisionSurface* compute_surface(const std::shared_ptr<const FeatureSlice>& slice,
                                         std::size_t member_count, FrameBudget& budget);
  struct StagePrediction {
    std::optional<std::size_t> member_count;
    std::span<const double> outputs;
    std::vector<double> predictions;
  };
  const StagePrediction& predict_split(DataSplit data_split, std::size_t member_count, FrameBudget& budget);

  // Returns the combined outputs of `member_indices` for `row`.
  [[nodiscard]] std::vector<double> predict_row(std::span<const std::uint32_t> member_indices,
                                                std::span<const double> row) const;
  // Under dynamic selection, the nearest training rows of `inputs`. Call extend() to find them.
  [[nodiscard]] std::optional<NeighborCache> make_neighbor_cache(const PredictionInput& inputs) const;

 private:
  [[nodiscard]] StagedPredictionInput make_staged_input(const PredictionInput& inputs,
                                                        const Bagging* out_of_bag = nullptr) const;
  [[nodiscard]] const DataMatrix& get_rows(DataSplit data_split) const {
    return get_split_rows(*data_, data_split);
  }

  const Dataset* data_;
  const std::vector<Member>* members_;
  Combiner combiner_;
  const Bagging* bagging_;
  std::shared_ptr<const LearnedCombiner> selector_;
  Colormap ramp_;

  std::array<std::optional<StagedScores>, kDataSplitCount> scores_;
  std::array<std::optional<StagedPredictions>, kDataSplitCount> predictions_;
  std::array<StagePrediction, kDataSplitCount> stage_predictions_;
  std::optional<SliceGrid> grid_;
  std::optional<StagedPredictions> grid_predictions_;
  std::optional<std::size_t> surface_member_count_;
  DecisionSurface surface_;
};

}  // namespace coppice
