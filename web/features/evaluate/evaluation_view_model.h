// The Evaluate screen's view model: one finished model of any type, and its outputs. The cut-off is applied
// to those outputs, so changing it trains and predicts nothing.
#pragma once

#include "evaluation/partial_dependence.h"
#include "evaluation/shap.h"
#include "experiment/ensemble_run.h"
#include "features/common/staged_prediction_cache.h"
#include "runtime/pending_job.h"

namespace coppice {

// The model on the rows of one DataSplit.
struct SplitEvaluation {
  std::vector<double> outputs;
  std::vector<double> predictions;
  std::optional<ConfusionMatrix> confusion;
  std::vector<RankingCurve> curves;  // of list_ranked_classes()
  Metrics metrics;
  Metrics baseline_metrics;

  [[nodiscard]] const RankingCurve& get_positive_curve(const Schema& schema) const {
    return curves[curves.size() > 1 ? schema.positive_class : 0];
  }
};

// The metrics on `rows` of always predicting the training rows' class shares or mean.
Metrics compute_baseline_metrics(const Dataset& data, const DataMatrix& rows);

class EvaluationViewModel final : public PendingJob {
 public:
  EvaluationViewModel(std::shared_ptr<const PreparedData> data,
                      const std::shared_ptr<const ModelParams>& params, Seed seed);
  EvaluationViewModel(const EvaluationViewModel&) = delete;
  EvaluationViewModel& operator=(const EvaluationViewModel&) = delete;

  Job& get_job() override { return run_; }
  [[nodiscard]] bool is_failure_shown_by_screen() const override { return true; }

  // Call once per frame. `cutoff` replaces any that the model has.
  Status refresh(std::optional<Cutoff> cutoff);
  // The functions below require is_trained().
  [[nodiscard]] bool is_trained() const { return model_ != nullptr; }
  [[nodiscard]] const PreparedData& get_data() const { return *data_; }
  [[nodiscard]] const Model& get_model() const { return *model_; }
  [[nodiscard]] const std::optional<Cutoff>& get_cutoff() const { return cutoff_; }
  [[nodiscard]] int select_class(std::span<const double> probabilities) const {
    return cutoff_ ? cutoff_->select_class(probabilities) : model_->select_class(probabilities);
  }

  // These return null until `budget` has allowed for their result. The first leaves out the curves, their
  // metrics and the baseline.
  const SplitEvaluation* predict_split(DataSplit data_split, FrameBudget& budget);
  const SplitEvaluation* evaluate_split(DataSplit data_split, FrameBudget& budget);
  const DecisionSurface* compute_surface(const std::shared_ptr<const FeatureSlice>& slice,
                                         FrameBudget& budget);
  const PartialDependence* compute_dependence(std::size_t feature, FrameBudget& budget);
  // Fails if the model has no SHAP values.
  Result<const ShapExplainer*> explain_row(std::span<const double> row, FrameBudget& budget);

 private:
  struct SplitState {
    SplitEvaluation evaluation;
    BatchLoop loop;
    bool has_metrics = false;
  };

  bool predict_in_batches(const PredictionInput& inputs, BatchLoop& loop, std::vector<double>& outputs,
                          FrameBudget& budget) const;
  void apply_cutoff(const DataMatrix& rows, SplitEvaluation& evaluation) const;

  std::shared_ptr<const PreparedData> data_;
  bool is_ensemble_;
  EnsembleRun run_;
  Status combiner_status_;
  const Model* model_ = nullptr;
  std::optional<Cutoff> cutoff_;

  std::array<SplitState, kDataSplitCount> splits_;
  std::optional<SliceGrid> grid_;
  BatchLoop grid_loop_;
  std::vector<double> grid_outputs_;
  std::optional<DecisionSurface> surface_;
  std::map<std::size_t, PartialDependence> dependences_;
  Result<ShapExplainer> explainer_;
  std::vector<double> explained_row_;
};

}  // namespace coppice
