#include "tree/pruning/j48_pruning.h"

#include <algorithm>

#include "tree/j48_split_policy.h"
#include "tree/pruning/j48_subtrees.h"
#include "tree/pruning/subtree_raising.h"

namespace coppice {
namespace {

bool is_within_j48_margin(double cost, double other_cost) {
  return cost < other_cost + kJ48PruningMargin + kJ48Tolerance;
}

// Raising changes the rows below a node and prunes it again, so this cannot use BottomUpPruning's traversal.
class J48Pruning final : public Pruner::Method {
 public:
  J48Pruning(const TreeFitInput& input, const Tree& full_tree)
      : input_(&input),
        tree_(&full_tree),
        rows_per_weight_(input.compute_rows_per_weight()),
        subtrees_(input, full_tree),
        partitioner_(input) {}

  Result<bool> run_step(PruningResult& result) override {
    if (stack_.empty()) {
      collapse_subtrees(result);
      if (input_->params.prune.method == PruneMethod::None) return false;
      NodeRows rows = make_root_rows(*input_);
      rows.presorted = {};
      enter_node(kRoot, std::move(rows));
    } else if (Frame& frame = stack_.back(); frame.next_branch < frame.children.size()) {
      const std::size_t branch = frame.next_branch++;
      const NodeId child = subtrees_.get_child(frame.node, branch);
      if (!is_pruned_for_rows(child, frame.children[branch]))
        enter_node(child, std::move(frame.children[branch]));
    } else {
      Frame finished = std::move(frame);
      stack_.pop_back();
      result.steps.push_back(prune_node(finished.node, std::move(finished.rows)));
    }
    return !stack_.empty();
  }

 private:
  struct Frame {
    NodeId node;
    NodeRows rows;
    std::vector<NodeRows> children;
    std::size_t next_branch = 0;
  };

  // Called after the children of `node` are pruned.
  PruningStep prune_node(NodeId node, NodeRows rows) {
    J48Subtrees::Node& state = subtrees_.get_node(node);
    PruningStep step{.node = node, .split_node = state.split_node, .row_count = state.weight};

    // 1. Estimate the node's errors as a leaf.
    step.leaf_terms = subtrees_.estimate_leaf_errors(node);
    step.leaf_cost = step.leaf_terms.get_total();

    // 2. Sum the same estimate over the subtree's leaves.
    for (std::size_t branch = 0; branch < subtrees_.get_branch_count(node); ++branch) {
      const J48Subtrees::Node& child = subtrees_.get_node(subtrees_.get_child(node, branch));
      step.subtree_terms += child.cost;
      step.leaf_count += child.leaf_count;
    }
    step.subtree_cost = step.subtree_terms.get_total();

    // 3. Estimate the errors of the heaviest child's subtree, given all the node's rows.
    double raised_cost = kInfinity;
    if (input_->params.prune.subtree_raising) {
      const std::size_t branch = find_heaviest_branch(node);
      step.raising = {subtrees_.get_child(node, branch),
                      subtrees_.estimate_raised_errors(node, branch, rows.samples)};
      raised_cost = step.raising->cost.get_total();
    }

    // 4. Select the leaf if it is within the margin of both.
    step.is_pruned = is_within_j48_margin(step.leaf_cost, step.subtree_cost) &&
                     is_within_j48_margin(step.leaf_cost, raised_cost);
    state.is_leaf = step.is_pruned;
    state.cost = step.is_pruned ? step.leaf_terms : step.subtree_terms;
    state.leaf_count = step.is_pruned ? 1 : step.leaf_count;

    // 5. Otherwise raise the child if it is within the margin of the subtree, and prune the node again.
    if (!step.is_pruned && step.raising && is_within_j48_margin(raised_cost, step.subtree_cost)) {
      step.raising->is_selected = true;
      state.split_node = subtrees_.get_node(step.raising->child).split_node;
      state.feature = subtrees_.get_node(step.raising->child).feature;
      enter_node(node, std::move(rows));
    }
    return step;
  }

