// The Compare screen's view model. Evaluations are cached, so pinning a model trains only that model, and
// another metric trains nothing.
#pragma once

#include "document/loaded_data.h"
#include "runtime/pending_job.h"

namespace coppice {

// Each learning curve point is the mean over this many shuffles.
inline constexpr std::uint32_t kLearningCurveRepeats = 5;

// Returns the learning curve's training set sizes, ascending.
std::vector<std::uint32_t> list_learning_sizes(const ComparisonConfig& config, const Dataset& data);
// Without test rows, the learning curve reserves 20% of the training rows for scoring.
std::uint32_t get_max_learning_size(const Dataset& data);

class CompareViewModel {
 public:
  // The fields that `mode` does not use are unset.
  struct EvaluationKey {
    CompareMode mode = CompareMode::Scores;
    DataVariant variant;
    std::vector<ModelSpec> models;
    FoldPlan folds;
    std::vector<std::uint32_t> sizes;  // of the learning curve, or of each resample
    std::optional<PlotAxes> axes;

    bool operator==(const EvaluationKey&) const = default;
  };

  class Evaluation final : public PendingJob {
   public:
    Evaluation(std::shared_ptr<const PreparedData> evaluated_data, EvaluationKey evaluation_key,
               const ComparisonPlan& plan, double cost)
        : PendingJob(cost),
          key(std::move(evaluation_key)),
          data(std::move(evaluated_data)),
          run(*data, plan) {}
    Job& get_job() override { return run; }

    EvaluationKey key;
    std::shared_ptr<const PreparedData> data;  // a grid search releases it once the run has finished
    ComparisonRun run;
    // These two are computed once the run has finished.
    DecisionSurface overlay;  // the bootstrap fits' boundaries
    std::optional<RankingCurve> ranking_curve;
  };

  CompareViewModel(const LoadedData& data, const Document& document)
      : loaded_data_(&data), data_(data.prepared), document_(&document) {}

  // Activates the evaluations of the document's mode: one per pinned model, plus the baseline for Scores; or
  // one per variant of a grid search's data, each once the previous one has finished.
  Status refresh(const PlotAxes& axes);
  [[nodiscard]] const std::vector<std::shared_ptr<Evaluation>>& get_evaluations() const {
    return active_evaluations_;
  }
  // Returns the first unfinished evaluation, or null.
  [[nodiscard]] PendingJob* get_active_job() const;

  // By default, the Scores mode shows the accuracy and the others the error rate.
  [[nodiscard]] Metric get_metric() const;
  [[nodiscard]] FoldPlan get_folds() const;
  [[nodiscard]] ModelScores get_model_scores(std::size_t index) const {
    return {&active_evaluations_[index]->run, 0};
  }
  // The configured axes that affect the searched model, with the values that are valid for the data.
  [[nodiscard]] const std::vector<ParamGridAxis>& get_grid_axes() const { return grid_axes_; }
  [[nodiscard]] const ParamGrid& get_grid() const { return grid_; }
  // Returns null until the evaluation of `point` has started.
  [[nodiscard]] const ComparisonRun* find_grid_run(const ParamGrid::Point& point) const {
    return point.variant_index < active_evaluations_.size() ? &active_evaluations_[point.variant_index]->run
                                                            : nullptr;
  }
  [[nodiscard]] const std::shared_ptr<const FeatureSlice>& get_slice() const { return slice_; }
  [[nodiscard]] const PreparedData& get_data() const { return *data_; }

 private:
  Status refresh_grid_search();
  Status activate_evaluation(EvaluationKey key);

  const LoadedData* loaded_data_;
  std::shared_ptr<const PreparedData> data_;
  const Document* document_;
  std::vector<std::shared_ptr<Evaluation>> cached_evaluations_;
  std::vector<std::shared_ptr<Evaluation>> active_evaluations_;
  std::optional<ComparisonConfig> grid_config_;  // set while `active_evaluations_` are its grid search
  std::vector<ParamGridAxis> grid_axes_;
  ParamGrid grid_;
  std::shared_ptr<const FeatureSlice> slice_;
};

}  // namespace coppice
