// A tree's error after each split, computed incrementally by routing rows through one split at a time.
#pragma once

#include <vector>

#include "evaluation/scores.h"
#include "support/deadline.h"
#include "tree/tree.h"

namespace coppice {

class GrowthCurve {
 public:
  // `tree`, `schema` and `rows` must outlive the curve. `tree` must be fully grown.
  GrowthCurve(const Tree& tree, const Schema& schema, const DataMatrix& rows);

  // Returns true once the error after every split has been computed.
  bool extend(const Deadline& deadline);
  // Element k is the error after k splits.
  [[nodiscard]] const std::vector<double>& get_errors() const { return errors_; }

 private:
  struct FractionalRow {
    std::uint32_t row;
    double fraction;
  };

  void apply_split(NodeId node);
  void move_row(FractionalRow fractional_row, NodeId from, NodeId to);
  [[nodiscard]] double compute_loss(std::uint32_t row) const;

  const Tree* tree_;
  const Schema* schema_;
  const DataMatrix* rows_;
  std::vector<std::vector<FractionalRow>> rows_by_leaf_;  // indexed by NodeId
  std::vector<double> outputs_;
  Score score_;
  std::vector<double> errors_;
};

}  // namespace coppice
