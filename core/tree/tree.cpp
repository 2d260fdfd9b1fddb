#include "tree/tree.h"

#include <algorithm>
#include <bit>

namespace coppice {
namespace {

// `items` holds `stride` elements per node.
template <class Item>
std::vector<Item> reorder_items(const std::vector<Item>& items, std::span<const NodeId> old_ids,
                                std::size_t stride) {
  std::vector<Item> reordered(items.size());
  for (std::size_t k = 0; k < stride; ++k) {
    for (std::size_t node = 0; node < old_ids.size(); ++node)
      reordered[node * stride + k] = items[old_ids[node] * stride + k];
  }
  return reordered;
}

}  // namespace

NodeId Tree::add_leaf(double weight, double impurity, std::span<const double> value,
                      std::span<const Slope> slopes) {
  nodes_.push_back({.first_child = static_cast<NodeId>(nodes_.size())});
  weights_.push_back(weight);
  impurities_.push_back(impurity);
  for (const double output : value) values_.push_back(output);
  for (const Slope& slope : slopes) slopes_.push_back(slope);
  return nodes_.size() - 1;
}

void Tree::reserve(std::size_t node_count) {
  nodes_.reserve(node_count);
  weights_.reserve(node_count);
  impurities_.reserve(node_count);
  values_.reserve(node_count * output_count_);
  history_.reserve(node_count / 2);
}

void Tree::shrink_to_fit() { *this = Tree(*this); }

std::size_t Tree::count_bytes() const {
  constexpr std::size_t kAllocationOverhead = 8;
  const auto count_array_bytes = [](const auto&... arrays) {
    return ((arrays.empty() ? 0 : arrays.size() * sizeof arrays[0] + kAllocationOverhead) + ...);
  };
  std::size_t byte_count = sizeof(Tree) + count_array_bytes(nodes_, weights_, impurities_, values_,
                                                            categorical_splits_, categorical_split_indices_,
                                                            history_, regressors_, class_ranks_, slopes_);
  for (const Split& split : categorical_splits_) byte_count += count_array_bytes(split.routes);
  return byte_count;
}

// Two bits for each of the first kMaxPackedCategories categories: its branch plus one, or 0 to fall back to
// Split::get_branch().
std::uint64_t Tree::pack_branches(const Split& split) {
  std::uint64_t packed = 0;
  const auto pack_branch = [&](std::uint32_t category, std::uint64_t branch) {
    if (category < kMaxPackedCategories && branch < 3) packed |= (branch + 1) << 2 * category;
  };
  for (const CategoryRoute& route : split.routes) pack_branch(route.category, route.branch);
  if (split.has_identity_routes()) {
    for (std::uint32_t category = 0; category < std::min(split.branch_count, 3U); ++category)
      pack_branch(category, category);
  }
  return packed;
}

void Tree::link_children(NodeId node, NodeId first_child, const Split& split, double weighted_gain) {
  Node& split_node = nodes_[node];
  split_node.first_child = first_child;
  split_node.feature = split.feature;
  split_node.is_categorical = split.kind != SplitKind::Threshold;
  if (split_node.is_categorical) {
    split_node.threshold = std::bit_cast<double>(pack_branches(split));
    categorical_split_indices_.resize(std::max<std::size_t>(categorical_split_indices_.size(), node + 1));
    categorical_split_indices_[node] = categorical_splits_.size();
    categorical_splits_.push_back(split);
  } else {
    split_node.threshold = split.threshold;
  }
  split_node.missing_branch = split.missing_branch <= INT8_MAX ? split.missing_branch : kNoBranch;
  record_split(node, first_child, weighted_gain);
}

void Tree::record_split(NodeId node, NodeId first_child, double weighted_gain) {
  if (node >= first_deepest_node_) {
    ++depth_bound_;
    first_deepest_node_ = first_child;
  }
  history_.push_back({node, weighted_gain});
}

std::uint32_t Tree::get_branch_count(NodeId node) const {
  if (is_leaf(node)) return 0;
  return nodes_[node].is_categorical ? get_categorical_split(node).branch_count : 2;
}

Split Tree::get_split(NodeId node) const {
  const Node& split_node = nodes_[node];
  if (split_node.is_categorical) return get_categorical_split(node);
  return {.feature = split_node.feature,
          .threshold = split_node.threshold,
          .missing_branch = split_node.missing_branch};
}

std::size_t Tree::compute_depth() const {
  std::vector<std::uint32_t> depths(size());
  for (const SplitRecord& record : history_) {
    std::fill_n(depths.begin() + get_child(record.node, 0), get_branch_count(record.node),
                depths[record.node] + 1);
  }
  return std::ranges::max(depths);
}

NodeId Tree::get_parent(NodeId node) const {
  if (!node_links_.empty()) return node_links_[node].parent;
  const auto get_first_child = [&](const SplitRecord& record) { return get_child(record.node, 0); };
  return std::prev(std::ranges::upper_bound(history_, node, {}, get_first_child))->node;
}

std::vector<NodeId> Tree::get_path_to(NodeId node) const {
  std::vector<NodeId> path{node};
  while (path.back() != kRoot) path.push_back(get_parent(path.back()));
  std::ranges::reverse(path);
  return path;
}

Tree Tree::copy_after_splits(std::size_t count) const {
  if (!node_links_.empty()) {
    std::vector<NodeId> later_split_nodes;
    for (std::size_t split_index = count; split_index < history_.size(); ++split_index)
      later_split_nodes.push_back(history_[split_index].node);
    Tree truncated = copy_pruned_at(later_split_nodes);
    truncated.pruned_nodes_ = pruned_nodes_;
    return truncated;
  }
  const std::size_t node_count = count < history_.size() ? get_child(history_[count].node, 0) : size();
  Tree truncated = *this;
  for (std::size_t split_index = count; split_index < history_.size(); ++split_index)
    truncated.nodes_[history_[split_index].node] = {.first_child = history_[split_index].node};
  truncated.nodes_.resize(node_count);
  truncated.weights_.resize(node_count);
  truncated.impurities_.resize(node_count);
  truncated.values_.resize(node_count * output_count_);
  truncated.slopes_.resize(node_count * regressors_.size());
  truncated.history_.resize(std::min(count, history_.size()));
  return truncated;
}

void Tree::create_node_links() {
  if (!node_links_.empty()) return;
  node_links_.resize(size());
  for (const SplitRecord& record : history_) {
    const NodeId first = node_links_[record.node].first_child = nodes_[record.node].first_child;
    for (NodeId child = first; child < first + get_branch_count(record.node); ++child)
      node_links_[child].parent = record.node;
  }
}

void Tree::update_reachability() {
  pruned_descendant_count_ = 0;
  // A parent's id is below its children's, so one pass reaches every descendant.
  for (NodeId node = kRoot + 1; node < size(); ++node) {
    NodeLinks& links = node_links_[node];
    links.is_detached = links.is_detached || is_detached(links.parent);
    links.is_pruned_descendant =
        links.is_detached || is_leaf(links.parent) || is_pruned_descendant(links.parent);
    pruned_descendant_count_ += links.is_pruned_descendant ? 1 : 0;
  }
  std::erase_if(history_, [&](const SplitRecord& record) {
    return is_leaf(record.node) || is_pruned_descendant(record.node);
  });
}

Tree Tree::copy_pruned_at(std::span<const NodeId> pruned_nodes) const {
  Tree pruned = *this;
  if (pruned_nodes.empty()) return pruned;
  pruned.create_node_links();
  for (const NodeId node : pruned_nodes) {
    if (pruned.is_leaf(node)) continue;
    pruned.nodes_[node].first_child = node;
    pruned.pruned_nodes_.push_back(node);
  }
  std::ranges::sort(pruned.pruned_nodes_);
  pruned.update_reachability();
  return pruned;
}

Tree Tree::copy_raised_at(std::span<const NodeId> raised_nodes) const {
  Tree raised = *this;
  raised.create_node_links();
  for (const NodeId node : raised_nodes) {
    const NodeId parent = raised.get_parent(node);
    for (std::size_t branch = 0; branch < raised.get_branch_count(parent); ++branch)
      raised.node_links_[raised.get_child(parent, branch)].is_detached = true;
    for (std::size_t branch = 0; branch < raised.get_branch_count(node); ++branch)
      raised.node_links_[raised.get_child(node, branch)].parent = parent;
    raised.nodes_[parent] = raised.nodes_[node];
    raised.node_links_[parent].first_child = raised.node_links_[node].first_child;
    if (raised.nodes_[node].is_categorical)
      raised.categorical_split_indices_[parent] = raised.categorical_split_indices_[node];
  }
  raised.update_reachability();
  return raised;
}

void Tree::apply_redistribution(std::span<const RedistributedNode> redistributed_nodes) {
  std::vector<const RedistributedNode*> updates(size());
  for (const RedistributedNode& update : redistributed_nodes) {
    updates[update.node] = &update;
    weights_[update.node] = update.weight;
    impurities_[update.node] = update.impurity;
    std::ranges::copy(update.value, values_.begin() + update.node * output_count_);
    redistributed_nodes_.push_back(update.node);
  }
  std::ranges::sort(redistributed_nodes_);
  for (SplitRecord& record : history_) {
    if (updates[record.node] != nullptr) record.weighted_gain = updates[record.node]->weighted_gain;
  }
}

int Tree::select_default_class(std::span<const double> probabilities) const {
  std::size_t best = argmax(probabilities);
  const double min_probability = probabilities[best] / (1 + kTieTolerance);
  for (std::size_t k = 0; k < class_ranks_.size(); ++k) {
    if (probabilities[k] >= min_probability && class_ranks_[k] < class_ranks_[best]) best = k;
  }
  return static_cast<int>(best);
}

Tree Tree::copy_compacted() const {
  Tree compact(output_count_, regressors_, class_ranks_);
  compact.cutoff = cutoff;
  std::vector<NodeId> new_ids(size());
  const auto copy_node = [&](NodeId node) {
    new_ids[node] = compact.add_leaf(get_weight(node), get_impurity(node), get_value(node), get_slopes(node));
    if (is_pruned(node)) compact.pruned_nodes_.push_back(new_ids[node]);
    if (is_redistributed(node)) compact.redistributed_nodes_.push_back(new_ids[node]);
  };
  copy_node(kRoot);
  for (const SplitRecord& record : history_) {
    compact.split_leaf(new_ids[record.node], get_split(record.node), record.weighted_gain);
    for (std::size_t branch = 0; branch < get_branch_count(record.node); ++branch)
      copy_node(get_child(record.node, branch));
  }
  return compact;
}

Tree Tree::reorder_breadth_first() && {
  std::vector<double> gains(size());
  for (const SplitRecord& record : history_) gains[record.node] = record.weighted_gain;
  Tree reordered(output_count_, regressors_, class_ranks_);
  reordered.cutoff = cutoff;
  reordered.history_.reserve(history_.size());
  reordered.nodes_.resize(size());
  std::vector<NodeId> old_ids(size(), kRoot);
  for (NodeId node = kRoot, next = kRoot + 1; node < size(); ++node) {
    const NodeId old = old_ids[node];
    reordered.nodes_[node] = nodes_[old];
    reordered.nodes_[node].first_child = is_leaf(old) ? node : next;
    if (is_leaf(old)) continue;
    reordered.record_split(node, next, gains[old]);
    for (std::uint32_t branch = 0, count = get_branch_count(old); branch < count; ++branch)
      old_ids[next++] = nodes_[old].first_child + branch;
  }
  reordered.weights_ = reorder_items(weights_, old_ids, 1);
  reordered.impurities_ = reorder_items(impurities_, old_ids, 1);
  reordered.values_ = reorder_items(values_, old_ids, output_count_);
  reordered.slopes_ = reorder_items(slopes_, old_ids, regressors_.size());
  if (!categorical_splits_.empty()) {
    categorical_split_indices_.resize(size());
    reordered.categorical_split_indices_ = reorder_items(categorical_split_indices_, old_ids, 1);
    reordered.categorical_splits_ = std::move(categorical_splits_);
  }
  return reordered;
}

void Tree::accumulate_gains(double scale, std::span<double> totals) const {
  for (const SplitRecord& record : history_)
    totals[nodes_[record.node].feature] += scale * record.weighted_gain;
}

bool Tree::uses_feature(std::size_t feature) const {
  if (std::ranges::contains(regressors_, feature, &Regressor::feature)) return true;
  return std::ranges::any_of(
      history_, [&](const SplitRecord& record) { return nodes_[record.node].feature == feature; });
}

void Tree::serialize(ByteWriter& out) const {
  out(output_count_, nodes_, weights_, impurities_, values_, history_);
  out(categorical_split_indices_, depth_bound_, first_deepest_node_, redistributed_nodes_, class_ranks_);
  out(regressors_, slopes_, pruned_nodes_, node_links_, pruned_descendant_count_, categorical_splits_.size());
  for (const Split& split : categorical_splits_) {
    out(split.feature, split.kind, split.branch_count, split.missing_branch, split.routes);
  }
}

Tree Tree::deserialize(ByteReader& in) {
  Tree tree;
  in(tree.output_count_, tree.nodes_, tree.weights_, tree.impurities_, tree.values_, tree.history_);
  in(tree.categorical_split_indices_, tree.depth_bound_, tree.first_deepest_node_, tree.redistributed_nodes_,
     tree.class_ranks_);
  in(tree.regressors_, tree.slopes_, tree.pruned_nodes_, tree.node_links_, tree.pruned_descendant_count_);
  tree.categorical_splits_.resize(in.read_value<std::size_t>());
  for (Split& split : tree.categorical_splits_) {
    in(split.feature, split.kind, split.branch_count, split.missing_branch, split.routes);
  }
  return tree;
}

}  // namespace coppice
