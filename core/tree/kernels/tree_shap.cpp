#include "tree/kernels/tree_shap.h"

#include <numbers>
#include <utility>

namespace coppice {

// The nodes are the roots of the Legendre polynomial, found by Newton's method.
Quadrature::Quadrature(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    double x = std::cos(std::numbers::pi * (index + 0.75) / (count + 0.5));
    double derivative = 1;
    for (int iteration = 0; iteration < 6; ++iteration) {
      double value = 1;
      double previous = 0;
      for (std::size_t degree = 1; degree <= count; ++degree)
        previous =
            std::exchange(value, ((2.0 * degree - 1) * x * value - (degree - 1.0) * previous) / degree);
      derivative = count * (x * value - previous) / (x * x - 1);
      x -= value / derivative;
    }
    nodes.push_back((1 - x) / 2);
    weights.push_back(1 / ((1 - x * x) * derivative * derivative));
  }
}

double TreeShap::accumulate(const Tree& tree, std::span<const double> node_values, double slope_scale,
                            const PredictionInput& rows, std::span<double> contributions) {
  constexpr std::size_t kMaxBlockRows = 64;
  constexpr std::size_t kMaxPathValues = 1'000'000;
  const std::size_t feature_count = rows.get_row(0).size();
  tree_ = &tree;
  node_values_ = node_values;
  slope_scale_ = slope_scale;
  // A linear term is one more edge, below a terminal node.
  const std::size_t max_depth = tree.compute_depth() + (tree.has_linear_leaves() ? 1 : 0);
  const std::size_t node_count = (std::min(max_depth, feature_count) + 1) / 2;
  if (quadrature_.nodes.size() != node_count) quadrature_ = Quadrature(node_count);
  levels_.resize(std::max(levels_.size(), max_depth + 1));
  last_levels_.assign(feature_count, 0);
  const std::size_t block_size =
      std::clamp<std::size_t>(kMaxPathValues / (max_depth * node_count + 1), 1, kMaxBlockRows);
  for (std::size_t first_row = 0; first_row < rows.size(); first_row += block_size) {
    explain_block(rows.slice_batches(first_row, block_size));
    for (std::size_t row = 0; row < row_count_; ++row) {
      for (std::size_t feature = 0; feature < feature_count; ++feature)
        contributions[(first_row + row) * feature_count + feature] +=
            feature_totals_[feature * row_count_ + row];
    }
  }
  return expected_value_;
}

// The traversal keeps its own stack, since a tree can be thousands of levels deep.
void TreeShap::explain_block(const PredictionInput& rows) {
  row_count_ = rows.size();
  expected_value_ = 0;
  edge_fractions_.resize(row_count_);
  feature_totals_.assign(last_levels_.size() * row_count_, 0);
  Level& root = levels_[0];
  root.one_fractions.assign(row_count_, 1);
  root.inverse_factors.assign(quadrature_.nodes.size() * row_count_, 1);
  root.products = root.sums = root.inverse_factors;
  enter_node(kRoot, rows);
  while (true) {
    Level& level = levels_[depth_];
    const NodeId node = level.node;
    if (tree_->is_leaf(node) || level.next_branch == tree_->get_branch_count(node)) {
      if (depth_ == 0) return;
      pop_edge();
      continue;
    }
    const int branch = static_cast<int>(level.next_branch++);
    const double fraction = tree_->get_branch_fraction(node, branch);
    for (std::size_t row = 0; row < row_count_; ++row)
      edge_fractions_[row] = level.branches[row] == branch         ? 1
                             : level.branches[row] == kEveryBranch ? fraction
                                                                   : 0;
    push_edge(tree_->get_split_feature(node), fraction);
    enter_node(tree_->get_child(node, branch), rows);
  }
}

void TreeShap::enter_node(NodeId node, const PredictionInput& rows) {
  Level& level = levels_[depth_];
  level.node = node;
  level.next_branch = 0;
  if (tree_->is_leaf(node)) {
    add_value(node_values_[node]);
    return add_linear_terms(node, rows);
  }
  const std::uint32_t feature = tree_->get_split_feature(node);
  level.branches.resize(row_count_);
  for (std::size_t row = 0; row < row_count_; ++row)
    level.branches[row] = tree_->get_branch(node, rows.get_row(row)[feature]);
  // A row whose category has no branch ends here, as if on an edge that no training row took.
  if (!std::ranges::contains(level.branches, kNoBranch)) return;
  for (std::size_t row = 0; row < row_count_; ++row)
    edge_fractions_[row] = level.branches[row] == kNoBranch ? 1 : 0;
  push_edge(feature, 0);
  add_value(node_values_[node]);
  add_linear_terms(node, rows);
  pop_edge();
}

