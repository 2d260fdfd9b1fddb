// The steps of NodeSplitter that differ between tree algorithms.
#pragma once

#include "support/deadline.h"
#include "tree/partition.h"
#include "tree/split_decision.h"

namespace coppice {

// The approximate nanoseconds to search one feature. A model tree updates a least-squares fit for each row.
inline double estimate_feature_cost(double row_count, double regressor_count = 0) {
  return row_count * (20 + regressor_count * regressor_count);
}

// `node` and `decision.node` are the statistics of `rows`.
class SplitPolicy {
 public:
  virtual ~SplitPolicy() = default;

  [[nodiscard]] virtual StopReason check_stopping_rules(const NodeRows& rows,
                                                        const NodeStats& node) const = 0;
  // Fills `decision.sampled_features` and `decision.candidates`. Returns false if `deadline` interrupted it
  // between two features; a call with the same `rows` and `decision` then resumes the search.
  virtual bool find_candidates(const NodeRows& rows, SplitDecision& decision, const Deadline& deadline) = 0;
  // Sets `decision.best_index`, and returns the reason for not applying that candidate, if any.
  [[nodiscard]] virtual StopReason select_best_candidate(SplitDecision& decision) const = 0;
  // The gain or gain ratio, or -infinity if `candidate` is excluded from the selection.
  [[nodiscard]] virtual double compute_ranking_score(const SplitDecision& decision,
                                                     const SplitCandidate& candidate) const = 0;

  // Evaluates a user-specified split, which overrides the size limits. Without `threshold`, returns the
  // feature's best split.
  virtual std::optional<SplitCandidate> evaluate_forced_split(const NodeRows& rows, const NodeStats& node,
                                                              std::uint32_t feature,
                                                              std::optional<double> threshold) = 0;
  // The gain at each threshold of a numeric `feature`, in the most recently searched node.
  virtual std::vector<ThresholdGain> compute_gain_curve(std::uint32_t feature) = 0;

 protected:
  // Call after work that took about `cost` nanoseconds. The clock is read only every kCostPerCheck, so small
  // searches are neither slowed nor interrupted.
  bool should_yield(double cost, const Deadline& deadline) {
    constexpr double kCostPerCheck = 2e6;
    unchecked_cost_ += cost;
    if (unchecked_cost_ < kCostPerCheck) return false;
    unchecked_cost_ = 0;
    return deadline.is_expired();
  }

 private:
  double unchecked_cost_ = 0;
};

}  // namespace coppice
