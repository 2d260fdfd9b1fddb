// The validation rows that reach a node, and the loss of a prediction.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "data/dataset.h"
#include "support/statistics.h"
#include "tree/split.h"

namespace coppice {

// 0-1 loss for classification, or squared error for regression.
inline double compute_loss(bool has_classes, std::span<const double> prediction, double target) {
  if (has_classes) return static_cast<double>(argmax(prediction)) == target ? 0 : 1;
  return (prediction[0] - target) * (prediction[0] - target);
}

// Whether `a` is less than `b` by more than rounding error.
inline bool is_definitely_less(double a, double b) { return a < b - kTieTolerance * std::abs(b); }

// As in NodeRows, a child shares its parent's array unless some rows are copied to several branches.
class NodeValidationRows {
 public:
  struct WeightedRow {
    double fraction = 1;
    std::uint32_t row = 0;
    int branch = kNoBranch;  // set by the latest partition_rows()
  };
  class Partition;

  NodeValidationRows() = default;
  // All the rows that have a target.
  explicit NodeValidationRows(const DataMatrix& rows);

  [[nodiscard]] std::span<const WeightedRow> get_rows() const { return rows_; }
  // Reorders this node's rows by branch.
  [[nodiscard]] Partition partition_rows(const DataMatrix& rows, const Split& split) const;

 private:
  std::shared_ptr<std::vector<WeightedRow>> storage_;
  std::span<WeightedRow> rows_;
};

class NodeValidationRows::Partition {
 public:
  // `branch` is a branch index, kNoBranch or kEveryBranch.
  [[nodiscard]] std::span<WeightedRow> get_branch_rows(int branch) const;
  // `fraction` scales the rows with a missing value, which are copied to `branch`.
  [[nodiscard]] NodeValidationRows make_child_rows(std::size_t branch, double fraction) const;

 private:
  friend NodeValidationRows;

  NodeValidationRows parent_;
  std::vector<std::uint32_t> offsets_;  // start of each group, indexed by `branch - kEveryBranch`
};

}  // namespace coppice
