#include "tree/pruning/weakest_links.h"

#include <algorithm>

namespace coppice {

// Searching for the weakest link after each pruning step would be quadratic. Instead, each node merges its
// children's max-heaps of links and absorbs the links whose effective α is at least its own.
std::vector<WeakLink> find_weakest_links(const Tree& tree) {
  const auto compute_cost = [&](NodeId node) {
    return tree.get_weight(node) / tree.get_weight(kRoot) * tree.get_impurity(node);
  };
  const auto is_weaker = [](const WeakLink& a, const WeakLink& b) {
    return std::pair(a.get_effective_alpha(), b.node) < std::pair(b.get_effective_alpha(), a.node);
  };
  std::vector<std::vector<WeakLink>> heaps(tree.size());
  for (std::size_t split_index = tree.get_split_count(); split_index-- > 0;) {
    const NodeId node = tree.get_split_node(split_index);
    std::vector<WeakLink>& heap = heaps[node];
    WeakLink link{node, compute_cost(node), compute_cost(node), tree.get_branch_count(node) - 1};
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch) {
      link.cost_reduction -= compute_cost(tree.get_child(node, branch));
      std::vector<WeakLink> child_heap = std::move(heaps[tree.get_child(node, branch)]);
      if (child_heap.size() > heap.size()) child_heap.swap(heap);
      for (const WeakLink& child_link : child_heap) {
        heap.push_back(child_link);
        std::ranges::push_heap(heap, is_weaker);
      }
    }
    if (link.cost_reduction <= kTieTolerance * link.leaf_cost) link.cost_reduction = 0;
    while (!heap.empty() && link.is_pruned_at(heap.front().get_effective_alpha())) {
      link.cost_reduction += heap.front().cost_reduction;
      link.extra_leaf_count += heap.front().extra_leaf_count;
      std::ranges::pop_heap(heap, is_weaker);
      heap.pop_back();
    }
    heap.push_back(link);
    std::ranges::push_heap(heap, is_weaker);
  }
  std::ranges::sort_heap(heaps[kRoot], is_weaker);
  return std::move(heaps[kRoot]);
}

}  // namespace coppice
