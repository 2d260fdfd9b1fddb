// The loop that every ensemble algorithm shares: train members until there are enough or one stops training,
// then fit the combiner. It is resumable, so the page can spread it over frames.
#pragma once

#include "ensemble/early_stopping.h"
#include "ensemble/memory_forecast.h"
#include "ensemble/trainer.h"
#include "support/deadline.h"

namespace coppice {

class EnsembleBuilder {
 public:
  // `request` must specify an ensemble algorithm. The status is a failure if it cannot fit in memory.
  explicit EnsembleBuilder(FitRequest request);

  // Trains members until `deadline`, at least one per call, and returns is_finished().
  bool train_members(const Deadline& deadline);
  // Appends the next round. If it was trained elsewhere, train_members() must not be called afterwards.
  void append_round(Result<RoundResult> round);
  // Fits the LearnedCombiner if the method is dynamic selection or stacking. Call once is_finished().
  Status fit_combiner();

  [[nodiscard]] bool is_finished() const {
    return !status_ || ensemble_.early_stop || get_round_count() == trainer_->get_params().estimator_count;
  }
  // Includes the rounds that early stopping has not kept.
  [[nodiscard]] std::size_t get_round_count() const { return round_count_; }
  // Empty without early stopping.
  [[nodiscard]] std::span<const double> get_validation_losses() const {
    return monitor_ ? monitor_->get_losses() : std::span<const double>();
  }
  [[nodiscard]] const Status& get_status() const { return status_; }
  [[nodiscard]] const Trainer& get_trainer() const { return *trainer_; }
  [[nodiscard]] const Ensemble& get_ensemble() const { return ensemble_; }
  [[nodiscard]] Ensemble take_ensemble() { return std::move(ensemble_); }

 private:
  std::unique_ptr<Trainer> trainer_;
  Ensemble ensemble_;
  BoostingState state_;
  MemoryForecast memory_forecast_;
  Status status_;
  std::size_t round_count_ = 0;
  std::optional<ValidationMonitor> monitor_;
  // The rounds since the best one. They join the ensemble only if a later round is better.
  std::vector<Member> pending_members_;
};

// Runs an EnsembleBuilder to completion.
Result<std::shared_ptr<const Model>> fit_ensemble(const FitRequest& request);

}  // namespace coppice
