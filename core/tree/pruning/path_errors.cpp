#include "tree/pruning/path_errors.h"

#include <algorithm>

#include "tree/pruning/node_validation_rows.h"

namespace coppice {

PathErrorAccumulator::PathErrorAccumulator(std::vector<double> alphas, bool has_classes)
    : alphas_(std::move(alphas)), has_classes_(has_classes), sums_(2 * alphas_.size()) {}

void PathErrorAccumulator::set_tree(const Tree& tree, std::span<const WeakLink> links) {
  tree_ = &tree;
  const auto alpha_count = static_cast<std::uint32_t>(alphas_.size());
  leaf_ranges_.assign(tree.size(), {alpha_count, alpha_count});
  std::uint32_t alpha_index = 0;
  for (const WeakLink& link : links) {
    while (alpha_index < alpha_count && !link.is_pruned_at(alphas_[alpha_index])) ++alpha_index;
    leaf_ranges_[link.node].leaf_begin = alpha_index;
  }
  for (std::size_t split_index = 0; split_index < tree.get_split_count(); ++split_index) {
    const NodeId node = tree.get_split_node(split_index);
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch) {
      leaf_ranges_[tree.get_child(node, branch)].leaf_end =
          std::min(leaf_ranges_[node].leaf_begin, leaf_ranges_[node].leaf_end);
    }
  }
}

void PathErrorAccumulator::add_row(std::span<const double> row, double target, double weight,
                                   double draw_count) {
  if (is_missing(target) || weight <= 0) return;
  total_weight_ += weight;
  row_count_ += draw_count;
  events_.clear();
  tree_->traverse_row(row, {kRoot, 1}, pending_, [&](WeightedNode weighted_node, bool is_terminal) {
    const LeafRange range = leaf_ranges_[weighted_node.node];
    const std::uint32_t first_index = is_terminal ? 0 : range.leaf_begin;
    if (first_index < range.leaf_end) {
      events_.push_back({first_index, weighted_node});
      events_.push_back({range.leaf_end, {weighted_node.node, -weighted_node.fraction}});
    }
    return first_index > 0;
  });
  // Sort by alpha index, then removals before insertions, then node id for determinism.
  std::ranges::sort(events_, {}, [](const Event& event) {
    return std::uint64_t{event.alpha_index} << 33 | std::uint64_t{event.weighted_node.fraction > 0} << 32 |
           event.weighted_node.node;
  });
  int active_node_count = 0;
  for (std::size_t index = 0; index + 1 < events_.size(); ++index) {
    const auto [alpha_index, weighted_node] = events_[index];
    if (active_node_count == 0) prediction_.assign(tree_->get_output_count(), 0.0);
    active_node_count += weighted_node.fraction > 0 ? 1 : -1;
    tree_->add_prediction(weighted_node, row, prediction_);
    const std::uint32_t end = events_[index + 1].alpha_index;
    if (end > alpha_index)
      add_loss_to_range(alpha_index, end, compute_loss(has_classes_, prediction_, target), weight);
  }
}

void PathErrorAccumulator::add_loss_to_range(std::size_t begin, std::size_t end, double loss, double weight) {
  if (loss == 0) return;
  const auto accumulate_loss = [&](LossSums& sums) {
    sums.loss += weight * loss;
    sums.squared_loss += weight * loss * loss;
  };
  for (begin += alphas_.size(), end += alphas_.size(); begin < end; begin /= 2, end /= 2) {
    if (begin % 2 == 1) accumulate_loss(sums_[begin++]);
    if (end % 2 == 1) accumulate_loss(sums_[--end]);
  }
}

std::vector<PathErrorAccumulator::Estimate> PathErrorAccumulator::compute_estimates() const {
  std::vector<Estimate> estimates(alphas_.size());
  for (std::size_t alpha_index = 0; total_weight_ > 0 && alpha_index < estimates.size(); ++alpha_index) {
    LossSums total;
    for (std::size_t index = alpha_index + alphas_.size(); index > 0; index /= 2) {
      total.loss += sums_[index].loss;
      total.squared_loss += sums_[index].squared_loss;
    }
    const double mean = total.loss / total_weight_;
    estimates[alpha_index] = {
        mean, std::sqrt(std::max(0.0, total.squared_loss / total_weight_ - mean * mean) / row_count_)};
  }
  return estimates;
}

}  // namespace coppice
