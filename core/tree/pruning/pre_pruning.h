// Pre-pruning tests, which can reject a split before it is applied.
#pragma once

#include "tree/criteria.h"
#include "tree/partition.h"

namespace coppice {

// Pearson's test of whether branch and class are independent.
struct ChiSquareTest {
  double statistic = 0;
  std::uint32_t degrees_of_freedom = 0;
  double p = 1;
};

// Errors are misclassification counts, or sums of squared errors for regression. Each row is weighted by the
// fraction of it that reaches the node.
struct ValidationTest {
  double row_count = 0;
  double errors_as_leaf = 0;
  double errors_as_split = 0;

  [[nodiscard]] double get_correct_as_leaf() const { return row_count - errors_as_leaf; }
  [[nodiscard]] double get_correct_as_split() const { return row_count - errors_as_split; }
  [[nodiscard]] bool is_split_better() const { return is_definitely_less(errors_as_split, errors_as_leaf); }
};

ChiSquareTest run_chi_square_test(const TreeFitInput& input, std::span<const NodeSample> samples,
                                  const Split& split, double rows_per_weight);

ValidationTest run_validation_test(const TreeFitInput& input, const CriterionEvaluator& evaluator,
                                   const NodeRows& rows, const NodeStats& node, const Split& split);

}  // namespace coppice
