// The order in which cost-complexity pruning collapses subtrees as α increases.
#pragma once

#include <vector>

#include "tree/tree.h"

namespace coppice {

// A subtree at the time it becomes the weakest link. Costs are weight fraction × impurity.
struct WeakLink {
  NodeId node = kRoot;
  double leaf_cost = 0;
  double cost_reduction = 0;  // `leaf_cost` minus the subtree's cost
  std::uint32_t extra_leaf_count = 0;

  // g(t)
  [[nodiscard]] double get_effective_alpha() const { return cost_reduction / extra_leaf_count; }
  // Whether `alpha` reaches the effective α, within rounding error.
  [[nodiscard]] bool is_pruned_at(double alpha) const {
    return get_effective_alpha() <= alpha + kTieTolerance * leaf_cost;
  }
};

// Returns links by ascending effective α, ending with the root. Omits subtrees that are pruned together with
// an ancestor.
std::vector<WeakLink> find_weakest_links(const Tree& tree);

}  // namespace coppice