  // Top down, makes a leaf of each subtree that does not reduce the training errors.
  void collapse_subtrees(PruningResult& result) {
    const auto count_leaf_errors = [this](NodeId node) {
      return tree_->get_weight(node) * rows_per_weight_ *
             std::max(0.0, 1 - std::ranges::max(tree_->get_value(node)));
    };
    std::vector<double> subtree_errors(tree_->size());
    std::vector<std::uint32_t> leaf_counts(tree_->size());
    for (NodeId node = tree_->size(); node-- > 0;) {
      if (tree_->is_leaf(node)) {
        subtree_errors[node] = count_leaf_errors(node);
        leaf_counts[node] = 1;
      }
      for (std::size_t branch = 0; branch < tree_->get_branch_count(node); ++branch) {
        subtree_errors[node] += subtree_errors[tree_->get_child(node, branch)];
        leaf_counts[node] += leaf_counts[tree_->get_child(node, branch)];
      }
    }

    for (std::vector<NodeId> pending{kRoot}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      const double leaf_errors = count_leaf_errors(node);
      if (tree_->is_leaf(node) || subtree_errors[node] < leaf_errors - kJ48CollapseMargin) {
        for (std::size_t branch = tree_->get_branch_count(node); branch-- > 0;)
          pending.push_back(tree_->get_child(node, branch));
        continue;
      }
      subtrees_.get_node(node).is_leaf = true;
      result.steps.push_back({.node = node,
                              .split_node = node,
                              .subtree_cost = subtree_errors[node],
                              .leaf_cost = leaf_errors,
                              .is_pruned = true,
                              .subtree_terms = {subtree_errors[node]},
                              .leaf_terms = {leaf_errors},
                              .leaf_count = leaf_counts[node],
                              .row_count = tree_->get_weight(node) * rows_per_weight_,
                              .is_collapse = true});
    }
  }

  void enter_node(NodeId node, NodeRows rows) {
    subtrees_.set_rows(node, rows.samples);
    J48Subtrees::Node& state = subtrees_.get_node(node);
    if (state.is_leaf) {
      state.cost = subtrees_.estimate_leaf_errors(node);
      return;
    }
    const std::span<NodeRows> children =
        partitioner_.partition_rows(rows, tree_->get_split(state.split_node));
    stack_.push_back({node, std::move(rows), {children.begin(), children.end()}});
  }

  // Pruning a subtree again with the same rows would change nothing.
  [[nodiscard]] bool is_pruned_for_rows(NodeId node, const NodeRows& rows) {
    const double previous_weight = subtrees_.get_node(node).weight;
    if (is_missing(previous_weight)) return false;
    double weight = 0;
    for (const NodeSample& sample : rows.samples) weight += sample.weight;
    return !has_weight_changed(previous_weight, weight * rows_per_weight_);
  }

  // Of equally heavy branches, returns the last.
  [[nodiscard]] std::size_t find_heaviest_branch(NodeId node) {
    std::size_t heaviest_branch = 0;
    double max_weight = 0;
    for (std::size_t branch = 0; branch < subtrees_.get_branch_count(node); ++branch) {
      const double weight = subtrees_.get_node(subtrees_.get_child(node, branch)).weight;
      if (weight <= max_weight - kJ48Tolerance) continue;
      heaviest_branch = branch;
      max_weight = weight;
    }
    return heaviest_branch;
  }

  const TreeFitInput* input_;
  const Tree* tree_;
  double rows_per_weight_;
  J48Subtrees subtrees_;
  Partitioner partitioner_;
  std::vector<Frame> stack_;  // the internal nodes from the root to the current one
};

}  // namespace

std::unique_ptr<Pruner::Method> make_j48_pruning(const TreeFitInput& input, const Tree& full_tree) {
  return std::make_unique<J48Pruning>(input, full_tree);
}

}  // namespace coppice
