// A Job that trains an ensemble, locally or on workers. Task i trains member i.
#pragma once

#include <map>

#include "ensemble/ensemble_builder.h"
#include "experiment/job.h"

namespace coppice {

class EnsembleRun final : public Job {
 public:
  explicit EnsembleRun(FitRequest request) : builder_(std::move(request)) {}

  bool run_locally(const Deadline& deadline) override { return builder_.train_members(deadline); }
  [[nodiscard]] std::string serialize() const override;
  void merge_result(std::string_view serialized_results) override;
  [[nodiscard]] std::size_t get_task_count() const override {
    return get_trainer().get_params().estimator_count;
  }
  [[nodiscard]] std::size_t get_completed_count() const override { return builder_.get_round_count(); }
  [[nodiscard]] bool has_independent_tasks() const override {
    return get_trainer().has_independent_members();
  }
  [[nodiscard]] bool is_finished() const override { return builder_.is_finished(); }
  [[nodiscard]] const Status& get_status() const override { return builder_.get_status(); }

  // Fits the combiner if the method is dynamic selection or stacking. Call once training has finished.
  Status fit_combiner() { return builder_.fit_combiner(); }

  [[nodiscard]] const Trainer& get_trainer() const { return builder_.get_trainer(); }
  [[nodiscard]] std::span<const double> get_validation_losses() const {
    return builder_.get_validation_losses();
  }
  [[nodiscard]] const Ensemble& get_ensemble() const { return builder_.get_ensemble(); }

 private:
  EnsembleBuilder builder_;
  std::map<std::size_t, Result<RoundResult>> pending_results_;
};

// Runs the tasks of an EnsembleRun on a worker.
class EnsembleExecutor final : public JobExecutor {
 public:
  explicit EnsembleExecutor(std::string_view serialized_job);

  // Boosting rounds are sequential, so this first replays the rounds before `first_index` that its state
  // lacks.
  std::string run_tasks(std::size_t first_index, std::size_t count) override;

 private:
  std::unique_ptr<PreparedData> data_;
  std::unique_ptr<Trainer> trainer_;
  BoostingState state_;
  std::size_t next_round_index_ = 0;
};

}  // namespace coppice
