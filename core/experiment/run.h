// Runs one experiment for the CLI: prepares the data and fits the model.
#pragma once

#include "experiment/ensemble_run.h"
#include "tree/pruning/pruning.h"

namespace coppice {

// Resolves the model of `experiment`, and validates its vote.
Result<std::shared_ptr<const ModelParams>> resolve_experiment_params(const Experiment& experiment,
                                                                     const Schema& schema);

class Run {
 public:
  // Fits a single model synchronously. For an ensemble, the caller trains it through get_ensemble_run().
  static Result<std::unique_ptr<Run>> start(const Experiment& experiment, const InputTables& tables);

  // Null for a single model.
  [[nodiscard]] EnsembleRun* get_ensemble_run() { return ensemble_run_ ? &*ensemble_run_ : nullptr; }
  [[nodiscard]] const EnsembleRun* get_ensemble_run() const {
    return ensemble_run_ ? &*ensemble_run_ : nullptr;
  }
  [[nodiscard]] Algorithm get_algorithm() const { return get_descriptor(get_model_type()).algorithm; }
  [[nodiscard]] bool is_boosting() const {
    return get_descriptor(get_model_type()).family == ModelFamily::Boosting;
  }
  // Call once training has ended.
  Status finish();

  [[nodiscard]] const PreparedData& get_data() const { return *data_; }
  [[nodiscard]] const Model& get_model() const;
  [[nodiscard]] const FitTask& get_fit_task() const { return fit_task_; }
  // Null unless the model is one post-pruned tree, which then retains its pruned descendants.
  [[nodiscard]] const PruningResult* get_pruning() const { return pruning_ ? &*pruning_ : nullptr; }
  // Requires get_pruning().
  [[nodiscard]] const Tree& get_unpruned_tree() const { return unpruned_tree_; }
  [[nodiscard]] const ModelSpec& get_spec() const { return spec_; }
  [[nodiscard]] const std::optional<VoteSpec>& get_vote() const { return vote_; }
  [[nodiscard]] ModelType get_model_type() const { return spec_.type; }
  [[nodiscard]] double get_fit_milliseconds() const { return fit_milliseconds_; }
  [[nodiscard]] std::vector<LocalizedText> collect_notices() const;

 private:
  Status fit_single_tree(const TreeFitInput& fit_input);

  Stopwatch stopwatch_;
  ModelSpec spec_;
  std::shared_ptr<const PreparedData> data_;
  FitTask fit_task_;
  std::shared_ptr<const Model> single_model_;
  std::optional<PruningResult> pruning_;
  Tree unpruned_tree_;
  std::optional<EnsembleRun> ensemble_run_;
  std::optional<VoteSpec> vote_;
  std::optional<Ensemble> voting_ensemble_;  // set by finish() if there is a vote
  double fit_milliseconds_ = 0;
};

}  // namespace coppice
