#include "figures/tree_layout.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("a tree layout has no overlaps, centers each parent and counts every leaf") {
  for (const Seed seed : {1, 2, 3}) {
    for (const char* model : {R"({"type": "cart"})", R"({"type": "id3"})"}) {
      const Tree tree = fit_test_tree(make_random_data({120, 3}, seed), model);
      const std::vector<bool> collapsed =
          compute_collapsed_nodes(tree, tree, {}, tree.size() - 1, {seed == 1 ? 5U : 1000U});
      const TreeLayout layout =
          compute_tree_layout(tree, collapsed, [](NodeId node) { return 20 + node * 37 % 130; });
      std::size_t leaf_count = 0;
      std::map<std::uint32_t, Doubles> children;
      for (std::size_t index = 1; index < layout.nodes.size(); ++index) {
        const LayoutNode& previous = layout.nodes[index - 1];
        const LayoutNode& current = layout.nodes[index];
        if (previous.depth == current.depth)
          CHECK(previous.x + previous.width / 2 < current.x - current.width / 2);
        CHECK(
            (layout.left <= current.x - current.width / 2 && current.x + current.width / 2 <= layout.right));
        children[current.parent_index].push_back(current.x);
        leaf_count += tree.is_leaf(current.node) ? 1 : current.hidden_leaf_count;
      }
      for (const auto& [parent, xs] : children)
        CHECK(std::abs(layout.nodes[parent].x - (xs.front() + xs.back()) / 2) < 0.01);
      CHECK(leaf_count == tree.get_leaf_count());
      CHECK(std::ranges::contains(layout.nodes, tree.size() - 1, &LayoutNode::node));
    }
  }
}

}  // namespace coppice
