// Finds one feature's best split in one node.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tree/criteria.h"
#include "tree/kernels/histogram_builder.h"
#include "tree/kernels/rank_sorter.h"
#include "tree/kernels/split_accumulators.h"
#include "tree/kernels/split_scan.h"
#include "tree/partition.h"
#include "tree/split_decision.h"

namespace coppice {

class FeatureSplitter {
 public:
  FeatureSplitter(const TreeFitInput& input, const CriterionEvaluator& evaluator);

  // `rows` and `node` must remain valid and unchanged during calls to find_best_split().
  void set_node(const NodeRows& rows, const NodeStats& node);
  // Until the next set_node(), find_best_split() may return nullopt for a feature whose best gain does not
  // exceed `gain`. Results for other features are unchanged.
  void set_gain_lower_bound(double gain);

  // Returns nullopt if `feature` is not usable in this node. `curve` receives every evaluated threshold.
  std::optional<SplitCandidate> find_best_split(std::uint32_t feature, Random& random,
                                                std::vector<ThresholdGain>* curve = nullptr);
  // Evaluates a user-specified split, which overrides min_leaf and the missing-value restrictions. Without
  // `threshold`, returns the feature's best split.
  std::optional<SplitCandidate> evaluate_forced_split(std::uint32_t feature, std::optional<double> threshold,
                                                      Random& random);

 private:
  // A split position and the feature values on either side of it.
  struct SplitInterval {
    SplitPoint point;
    double lower_value = 0;
    double upper_value = 0;
  };
  struct CategoryStats {
    std::uint32_t code = 0;
    SampleStats stats;
    std::size_t first_key = 0, end_key = 0;  // index range in `sorted_.keys`
    std::uint32_t rank = 0;                  // position in the scan order
  };

  // feature_splitter.cpp: numeric features, and scans over sorted codes
  void set_feature(std::uint32_t feature);
  std::optional<SplitCandidate> search_feature(Random& random, std::vector<ThresholdGain>* curve);
  std::optional<SplitCandidate> find_best_threshold(std::vector<ThresholdGain>* curve);
  std::optional<SplitCandidate> sample_random_threshold(Random& random);
  std::optional<SplitCandidate> evaluate_threshold(double threshold);
  double impute_median();
  [[nodiscard]] bool has_missing_rows() const { return sorted_.known_count < sorted_.keys.size(); }
  SplitPoint find_best_point();
  SplitPoint scan_with_missing_on(int branch);
  SplitPoint scan_random_split(Random& random);
  [[nodiscard]] SplitPoint select_missing_side(const SplitPoint& left, const SplitPoint& right) const;
  [[nodiscard]] int get_default_branch(double left_weight) const;
  SplitPoint scan_keys(std::span<const SampleKey> keys);
  SortedSamples sort_samples();
  void compute_usable_stats();
  [[nodiscard]] SplitCandidate make_threshold_candidate(const SplitPoint& point, double threshold) const;
  [[nodiscard]] SplitCandidate make_candidate(Split split, double weighted_gain,
                                              std::span<const double> branch_weights) const;

  // split_fast_paths.cpp: no missing values. A fast path returns nullopt if it does not apply.
  std::optional<SplitInterval> find_split_fast_path();
  [[nodiscard]] SplitInterval make_interval(const SplitPoint& point) const;
  [[nodiscard]] PresortedView make_presorted_view(const std::uint32_t* indices) const;
  std::optional<SplitPoint> evaluate_threshold_fast_path(double threshold);
  [[nodiscard]] ClassHistogramAccumulator make_class_histogram_accumulator();

  // categorical_splits.cpp: categorical features
  std::optional<SplitCandidate> find_categorical_split(Random& random);
  std::optional<std::uint32_t> impute_most_common();
  void compute_category_stats();
  std::optional<SplitCandidate> evaluate_multiway_split();
  [[nodiscard]] double compute_multiway_linear_gain() const;
  std::optional<SplitCandidate> find_ordered_subset_split(Random& random);
  void sort_categories_by_mean(std::span<std::uint32_t> order);
  std::optional<SplitCandidate> find_enumerated_subset_split();
  [[nodiscard]] std::optional<double> score_against_remainder(const SampleStats& left, double total_mass);
  template <class GoesLeft>
  SplitCandidate make_subset_candidate(const SplitPoint& point, GoesLeft goes_left) const;

  const TreeFitInput* input_;
  const CriterionEvaluator* evaluator_;
  RankSorter sorter_;

  HistogramBuilder histogram_builder_;
  bool uses_weight_sums_;                     // whether WeightSumAccumulator applies
  std::vector<const RankedColumn*> columns_;  // per feature, cached on first use

  // State for the current node.
  const NodeRows* rows_ = nullptr;
  std::span<const NodeSample> samples_;
  const NodeStats* node_ = nullptr;
  ScanOptions scan_options_;
  bool is_below_min_weight_ = false;  // too little weight for two children of min_child_weight
  WeightSumAccumulator node_accumulator_;
  bool uses_class_histogram_ = false;
  std::vector<double> class_sums_;  // for ClassHistogramAccumulator: the node's sums, then the left child's
  double node_proxy_score_ = 0;

  // State for the current feature.
  std::uint32_t feature_ = 0;
  const RankedColumn* column_ = nullptr;
  SortedSamples sorted_;
  const SampleStats* usable_stats_ = nullptr;  // over all rows, or only those with a known value
  std::vector<double> values_;                 // per sample for a random threshold, or per category
  std::vector<CategoryStats> categories_;      // the first `category_count_` are in use
  std::size_t category_count_ = 0;
  std::vector<std::uint32_t> category_order_;
  std::vector<SampleKey> key_buffer_;

  SampleStats known_stats_, left_stats_, right_stats_;
  std::vector<double> n_log_n_;
  std::vector<std::uint32_t> class_counts_;
};

}  // namespace coppice
