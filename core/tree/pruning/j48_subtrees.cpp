#include "tree/pruning/j48_subtrees.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/distributions.h"
#include "tree/j48_split_policy.h"

namespace coppice {

J48ErrorEstimator::J48ErrorEstimator(double confidence)
    : confidence_(confidence), z_(compute_normal_upper_quantile(confidence)) {}

PruningCost J48ErrorEstimator::estimate_errors(std::span<const double> class_weights) const {
  const double weight = std::reduce(class_weights.begin(), class_weights.end());
  if (weight < kJ48Tolerance) return {};
  const double error_count = std::max(0.0, weight - std::ranges::max(class_weights));
  return {error_count, compute_extra_errors(weight, error_count)};
}

// X, for N = `weight` and e = `error_count`.
double J48ErrorEstimator::compute_extra_errors(double weight, double error_count) const {
  if (error_count < 1) {
    const double without_errors = weight * (1 - std::pow(confidence_, 1 / weight));
    return std::lerp(without_errors, compute_extra_errors(weight, 1), error_count);
  }
  if (error_count + 0.5 >= weight) return std::max(0.0, weight - error_count);
  const double f = (error_count + 0.5) / weight;
  const double z_squared = z_ * z_;
  const double deviation = std::sqrt(f / weight - f * f / weight + z_squared / (4 * weight * weight));
  return weight * (f + z_squared / (2 * weight) + z_ * deviation) / (1 + z_squared / weight) - error_count;
}

J48Subtrees::J48Subtrees(const TreeFitInput& input, const Tree& full_tree)
    : input_(&input),
      tree_(&full_tree),
      estimator_(input.params.prune.confidence),
      rows_per_weight_(input.compute_rows_per_weight()),
      class_count_(full_tree.get_output_count()),
      nodes_(full_tree.size()),
      class_weights_(full_tree.size() * class_count_),
      row_changes_(input.targets.size()) {
  for (NodeId node = 0; node < full_tree.size(); ++node)
    nodes_[node] = {node, full_tree.get_split(node).feature, full_tree.is_leaf(node)};
}

int J48Subtrees::get_row_branch(const Node& node, std::uint32_t row) const {
  return tree_->get_branch(node.split_node, input_->data->get_rows().get_value(row, node.feature));
}

void J48Subtrees::set_rows(NodeId node, std::span<const NodeSample> samples) {
  Node& state = nodes_[node];
  const std::span<double> class_weights =
      std::span(class_weights_).subspan(node * class_count_, class_count_);
  std::ranges::fill(class_weights, 0.0);
  state.missing_rows.clear();
  const bool can_be_missing = !state.is_leaf && input_->get_column(state.feature).has_missing;
  for (const NodeSample& sample : samples) {
    class_weights[sample.label] += sample.weight * rows_per_weight_;
    if (can_be_missing && get_row_branch(state, sample.row) == kEveryBranch)
      state.missing_rows.push_back({sample.row, sample.weight * rows_per_weight_});
  }
  state.weight = std::reduce(class_weights.begin(), class_weights.end());
}

PruningCost J48Subtrees::estimate_leaf_errors(NodeId node) const {
  return estimator_.estimate_errors(std::span(class_weights_).subspan(node * class_count_, class_count_));
}

// Sending every row through the subtree would be quadratic in the depth. The subtree already has its own
// rows, so only the changes in weight are sent, and only the leaves that they reach are estimated again.
// Without missing values, a row is such a change at most log₂(rows) times, since it must be outside the
// heaviest child.
PruningCost J48Subtrees::estimate_raised_errors(NodeId node, std::size_t branch,
                                                std::span<const NodeSample> samples) {
  const NodeId child = get_child(node, branch);
  if (nodes_[child].is_leaf) return estimate_leaf_errors(node);
  const double other_fraction = 1 - nodes_[child].weight / nodes_[node].weight;
  for (const NodeSample& sample : samples) {
    const int row_branch = get_row_branch(nodes_[node], sample.row);
    if (std::cmp_not_equal(row_branch, branch))
      changes_.push_back(
          {sample.row, sample.weight * rows_per_weight_ * (row_branch == kEveryBranch ? other_fraction : 1)});
  }

  PruningCost cost = nodes_[child].cost;
  pending_.push_back({child, 0});
  while (!pending_.empty()) {
    const auto [current, first_change] = pending_.back();
    pending_.pop_back();
    if (!nodes_[current].is_leaf) {
      distribute_changes(current, first_change);
      continue;
    }
    leaf_weights_.assign_range(std::span(class_weights_).subspan(current * class_count_, class_count_));
    for (const auto& [row, weight] : std::span(changes_).subspan(first_change))
      leaf_weights_[static_cast<std::size_t>(input_->targets[row])] += weight;
    changes_.resize(first_change);
    cost += estimator_.estimate_errors(leaf_weights_);
    cost += {-nodes_[current].cost.fit, -nodes_[current].cost.penalty};
  }
  return cost;
}

// Replaces the changes of `node` at the end of `changes_` with those of its children.
void J48Subtrees::distribute_changes(NodeId node, std::size_t first_change) {
  const Node& state = nodes_[node];
  const std::uint32_t branch_count = get_branch_count(node);
  if (branch_changes_.size() < branch_count) branch_changes_.resize(branch_count);
  const auto get_old_fraction = [&](std::size_t branch) {
    return nodes_[get_child(node, branch)].weight / state.weight;
  };

  // The weight with a known value in each branch determines the fractions of the rows without one.
  double known_weight = state.weight;
  for (const WeightedRow& missing_row : state.missing_rows) known_weight -= missing_row.weight;
  branch_weights_.resize(branch_count);
  for (std::size_t branch = 0; branch < branch_count; ++branch)
    branch_weights_[branch] = known_weight * get_old_fraction(branch);
  missing_changes_.clear();
  for (const WeightedRow& change : std::span(changes_).subspan(first_change)) {
    const int branch = get_row_branch(state, change.row);
    (branch < 0 ? missing_changes_ : branch_changes_[branch]).push_back(change);
    if (branch >= 0) branch_weights_[branch] += change.weight;
  }
  changes_.resize(first_change);
  normalize(branch_weights_);

  for (std::size_t branch = 0; branch < branch_count; ++branch) {
    const std::size_t first_child_change = changes_.size();
    changes_.append_range(branch_changes_[branch]);
    branch_changes_[branch].clear();
    // A row can be in both lists; `row_changes_` merges its two changes.
    const double fraction = branch_weights_[branch];
    const double fraction_change = fraction - get_old_fraction(branch);
    for (const auto& [row, weight] : missing_changes_) row_changes_[row] += weight * fraction;
    for (const auto& [row, weight] : state.missing_rows) row_changes_[row] += weight * fraction_change;
    for (const std::vector<WeightedRow>* rows : {&std::as_const(missing_changes_), &state.missing_rows}) {
      for (const WeightedRow& missing_row : *rows) {
        const double change = std::exchange(row_changes_[missing_row.row], 0);
        if (std::abs(change) > kTieTolerance) changes_.push_back({missing_row.row, change});
      }
    }
    if (changes_.size() > first_child_change)
      pending_.push_back({get_child(node, branch), first_child_change});
  }
}

}  // namespace coppice
