// Explains a node's split decision. Training stores no explanation: the node's rows are recomputed and
// evaluated by the same NodeSplitter, so the explanation always matches the model.
#pragma once

#include <functional>
#include <vector>

#include "tree/node_splitter.h"
#include "tree/tree.h"

namespace coppice {

struct RankedCandidate {
  SplitCandidate candidate;
  bool ties_best = false;  // also set for the best candidate if another ties with it
  bool is_below_mean_gain = false;
  // The children's weighted mean impurity, over the rows that the gain is measured on.
  double child_impurity = 0;
  double known_fraction = 1;  // those rows' fraction of the node's weight
};

// The terms of one candidate's gain formula.
struct GainBreakdown {
  NodeStats parent;  // the rows with a known value, or all rows if missing values go to one branch
  std::vector<NodeStats> branches;
  std::size_t missing_count = 0;  // rows whose value is missing
};

class NodeExplanation {
 public:
  // `input` must outlive the explanation. `tree` is the finished tree built from `input`, pruned or not.
  // If `is_deferred`, only get_samples() and estimate_cost() are valid until run_until() has returned true.
  NodeExplanation(const TreeFitInput& input, const Tree& tree, NodeId node, bool is_deferred = false);

  // Returns whether the explanation is complete by `deadline`. `tree` is the constructor's.
  bool run_until(const Tree& tree, const Deadline& deadline);
  // The approximate nanoseconds for the whole explanation.
  [[nodiscard]] double estimate_cost() const {
    return input_->sample.features.size() *
           estimate_feature_cost(rows_.samples.size(), splitter_.get_evaluator().get_regressors().size());
  }

  [[nodiscard]] std::span<const NodeSample> get_samples() const { return rows_.samples; }
  [[nodiscard]] std::uint32_t get_depth() const { return rows_.depth; }
  // Whether MissingRule::Fractional applies and some row in this node has a missing value.
  [[nodiscard]] bool has_missing_values() const;
  [[nodiscard]] const SplitDecision& get_decision() const { return decision_; }
  // Best first.
  [[nodiscard]] const std::vector<RankedCandidate>& get_ranking() const { return ranking_; }

  [[nodiscard]] GainBreakdown compute_gain_breakdown(const Split& split) const;
  [[nodiscard]] std::vector<ThresholdGain> compute_gain_curve(const SplitCandidate& candidate);
  // Returns the split that a ForcedSplit would make here, or nullopt if it would be ignored.
  [[nodiscard]] std::optional<SplitCandidate> evaluate_forced_split(
      std::uint32_t feature, std::optional<double> threshold = std::nullopt);
  // Whether `candidate` scores at least as high as the best candidate, within the tie tolerance.
  [[nodiscard]] bool is_tied_with_best(const SplitCandidate& candidate) const;

 private:
  void rank_candidates();
  void compute_child_impurity(RankedCandidate& ranked) const;
  [[nodiscard]] StopReason diagnose_no_usable_feature() const;

  const TreeFitInput* input_;
  NodeSplitter splitter_;
  NodeId node_;
  NodeRows rows_;
  bool is_searched_ = false;
  std::size_t measured_count_ = 0;  // the prefix of `ranking_` whose child impurity is set
  SplitDecision decision_;
  std::vector<RankedCandidate> ranking_;
};

// Traverses `tree` depth first, and passes each node's recomputed decision to `on_enter`.
void replay_tree(const TreeFitInput& input, const Tree& tree,
                 const std::function<void(NodeId, const SplitDecision&)>& on_enter,
                 const std::function<void(NodeId)>& on_leave);

}  // namespace coppice
