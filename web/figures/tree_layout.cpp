#include "figures/tree_layout.h"

#include <algorithm>
#include <queue>

namespace coppice {
namespace {

constexpr float kSiblingGap = 12;

// A subtree's left and right extent at each depth, deepest first, so that adding a parent is a push_back.
struct Contour {
  std::vector<std::pair<float, float>> extents;
  float offset = 0;  // added to every extent

  std::pair<float, float>& get_extent(std::size_t level) { return extents[extents.size() - 1 - level]; }
};

// Shifts `right` to be kSiblingGap from `left`, stores their union in `left`, and returns the shift.
float merge_contours(Contour& left, Contour right) {
  const std::size_t common_level_count = std::min(left.extents.size(), right.extents.size());
  float shift = 0;
  for (std::size_t level = 0; level < common_level_count; ++level) {
    const float min_shift = left.get_extent(level).second + left.offset + kSiblingGap -
                            right.get_extent(level).first - right.offset;
    shift = level == 0 ? min_shift : std::max(shift, min_shift);
  }
  right.offset += shift;
  const bool right_is_deeper = right.extents.size() > left.extents.size();
  for (std::size_t level = 0; level < common_level_count; ++level) {
    if (right_is_deeper)
      right.get_extent(level).first = left.get_extent(level).first + left.offset - right.offset;
    if (!right_is_deeper)
      left.get_extent(level).second = right.get_extent(level).second + right.offset - left.offset;
  }
  if (right_is_deeper) left = std::move(right);
  return shift;
}

std::vector<std::uint32_t> count_subtree_leaves(const Tree& tree) {
  std::vector<std::uint32_t> leaf_counts(tree.size());
  for (NodeId node = tree.size(); node-- > 0;) {
    leaf_counts[node] = tree.is_leaf(node) ? 1 : 0;
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch)
      leaf_counts[node] += leaf_counts[tree.get_child(node, branch)];
  }
  return leaf_counts;
}

}  // namespace

TreeLayout compute_tree_layout(const Tree& tree, const std::vector<bool>& collapsed,
                               const std::function<float(NodeId)>& get_node_width) {
  const std::vector<std::uint32_t> leaf_counts = count_subtree_leaves(tree);
  std::vector<LayoutNode> nodes(1);
  std::vector<std::uint32_t> first_child;
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const NodeId node = nodes[index].node;
    nodes[index].width = get_node_width(node);
    first_child.push_back(nodes.size());
    if (collapsed[node] && !tree.is_leaf(node)) {
      nodes[index].hidden_leaf_count = leaf_counts[node];
      continue;
    }
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch)
      nodes.push_back({tree.get_child(node, branch), index, nodes[index].depth + 1});
  }
  first_child.push_back(nodes.size());

  // The bottom-up pass computes x relative to the parent; the top-down pass makes it absolute.
  std::vector<Contour> contours(nodes.size());
  for (std::size_t index = nodes.size(); index-- > 0;) {
    const std::size_t begin = first_child[index];
    const std::size_t end = first_child[index + 1];
    Contour& contour = contours[index];
    if (begin < end) {
      contour = std::move(contours[begin]);
      for (std::size_t child = begin + 1; child < end; ++child)
        nodes[child].x = merge_contours(contour, std::move(contours[child]));
      const float middle_x = nodes[end - 1].x / 2;
      for (std::size_t child = begin; child < end; ++child) nodes[child].x -= middle_x;
      contour.offset -= middle_x;
    }
    contour.extents.emplace_back(-nodes[index].width / 2 - contour.offset,
                                 nodes[index].width / 2 - contour.offset);
  }
  TreeLayout layout{.level_count = nodes.back().depth + 1};
  for (LayoutNode& layout_node : nodes) {
    if (layout_node.node != kRoot) layout_node.x += nodes[layout_node.parent_index].x;
    layout.left = std::min(layout.left, layout_node.x - layout_node.width / 2);
    layout.right = std::max(layout.right, layout_node.x + layout_node.width / 2);
  }
  layout.nodes = std::move(nodes);
  return layout;
}

std::vector<Point> list_node_positions(const TreeLayout& layout) {
  std::vector<Point> positions;
  positions.reserve(layout.nodes.size());
  for (const LayoutNode& layout_node : layout.nodes)
    positions.push_back({layout_node.x, static_cast<float>(layout_node.depth)});
  return positions;
}

std::vector<bool> compute_collapsed_nodes(const Tree& tree, const Tree& pruned_tree,
                                          const CollapseState& state, NodeId focus, FoldLimits limits) {
  const bool auto_collapse = !state.expand_all && (tree.get_leaf_count() > limits.leaf_count ||
                                                   tree.compute_depth() >= limits.level_count);
  std::vector<bool> collapsed(tree.size(), auto_collapse);
  if (auto_collapse) {
    // Whether the node is still split, its weight, its depth and its ID.
    std::priority_queue<std::tuple<bool, double, std::size_t, NodeId>> queue;
    queue.emplace(true, 0, 0, kRoot);
    for (std::size_t visible_leaf_count = 1; !queue.empty();) {
      const auto [is_split, weight, depth, node] = queue.top();
      queue.pop();
      const std::size_t leaf_count = visible_leaf_count + tree.get_branch_count(node) - 1;
      if (tree.is_leaf(node) ||
          (node != kRoot && (leaf_count > limits.leaf_count || depth + 2 > limits.level_count)))
        continue;
      collapsed[node] = false;
      visible_leaf_count = leaf_count;
      for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch) {
        const NodeId child = tree.get_child(node, branch);
        queue.emplace(is_split && !pruned_tree.is_leaf(node) && !pruned_tree.is_leaf(child),
                      tree.get_weight(child), depth + 1, child);
      }
    }
    collapsed[focus] = false;
  }
  for (const auto& [node, is_collapsed] : state.overrides) {
    if (node < tree.size()) collapsed[node] = is_collapsed;
  }
  for (const NodeId node : tree.get_path_to(focus)) {
    if (node != focus) collapsed[node] = false;
  }
  return collapsed;
}

}  // namespace coppice
