// The result of evaluating a node: its candidate splits, the selected one, or the reason for stopping.
#pragma once

#include <optional>
#include <vector>

#include "tree/criteria.h"
#include "tree/pruning/pre_pruning.h"
#include "tree/split.h"

namespace coppice {

struct SplitCandidate {
  Split split;
  double gain = 0;
  double split_information = 0;  // under gain ratio only
  // J48 only. `gain` already has `threshold_penalty` subtracted: log₂(`threshold_count`) ÷ the node's weight.
  double threshold_penalty = 0;
  std::uint32_t threshold_count = 0;
  bool is_dropped = false;           // a numeric feature whose corrected gain is not positive
  bool has_many_categories = false;  // if so, it competes but is excluded from the mean gain

  [[nodiscard]] double get_uncorrected_gain() const { return gain + threshold_penalty; }
  [[nodiscard]] bool is_in_mean_gain() const { return !is_dropped && !has_many_categories; }
  [[nodiscard]] double get_gain_ratio() const { return split_information > 0 ? gain / split_information : 0; }
};

struct ThresholdGain {
  double threshold;
  double gain;
  double gain_ratio = 0;  // under that criterion only
};

enum class StopReason : std::uint8_t {
  None,
  Empty,
  Pure,
  PurityThreshold,
  MaxDepth,
  MinSplit,
  LessThanOneRow,
  AlmostPure,
  NoUsableFeature,
  MinGain,
  Gamma,
  ChiSquare,
  Validation,
  ForcedLeaf,
  // J48 only.
  MinNodeWeight,
  MinBranchWeight,
  NoPositiveGain,
  NoMeanGain,
  Redistributed,
  // Set only by NodeExplanation.
  KnownRowsPure,
  MinLeaf,
  MinChildWeight,
  MaxLeaves,
  Pruned,
};

struct SplitDecision {
  NodeStats node;
  StopReason stop_reason = StopReason::None;
  std::vector<std::uint32_t> sampled_features;  // in evaluation order, which breaks ties
  std::vector<SplitCandidate> candidates;       // one per usable feature
  std::size_t best_index = 0;
  double mean_gain = 0;

  // If a ForcedSplit applies, `overridden_stop_reason` is the `stop_reason` without it.
  std::optional<SplitCandidate> forced_candidate;
  StopReason overridden_stop_reason = StopReason::None;
  // Pre-pruning results for get_applied_candidate(), if the tests were run.
  std::optional<ChiSquareTest> chi_square;
  std::optional<ValidationTest> validation;

  // Subtree raising has changed the node. No feature is searched: `candidates` has only its split, if any.
  bool is_redistributed = false;

  // Clears the search results and keeps their capacity.
  void reset() {
    sampled_features.clear();
    candidates.clear();
    forced_candidate.reset();
    overridden_stop_reason = StopReason::None;
    chi_square.reset();
    validation.reset();
    is_redistributed = false;
  }
  // Requires nonempty `candidates`, which a node with a forced split may lack.
  [[nodiscard]] const SplitCandidate& get_best_candidate() const { return candidates[best_index]; }
  [[nodiscard]] const SplitCandidate& get_applied_candidate() const {
    return forced_candidate ? *forced_candidate : get_best_candidate();
  }
};

}  // namespace coppice
