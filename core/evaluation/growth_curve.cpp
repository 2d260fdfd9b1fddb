#include "evaluation/growth_curve.h"

#include <algorithm>
#include <utility>

namespace coppice {

GrowthCurve::GrowthCurve(const Tree& tree, const Schema& schema, const DataMatrix& rows)
    : tree_(&tree),
      schema_(&schema),
      rows_(&rows),
      rows_by_leaf_(tree.size()),
      outputs_(rows.size() * tree.get_output_count()) {
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    if (is_missing(rows.targets[row])) continue;
    tree.add_prediction({kRoot, 1}, rows.get_row(row),
                        std::span(outputs_).subspan(row * tree.get_output_count(), tree.get_output_count()));
    rows_by_leaf_[kRoot].push_back({row, 1});
    ++score_.row_count;
    score_.total_loss += compute_loss(row);
  }
  errors_.push_back(score_.get_error());
}

bool GrowthCurve::extend(const Deadline& deadline) {
  while (errors_.size() <= tree_->get_split_count()) {
    // Incremental updates accumulate rounding errors, and the last error is the model's reported score.
    if (errors_.size() == tree_->get_split_count()) {
      score_ = score_model(*tree_, *schema_, *rows_);
    } else {
      apply_split(tree_->get_split_node(errors_.size() - 1));
    }
    errors_.push_back(score_.get_error());
    if (deadline.is_expired()) break;
  }
  return errors_.size() > tree_->get_split_count();
}

void GrowthCurve::apply_split(NodeId node) {
  const std::uint32_t feature = tree_->get_split(node).feature;
  for (const FractionalRow fractional_row : std::exchange(rows_by_leaf_[node], {})) {
    const int branch = tree_->get_branch(node, rows_->get_value(fractional_row.row, feature));
    score_.total_loss -= compute_loss(fractional_row.row);
    if (branch >= 0) move_row(fractional_row, node, tree_->get_child(node, branch));
    for (std::size_t branch_index = 0; branch == kEveryBranch && branch_index < tree_->get_branch_count(node);
         ++branch_index) {
      const double fraction = fractional_row.fraction * tree_->get_branch_fraction(node, branch_index);
      if (fraction > 0) move_row({fractional_row.row, fraction}, node, tree_->get_child(node, branch_index));
    }
    score_.total_loss = std::max(0.0, score_.total_loss + compute_loss(fractional_row.row));
  }
}

void GrowthCurve::move_row(FractionalRow fractional_row, NodeId from, NodeId to) {
  const std::span<double> output =
      std::span(outputs_).subspan(fractional_row.row * tree_->get_output_count(), tree_->get_output_count());
  tree_->add_prediction({from, -fractional_row.fraction}, rows_->get_row(fractional_row.row), output);
  tree_->add_prediction({to, fractional_row.fraction}, rows_->get_row(fractional_row.row), output);
  // Rows are not stored at final leaves: a row with missing values can reach most of them, which would
  // exhaust memory.
  if (!tree_->is_leaf(to)) rows_by_leaf_[to].push_back(fractional_row);
}

double GrowthCurve::compute_loss(std::uint32_t row) const {
  const std::span<const double> output =
      std::span(outputs_).subspan(row * tree_->get_output_count(), tree_->get_output_count());
  return compute_row_loss(schema_->task, schema_->is_regression() ? output[0] : tree_->select_class(output),
                          rows_->targets[row]);
}

}  // namespace coppice
