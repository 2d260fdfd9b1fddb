// Any model, trained and shown at the playhead: a tree by split, a bagged or boosted ensemble by member, and
// every other model only finished.
#pragma once

#include "features/common/plot_figure.h"
#include "features/common/screen_model.h"
#include "features/ensemble/ensemble_view_model.h"
#include "features/evaluate/evaluation_view_model.h"

namespace coppice {

class ModelPlayer {
 public:
  // `context` must outlive this object.
  explicit ModelPlayer(const ScreenContext& context) : context_(&context) {}

  // Call once per frame. The functions below require that it has succeeded.
  Status refresh(const ModelSpec& requested_spec);
  // Returns null once the model is trained, or if it trains without a job.
  [[nodiscard]] PendingJob* get_unfinished_job() const;
  [[nodiscard]] bool is_finished() const;
  [[nodiscard]] std::size_t get_step_count() const;
  [[nodiscard]] std::size_t get_step() const {
    return context_->document.get_playhead().get_clamped_step(get_step_count());
  }
  // Returns null unless the model is a bagged or boosted ensemble.
  [[nodiscard]] EnsembleViewModel* get_ensemble() const { return ensemble_.get(); }

  // On Dataset::get_scored_rows(); kMissing until it has been computed.
  [[nodiscard]] double compute_error() const;
  // Such as "Test accuracy 94.6%".
  [[nodiscard]] LocalizedText format_score() const;
  // Says what the sizes of the points mean, or how large the tree is.
  [[nodiscard]] LocalizedText describe_step() const;
  // If `shows_weights`, a point's size is its draw count or weight in the latest round.
  [[nodiscard]] PlotOptions make_plot(bool shows_weights) const;

  // Whether the plot draws the boundaries or curves of members.
  [[nodiscard]] bool draws_members() const;

 private:
  [[nodiscard]] const RoundDetail* compute_latest_round() const;

  const ScreenContext* context_;
  std::optional<ModelSpec> spec_;
  // Exactly one of these is set.
  std::unique_ptr<TreeViewModel> tree_;
  std::unique_ptr<EnsembleViewModel> ensemble_;
  std::unique_ptr<EvaluationViewModel> other_;
};

// Says what the faint lines are; empty if no plot has any.
LocalizedText describe_lines(std::span<const ModelPlayer> players);
PendingJob* find_unfinished_job(std::span<const ModelPlayer> players);
// One step bar for all of `players`. A model with fewer steps stays at its last.
StepBarProps make_shared_steps(std::span<const ModelPlayer> players, const LocalizedText& narration);

}  // namespace coppice
