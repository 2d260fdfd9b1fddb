// A brute-force reference implementation of docs/algorithms.md: each split is evaluated by partitioning the
// rows and recomputing every statistic.
#pragma once

#include <optional>
#include <vector>

#include "tree/split.h"
#include "tree/tree_params.h"

namespace coppice {

class Oracle {
 public:
  struct WeightedRow {
    std::uint32_t row;
    double fraction;  // below 1 after a split on a missing value
  };
  using WeightedRows = std::vector<WeightedRow>;

  struct ScoredSplit {
    Split split;
    double gain = 0;
    double gain_ratio = 0;
  };

  explicit Oracle(const TreeFitInput& input) : input_(&input) {}

  [[nodiscard]] WeightedRows make_root_rows() const;
  [[nodiscard]] std::vector<WeightedRows> partition_rows(const WeightedRows& rows, const Split& split) const;

  [[nodiscard]] double compute_weight(const WeightedRows& rows) const;
  [[nodiscard]] double compute_impurity(const WeightedRows& rows) const;
  [[nodiscard]] std::vector<double> compute_value(const WeightedRows& rows) const;
  // Gains that differ by at most this are tied.
  [[nodiscard]] double compute_tolerance(const WeightedRows& rows) const;
  [[nodiscard]] bool should_stop_before_search(const WeightedRows& rows, std::size_t depth) const;

  // Returns nullopt if `split` is not usable.
  [[nodiscard]] std::optional<ScoredSplit> evaluate_split(const WeightedRows& rows, const Split& split) const;
  [[nodiscard]] std::optional<ScoredSplit> find_best_split(const WeightedRows& rows,
                                                           std::uint32_t feature) const;
  // When categories are sorted by mean, the order of equal means is unspecified. find_best_split() then tries
  // only the positions common to all such orders, so its gain is a lower bound.
  [[nodiscard]] bool is_best_gain_lower_bound(const WeightedRows& rows, std::uint32_t feature) const;
  // Whether some split of `feature` would be allowed if min_leaf were 0.
  [[nodiscard]] bool is_usable(const WeightedRows& rows, std::uint32_t feature) const;
  [[nodiscard]] bool has_missing(const WeightedRows& rows, std::uint32_t feature) const;
  // Whether min_leaf can rule out a split whose branches each have a row.
  [[nodiscard]] bool is_limited_by_min_leaf(const WeightedRows& rows) const;
  // Under best_side, the branch for missing values if `rows` has none.
  [[nodiscard]] int get_default_branch(const WeightedRows& rows, const Split& split) const;
  // The most common category or the median.
  [[nodiscard]] double compute_imputed_value(const WeightedRows& rows, std::uint32_t feature) const;
  // The distinct known values, ascending.
  [[nodiscard]] std::vector<double> get_distinct_values(const WeightedRows& rows,
                                                        std::uint32_t feature) const;

 private:
  [[nodiscard]] const TreeParams& get_params() const { return input_->params; }
  [[nodiscard]] bool is_second_order() const { return get_params().criterion == Criterion::SecondOrder; }
  [[nodiscard]] double get_feature_value(const WeightedRow& weighted_row, std::uint32_t feature) const;
  [[nodiscard]] double compute_weight(const WeightedRow& weighted_row) const;
  [[nodiscard]] double compute_weighted_sum(const WeightedRows& rows,
                                            const std::vector<double>& per_row) const;
  [[nodiscard]] double compute_mass(const WeightedRows& rows) const;
  [[nodiscard]] bool reaches_mass(const WeightedRows& rows, double limit) const;
  [[nodiscard]] bool has_one_target(const WeightedRows& rows) const;
  [[nodiscard]] bool is_almost_pure(const WeightedRows& rows) const;
  [[nodiscard]] WeightedRows select_rows_with_value(const WeightedRows& rows, std::uint32_t feature,
                                                    double feature_value) const;
  [[nodiscard]] std::vector<Split> enumerate_threshold_splits(const WeightedRows& rows,
                                                              std::uint32_t feature) const;
  [[nodiscard]] std::vector<Split> enumerate_categorical_splits(const WeightedRows& rows,
                                                                std::uint32_t feature) const;

  const TreeFitInput* input_;
};

}  // namespace coppice
