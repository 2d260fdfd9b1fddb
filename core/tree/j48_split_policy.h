// The splitting rules of C4.5 release 8, as docs/algorithms.md defines them under J48. There W is a node's
// weight in rows, M is min_leaf and K is the number of classes.
#pragma once

#include "tree/kernels/j48_threshold_scan.h"
#include "tree/kernels/rank_sorter.h"
#include "tree/split_policy.h"

namespace coppice {

// The margin of every comparison between weights, gains or error estimates.
inline constexpr double kJ48Tolerance = 1e-6;
// A candidate competes if its gain is at most this far below the mean.
inline constexpr double kJ48MeanGainMargin = 1e-3;

// m: the weight, in rows, that each side of a threshold needs.
double compute_j48_min_side_weight(const TreeFitInput& input, double known_weight);

// Returns the gain and split information of `split` on `samples`, without a threshold penalty.
SplitCandidate evaluate_fixed_split(const TreeFitInput& input, const CriterionEvaluator& evaluator,
                                    std::span<const NodeSample> samples, Split split);

class J48SplitPolicy final : public SplitPolicy {
 public:
  J48SplitPolicy(const TreeFitInput& input, const CriterionEvaluator& evaluator);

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
  enum class SizeLimits : std::uint8_t { Apply, Ignore };

  void set_node(const NodeRows& rows, const NodeStats& node);
  void set_feature(std::uint32_t feature);
  // These search the current feature, and return nullopt if it has no split within `limits`.
  std::optional<SplitCandidate> find_best_split(SizeLimits limits);
  std::optional<SplitCandidate> find_categorical_split(SizeLimits limits);
  std::optional<SplitCandidate> find_threshold_split(SizeLimits limits);
  J48ScanResult scan_thresholds(SizeLimits limits, std::vector<SplitPoint>* all_points = nullptr);
  [[nodiscard]] double select_threshold(const SplitPoint& point) const;
  [[nodiscard]] double compute_split_information(const SplitPoint& point) const;
  [[nodiscard]] double compute_threshold_penalty(std::uint32_t threshold_count) const;
  [[nodiscard]] double compute_gain(double weighted_gain) const;
  [[nodiscard]] double compute_information(double branch_weight) const;

  const TreeFitInput* input_;
  const CriterionEvaluator* evaluator_;
  double rows_per_weight_;
  std::vector<bool> has_many_categories_;  // per feature; all false if every feature has many
  RankSorter sorter_;

  // State for the current node.
  const NodeRows* rows_ = nullptr;
  const NodeStats* node_ = nullptr;
  bool has_separable_feature_ = false;  // some feature has two distinguishable values

  // State for the current feature.
  std::uint32_t feature_ = 0;
  const RankedColumn* column_ = nullptr;
  SortedKeyView known_rows_{};
  SampleStats known_stats_;

  SampleStats left_stats_, right_stats_;
  std::vector<double> n_log_n_;
  std::vector<std::uint32_t> class_counts_;
};

}  // namespace coppice
