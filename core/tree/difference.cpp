#include "tree/difference.h"

#include <utility>

namespace coppice {
namespace {

// Returns a (category, child) pair for each category that reached `node` in training.
std::vector<std::pair<std::uint32_t, NodeId>> get_children_by_category(const Tree& tree, NodeId node) {
  const Split split = tree.get_split(node);
  std::vector<std::pair<std::uint32_t, NodeId>> children;
  children.reserve(split.routes.size());
  for (const CategoryRoute& route : split.routes)
    children.emplace_back(route.category, tree.get_child(node, route.branch));
  for (std::uint32_t category = 0; split.has_identity_routes() && category < split.branch_count; ++category)
    children.emplace_back(category, tree.get_child(node, category));
  if (split.kind == SplitKind::Multiway)
    std::erase_if(children, [&](const auto& child) { return tree.get_weight(child.second) <= 0; });
  return children;
}

// Appends the corresponding children of `nodes` to `pairs`, or returns false if the splits differ.
bool match_children(const Tree& a, const Tree& b, NodePair nodes, std::vector<NodePair>& pairs) {
  if (a.is_leaf(nodes.a) || b.is_leaf(nodes.b)) return a.is_leaf(nodes.a) && b.is_leaf(nodes.b);
  const Split split_a = a.get_split(nodes.a);
  const Split split_b = b.get_split(nodes.b);
  if (split_a.feature != split_b.feature) return false;
  if (split_a.kind == SplitKind::Threshold || split_b.kind == SplitKind::Threshold) {
    for (const std::size_t branch : {0, 1})
      pairs.push_back({a.get_child(nodes.a, branch), b.get_child(nodes.b, branch)});
    return split_a.kind == split_b.kind && split_a.threshold == split_b.threshold;
  }
  const auto categories_a = get_children_by_category(a, nodes.a);
  const auto categories_b = get_children_by_category(b, nodes.b);
  if (categories_a.size() != categories_b.size()) return false;
  // The category partitions are equal if the children of the two nodes correspond one to one.
  std::vector<NodeId> matches_a(split_a.branch_count, kRoot);
  std::vector<NodeId> matches_b(split_b.branch_count, kRoot);
  for (std::size_t index = 0; index < categories_a.size(); ++index) {
    if (categories_a[index].first != categories_b[index].first) return false;
    const NodePair children{categories_a[index].second, categories_b[index].second};
    const NodeId previous_match_a =
        std::exchange(matches_a[children.a - a.get_child(nodes.a, 0)], children.b);
    const NodeId previous_match_b =
        std::exchange(matches_b[children.b - b.get_child(nodes.b, 0)], children.a);
    if (previous_match_a == kRoot && previous_match_b == kRoot) {
      pairs.push_back(children);
    } else if (previous_match_a != children.b) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<NodePair> find_first_difference(const Tree& a, const Tree& b) {
  std::vector<NodePair> pairs{{kRoot, kRoot}};
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    if (!match_children(a, b, pairs[index], pairs)) return pairs[index];
  }
  return std::nullopt;
}

}  // namespace coppice
