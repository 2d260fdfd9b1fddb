// The splitting rules of ID3, the textbooks' C4.5, CART, forests and boosters, which differ only in
// TreeParams.
#pragma once

#include "tree/feature_splitter.h"
#include "tree/split_policy.h"

namespace coppice {

class StandardSplitPolicy final : public SplitPolicy {
 public:
  // If `is_best_only`, candidates that cannot be selected may be omitted.
  StandardSplitPolicy(const TreeFitInput& input, const CriterionEvaluator& evaluator, bool is_best_only);

  [[nodiscard]] StopReason check_stopping_rules(const NodeRows& rows, const NodeStats& node) const override;
  bool find_candidates(const NodeRows& rows, SplitDecision& decision, const Deadline& deadline) override;
  [[nodiscard]] StopReason select_best_candidate(SplitDecision& decision) const override;
  [[nodiscard]] double compute_ranking_score(const SplitDecision& decision,
                                             const SplitCandidate& candidate) const override;
  std::optional<SplitCandidate> evaluate_forced_split(const NodeRows& rows, const NodeStats& node,
                                                      std::uint32_t feature,
                                                      std::optional<double> threshold) override;
  std::vector<ThresholdGain> compute_gain_curve(std::uint32_t feature) override;

 private:
  [[nodiscard]] StopReason check_fractional_rows(const NodeRows& rows, double mass) const;

  const TreeFitInput* input_;
  bool is_best_only_;
  std::size_t regressor_count_;
  FeatureSplitter feature_splitter_;
  std::vector<std::uint32_t> feature_pool_;
  std::vector<std::uint32_t> swap_indices_;  // the index in `feature_pool_` of each draw
  // The state of the current node's search.
  Random random_{0};
  double best_gain_ = -kInfinity;
};

}  // namespace coppice
