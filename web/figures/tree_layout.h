// Reingold-Tilford tree layout, iterative and in linear time. A contour is a subtree's left and right extent
// at each depth. Sibling subtrees are packed as closely as their contours allow, and a parent is centered
// over its children.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "figures/geometry.h"
#include "tree/tree.h"

namespace coppice {

struct LayoutNode {
  NodeId node = kRoot;
  std::uint32_t parent_index = 0;  // an index into TreeLayout::nodes
  std::uint32_t depth = 0;
  float x = 0;  // of the node's center
  float width = 0;
  std::uint32_t hidden_leaf_count = 0;  // nonzero if the node is collapsed
};

struct TreeLayout {
  std::vector<LayoutNode> nodes;  // in breadth-first order
  float left = 0;
  float right = 0;
  std::uint32_t level_count = 1;
};

TreeLayout compute_tree_layout(const Tree& tree, const std::vector<bool>& collapsed,
                               const std::function<float(NodeId)>& get_node_width);

// Returns the x and depth of each of the layout's nodes.
std::vector<Point> list_node_positions(const TreeLayout& layout);

// The user's per-node overrides: true for collapsed, false for expanded.
struct CollapseState {
  std::map<NodeId, bool> overrides;
  bool expand_all = false;

  bool operator==(const CollapseState&) const = default;
};

struct FoldLimits {
  std::size_t leaf_count = 0;
  std::size_t level_count = SIZE_MAX;
};

// Returns whether each node of `tree` is collapsed. Beyond `limits`, only the path to `focus` and the
// heaviest nodes are expanded by default, first those that `pruned_tree` still splits. The trees have the
// same node IDs.
std::vector<bool> compute_collapsed_nodes(const Tree& tree, const Tree& pruned_tree,
                                          const CollapseState& state, NodeId focus, FoldLimits limits);

}  // namespace coppice
