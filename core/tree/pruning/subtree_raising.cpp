#include "tree/pruning/subtree_raising.h"

#include "tree/j48_split_policy.h"

namespace coppice {

Tree raise_subtrees(const TreeFitInput& input, const Tree& full_tree, std::span<const NodeId> raised_nodes) {
  struct PendingNode {
    NodeId node;
    NodeRows rows;
    bool is_parent_redistributed = false;
    std::vector<double> parent_value;
  };
  Tree tree = full_tree.copy_raised_at(raised_nodes);
  const CriterionEvaluator evaluator(input);
  Partitioner partitioner(input);
  std::vector<RedistributedNode> updates;
  std::vector<PendingNode> pending{{kRoot, make_root_rows(input)}};
  pending.back().rows.presorted = {};
  NodeStats stats;
  while (!pending.empty()) {
    const auto [node, rows, is_parent_redistributed, parent_value] = std::move(pending.back());
    pending.pop_back();
    if (rows.samples.empty()) {
      if (is_parent_redistributed) updates.push_back({.node = node, .value = parent_value});
      continue;
    }
    evaluator.compute_node_stats(rows.samples, stats);
    const bool has_new_split = !tree.is_leaf(node) && tree.get_child(node, 0) != full_tree.get_child(node, 0);
    // A ForcedSplit is identified by its path, which raising changes even where the rows stay the same.
    const bool has_new_path = is_parent_redistributed && !input.forced_splits.empty();
    const bool is_redistributed =
        has_new_split || has_new_path || has_weight_changed(tree.get_weight(node), stats.weight);
    if (is_redistributed) updates.push_back({node, stats.weight, stats.impurity, stats.value});
    if (tree.is_leaf(node)) continue;

    const Split split = tree.get_split(node);
    if (is_redistributed)
      updates.back().weighted_gain =
          stats.weight * evaluate_fixed_split(input, evaluator, rows.samples, split).gain;
    const std::span<NodeRows> children = partitioner.partition_rows(rows, split);
    for (std::size_t branch = 0; branch < children.size(); ++branch)
      pending.push_back(
          {tree.get_child(node, branch), std::move(children[branch]), is_redistributed, stats.value});
  }
  tree.apply_redistribution(updates);
  return tree;
}

}  // namespace coppice
