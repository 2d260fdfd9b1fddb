// The tree that J48's pruning modifies, and its error estimates. Weights here are in rows.
#pragma once

#include "tree/partition.h"
#include "tree/pruning/pruning.h"

namespace coppice {

// C4.5's estimate for a leaf: its training errors, plus a penalty from a normal approximation to the upper
// confidence bound on its error rate.
class J48ErrorEstimator {
 public:
  explicit J48ErrorEstimator(double confidence);

  [[nodiscard]] PruningCost estimate_errors(std::span<const double> class_weights) const;

 private:
  [[nodiscard]] double compute_extra_errors(double weight, double error_count) const;

  double confidence_;
  double z_;
};

class J48Subtrees {
 public:
  struct WeightedRow {
    std::uint32_t row;
    double weight;
  };
  struct Node {
    NodeId split_node = kRoot;  // the node of the full tree that supplies the split and the children
    std::uint32_t feature = 0;
    bool is_leaf = true;
    double weight = kMissing;               // until set_rows()
    std::vector<WeightedRow> missing_rows;  // those without a value of `feature`
    // Of the subtree, once it has been pruned.
    PruningCost cost;
    std::uint32_t leaf_count = 1;
  };

  J48Subtrees(const TreeFitInput& input, const Tree& full_tree);

  [[nodiscard]] Node& get_node(NodeId node) { return nodes_[node]; }
  [[nodiscard]] std::uint32_t get_branch_count(NodeId node) const {
    return tree_->get_branch_count(nodes_[node].split_node);
  }
  [[nodiscard]] NodeId get_child(NodeId node, std::size_t branch) const {
    return tree_->get_child(nodes_[node].split_node, branch);
  }

  // Records the statistics of the `samples` that reach `node`.
  void set_rows(NodeId node, std::span<const NodeSample> samples);
  [[nodiscard]] PruningCost estimate_leaf_errors(NodeId node) const;
  // The estimate for the pruned subtree at `branch` of `node` if it received all of the node's `samples`.
  [[nodiscard]] PruningCost estimate_raised_errors(NodeId node, std::size_t branch,
                                                   std::span<const NodeSample> samples);

 private:
  struct PendingNode {
    NodeId node;
    std::size_t first_change;  // its weight changes extend from this index to the end of `changes_`
  };

  [[nodiscard]] int get_row_branch(const Node& node, std::uint32_t row) const;
  void distribute_changes(NodeId node, std::size_t first_change);

  const TreeFitInput* input_;
  const Tree* tree_;
  J48ErrorEstimator estimator_;
  double rows_per_weight_;
  std::size_t class_count_;
  std::vector<Node> nodes_;
  std::vector<double> class_weights_;  // `class_count_` per node

  // Scratch space for estimate_raised_errors().
  std::vector<PendingNode> pending_;
  std::vector<WeightedRow> changes_;
  std::vector<std::vector<WeightedRow>> branch_changes_;
  std::vector<WeightedRow> missing_changes_;
  std::vector<double> branch_weights_;
  std::vector<double> row_changes_;  // per training row; zero between calls
  std::vector<double> leaf_weights_;
};

}  // namespace coppice
