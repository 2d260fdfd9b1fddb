// The test that routes a row from a node to its children.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "data/dataset.h"
#include "support/numbers.h"

namespace coppice {

// Sentinel branch indices: the row stops at this node, or is distributed over all branches.
inline constexpr int kNoBranch = -1;
inline constexpr int kEveryBranch = -2;

enum class SplitKind : std::uint8_t {
  Threshold,  // branch 0 is x <= threshold; an infinite threshold separates known from missing
  Multiway,   // a branch per category; without `routes`, branch i takes category i
  Subsets,    // two sets of categories
};

struct CategoryRoute {
  std::uint32_t category;
  std::uint32_t branch;
};

struct Split {
  std::uint32_t feature = 0;
  SplitKind kind = SplitKind::Threshold;
  double threshold = 0;
  std::uint32_t branch_count = 2;
  int missing_branch = kEveryBranch;
  // Ascending by category. Subsets: the categories that reached the node. Multiway: set if the branches
  // follow the feature's declared order.
  std::vector<CategoryRoute> routes;

  [[nodiscard]] bool has_identity_routes() const { return kind == SplitKind::Multiway && routes.empty(); }
  [[nodiscard]] int get_branch(double value) const {
    if (is_missing(value)) return missing_branch;
    if (kind == SplitKind::Threshold) return value <= threshold ? 0 : 1;
    const auto category = static_cast<std::uint32_t>(value);
    if (has_identity_routes()) return category < branch_count ? static_cast<int>(category) : kNoBranch;
    const auto route = std::ranges::lower_bound(routes, category, {}, &CategoryRoute::category);
    return route != routes.end() && route->category == category ? static_cast<int>(route->branch) : kNoBranch;
  }
};

// The name of the category that takes `branch` of a multiway `split` on `feature`.
inline const std::string& get_branch_category(const Feature& feature, const Split& split,
                                              std::size_t branch) {
  return (split.has_identity_routes() ? feature.categories : feature.declared_order.names)[branch];
}

}  // namespace coppice
