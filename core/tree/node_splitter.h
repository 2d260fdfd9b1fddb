// Evaluates one node: applies the stopping rules, searches the features and selects the best split.
#pragma once

#include <map>
#include <memory>

#include "tree/split_policy.h"
#include "tree/tree.h"

namespace coppice {

class NodeSplitter {
 public:
  // BestOnly is faster and sufficient for training. It may omit other candidates; the decision is otherwise
  // the same.
  enum class SearchMode : std::uint8_t { AllCandidates, BestOnly };

  explicit NodeSplitter(const TreeFitInput& input, SearchMode mode = SearchMode::AllCandidates);
  NodeSplitter(const NodeSplitter&) = delete;
  NodeSplitter& operator=(const NodeSplitter&) = delete;

  // Valid until the next call.
  SplitDecision& evaluate_node(const NodeRows& rows);
  // Like evaluate_node(), for a `node` of a fitted `tree`, in which subtrees may have been raised.
  SplitDecision& evaluate_fitted_node(const NodeRows& rows, const Tree& tree, NodeId node);
  // Like evaluate_node(), but returns null if `deadline` interrupts the search. The next call must then pass
  // the same `rows`, and resumes it.
  SplitDecision* evaluate_node_until(const NodeRows& rows, const Deadline& deadline);
  // The fraction of the features that an interrupted search has covered.
  [[nodiscard]] double get_searched_fraction() const {
    return static_cast<double>(decision_.sampled_features.size()) /
           std::max<std::size_t>(input_->sample.features.size(), 1);
  }

  // These apply to the most recently evaluated node; see SplitPolicy.
  std::vector<ThresholdGain> compute_gain_curve(std::uint32_t feature) {
    return policy_->compute_gain_curve(feature);
  }
  std::optional<SplitCandidate> evaluate_forced_split(const NodeRows& rows, std::uint32_t feature,
                                                      std::optional<double> threshold);
  [[nodiscard]] double compute_ranking_score(const SplitCandidate& candidate) const {
    return policy_->compute_ranking_score(decision_, candidate);
  }

  [[nodiscard]] const CriterionEvaluator& get_evaluator() const { return evaluator_; }

 private:
  [[nodiscard]] StopReason run_pre_pruning_tests(const NodeRows& rows, const Split& split);
  void apply_forced_split(const ForcedSplit& forced, const NodeRows& rows);

  const TreeFitInput* input_;
  CriterionEvaluator evaluator_;
  std::unique_ptr<SplitPolicy> policy_;
  SplitDecision decision_;
  bool is_interrupted_ = false;
  double rows_per_weight_;
  std::map<Seed, ForcedSplit> forced_splits_;  // keyed by node seed, which identifies the path
};

}  // namespace coppice
