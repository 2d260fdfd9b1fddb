// The traversal shared by the pruning methods that evaluate each subtree once: left to right, children before
// their parent.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

class BottomUpPruning : public Pruner::Method {
 public:
  Result<bool> run_step(PruningResult& result) final;

 protected:
  BottomUpPruning(const TreeFitInput& fit_input, const Tree& full_tree);

  // Called for an internal node before its children are pruned.
  virtual void enter_node(NodeId /*node*/) {}
  // Called for an internal node after its children are pruned. Returns both costs and the decision.
  virtual PruningStep prune_node(NodeId node) = 0;

  // Returns `split_cost` plus the costs of the children of `node`, as pruned so far.
  template <class ComputeLeafCost>
  [[nodiscard]] PruningCost sum_subtree_cost(NodeId node, PruningCost split_cost,
                                             ComputeLeafCost compute_leaf_cost) const {
    for (std::size_t branch = 0; branch < tree->get_branch_count(node); ++branch) {
      const NodeId child = tree->get_child(node, branch);
      split_cost += tree->is_leaf(child) ? compute_leaf_cost(child) : costs_[child];
    }
    return split_cost;
  }
  [[nodiscard]] double compute_error_rate(NodeId node) const;

  const TreeFitInput* input;
  const Tree* tree;

 private:
  struct Frame {
    NodeId node = kRoot;
    std::uint32_t next_branch = 0;
    std::uint32_t leaf_count = 0;  // below the branches before `next_branch`
  };

  std::vector<Frame> stack_;        // the internal nodes from the root to the current one
  std::vector<PruningCost> costs_;  // per internal node: its cost after prune_node()
};

}  // namespace coppice
