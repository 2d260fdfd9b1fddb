#include "tree/pruning/bottom_up_pruning.h"

#include <algorithm>

namespace coppice {

BottomUpPruning::BottomUpPruning(const TreeFitInput& fit_input, const Tree& full_tree)
    : input(&fit_input), tree(&full_tree), stack_{Frame{}}, costs_(full_tree.size()) {}

Result<bool> BottomUpPruning::run_step(PruningResult& result) {
  if (tree->is_leaf(kRoot)) return false;
  Frame& frame = stack_.back();
  if (frame.next_branch == 0) enter_node(frame.node);
  while (frame.next_branch < tree->get_branch_count(frame.node)) {
    const NodeId child = tree->get_child(frame.node, frame.next_branch++);
    if (!tree->is_leaf(child)) {
      stack_.push_back({child});
      return true;
    }
    ++frame.leaf_count;
  }

  PruningStep& step = result.steps.emplace_back(prune_node(frame.node));
  step.split_node = step.node;
  step.leaf_count = frame.leaf_count;
  step.subtree_cost = step.subtree_terms.get_total();
  step.leaf_cost = step.leaf_terms.get_total();
  costs_[step.node] = step.is_pruned ? step.leaf_terms : step.subtree_terms;
  stack_.pop_back();
  if (stack_.empty()) return false;
  stack_.back().leaf_count += step.is_pruned ? 1 : step.leaf_count;
  return true;
}

double BottomUpPruning::compute_error_rate(NodeId node) const {
  return std::max(0.0, 1 - std::ranges::max(tree->get_value(node)));
}

}  // namespace coppice
