// Staged prediction: evaluates any prefix of an ensemble. The work is time-sliced by a Deadline, and members
// may be appended between calls.
#pragma once

#include <optional>

#include "ensemble/bagging.h"
#include "ensemble/dynamic_selection.h"
#include "evaluation/checkpointed_state.h"
#include "evaluation/scores.h"

namespace coppice {

// Inputs for staged prediction: `members` are evaluated on `inputs` and aggregated by `combiner`. The
// pointers are non-owning, and all referenced data must outlive the objects that use it.
struct StagedPredictionInput {
  const std::vector<Member>* members;
  Combiner combiner;
  PredictionInput inputs;
  // If set, `inputs` are the training rows, and each member predicts only its out-of-bag rows.
  const Bagging* oob_bagging = nullptr;
  std::optional<NeighborCache> neighbors;  // of the inputs, for dynamic selection
};

// For out-of-bag medians: element [member][row] is true if the row is in the member's sample.
using InBagMasks = std::vector<std::vector<bool>>;

// The outputs of the first k members.
class StagedPredictions {
 public:
  explicit StagedPredictions(StagedPredictionInput staged_input);
  StagedPredictions(const StagedPredictions&) = delete;
  StagedPredictions& operator=(const StagedPredictions&) = delete;

  // Returns true once get_outputs() is for `member_count` members. Until then it is unchanged.
  bool seek(std::size_t member_count, const Deadline& deadline);
  [[nodiscard]] const std::vector<double>& get_outputs() const { return outputs_; }
  // The member count of get_outputs(), or nullopt until the first seek() completes.
  [[nodiscard]] std::optional<std::size_t> get_member_count() const { return member_count_; }
  [[nodiscard]] const Combiner& get_combiner() const { return input_.combiner; }

 private:
  bool seek_medians(std::size_t member_count, const Deadline& deadline);

  StagedPredictionInput input_;
  CheckpointedState accumulators_;
  std::vector<double> scratch_;
  std::vector<double> outputs_;
  std::optional<std::size_t> member_count_;
  // A median has no accumulator, so it is recomputed in blocks of input batches.
  std::size_t median_member_count_ = 0;
  std::size_t median_batch_index_ = 0;
  InBagMasks in_bag_masks_;
};

// The score after each member.
class StagedScores {
 public:
  StagedScores(StagedPredictionInput staged_input, const Schema& schema, std::span<const double> targets);

  // Returns true once every current member has a score.
  bool extend(const Deadline& deadline);
  // Element k is the score of the first k members.
  [[nodiscard]] const std::vector<Score>& get_scores() const { return scores_; }
  [[nodiscard]] std::vector<double> get_errors() const;
  // Gradient-boosted classifiers only: the mean log loss in nats, indexed like get_scores().
  [[nodiscard]] const std::vector<double>& get_log_losses() const { return log_losses_; }

 private:
  void append_score();
  bool extend_medians(const Deadline& deadline);

  StagedPredictionInput input_;
  const Schema* schema_;
  std::span<const double> targets_;
  std::vector<double> accumulators_;
  std::vector<double> scratch_;
  std::vector<Score> scores_;
  std::vector<double> log_losses_;
  std::vector<Score> partial_scores_;  // median methods: over the first scored_row_count_ rows
  std::size_t scored_row_count_ = 0;
  InBagMasks in_bag_masks_;
};

}  // namespace coppice