// Without its feature, a term is 0, because the node's value is its mean.
void TreeShap::add_linear_terms(NodeId node, const PredictionInput& rows) {
  const std::span<const Slope> slopes = tree_->get_slopes(node);
  for (std::size_t index = 0; index < slopes.size(); ++index) {
    if (slopes[index].coefficient == 0) continue;
    const Regressor& regressor = tree_->get_regressors()[index];
    for (std::size_t row = 0; row < row_count_; ++row)
      edge_fractions_[row] =
          (regressor.get_value(rows.get_row(row)) - slopes[index].center) * regressor.scale;
    push_edge(regressor.feature, 0);
    add_value(slope_scale_ * slopes[index].coefficient / regressor.scale);
    pop_edge();
  }
}

void TreeShap::push_edge(std::uint32_t feature, double zero_fraction) {
  // Makes a factor of 0 invertible. Its product is then negligible.
  constexpr double kMinFactor = 1e-150;
  const Level& parent = levels_[depth_];
  Level& level = levels_[++depth_];
  level.feature = feature;
  level.previous_level = std::exchange(last_levels_[feature], depth_);
  const Level& previous = levels_[level.previous_level];
  level.cover = parent.cover * zero_fraction;
  const double z = level.zero_fraction = previous.zero_fraction * zero_fraction;
  const std::size_t row_count = row_count_;
  level.one_fractions.resize(row_count);
  level.inverse_factors.resize(parent.products.size());
  level.products.resize(parent.products.size());
  level.sums.assign(parent.products.size(), 0);
  double* const o = level.one_fractions.data();
  for (std::size_t row = 0; row < row_count; ++row)
    o[row] = previous.one_fractions[row] * edge_fractions_[row];
  for (std::size_t index = 0; index < quadrature_.nodes.size(); ++index) {
    const double t = quadrature_.nodes[index];
    const double offset = z * (1 - t) + kMinFactor;
    const double* const parent_products = &parent.products[index * row_count];
    const double* const previous_inverses = &previous.inverse_factors[index * row_count];
    double* const inverses = &level.inverse_factors[index * row_count];
    double* const products = &level.products[index * row_count];
#pragma clang loop vectorize(assume_safety)
    for (std::size_t row = 0; row < row_count; ++row) {
      const double factor = offset + t * o[row];
      inverses[row] = 1 / factor;
      products[row] = parent_products[row] * previous_inverses[row] * factor;
    }
  }
}

void TreeShap::add_value(double value) {
  Level& level = levels_[depth_];
  expected_value_ += level.cover * value;
  const double* const products = level.products.data();
  double* const sums = level.sums.data();
  for (std::size_t index = 0, size = level.sums.size(); index < size; ++index)
    sums[index] += value * products[index];
}

// Each edge takes back what the previous one on its feature will add for the same leaves, so that only a
// leaf's last edge on the feature counts.
void TreeShap::pop_edge() {
  const Level& level = levels_[depth_];
  const Level& previous = levels_[level.previous_level];
  Level& parent = levels_[--depth_];
  last_levels_[level.feature] = level.previous_level;
  const std::size_t row_count = row_count_;
  const double z = level.zero_fraction;
  const double previous_z = previous.zero_fraction;
  const double* const o = level.one_fractions.data();
  const double* const previous_o = previous.one_fractions.data();
  double* const totals = &feature_totals_[level.feature * row_count];
  for (std::size_t index = 0; index < quadrature_.weights.size(); ++index) {
    const double weight = quadrature_.weights[index];
    const double* const sums = &level.sums[index * row_count];
    const double* const inverses = &level.inverse_factors[index * row_count];
    const double* const previous_inverses = &previous.inverse_factors[index * row_count];
    double* const parent_sums = &parent.sums[index * row_count];
#pragma clang loop vectorize(assume_safety)
    for (std::size_t row = 0; row < row_count; ++row) {
      totals[row] += weight * sums[row] *
                     ((o[row] - z) * inverses[row] - (previous_o[row] - previous_z) * previous_inverses[row]);
      parent_sums[row] += sums[row];
    }
  }
}

}  // namespace coppice
