// Applies the subtree raising that J48's pruning selected.
#pragma once

#include "tree/tree.h"

namespace coppice {

// Returns Tree::copy_raised_at(`raised_nodes`) with the training rows distributed again.
Tree raise_subtrees(const TreeFitInput& input, const Tree& full_tree, std::span<const NodeId> raised_nodes);

// Whether a node's weight changed by more than a different order of summation can explain.
inline bool has_weight_changed(double previous_weight, double weight) {
  return std::abs(weight - previous_weight) > 1e-10 * weight;
}

}  // namespace coppice
