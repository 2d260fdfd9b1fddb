#include "tree/tree_builder.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "tree/pruning/pruning.h"

namespace coppice {

namespace {

constexpr std::size_t kMaxTreeBytes = 400'000'000;

}  // namespace

TreeBuilder::TreeBuilder(const TreeFitInput& input, Mode mode, std::span<double> train_predictions)
    : input_(&input),
      order_(mode == Mode::Batch ? GrowthOrder::DepthFirst : input.params.order),
      train_predictions_(train_predictions),
      splitter_(input, NodeSplitter::SearchMode::BestOnly),
      partitioner_(input),
      subtree_grower_(mode == Mode::Batch ? SubtreeGrower::make_if_supported(input) : nullptr),
      tree_(input.get_output_count(), splitter_.get_evaluator().get_regressors(),
            input.params.is_j48() ? std::span(input.data->get_schema().declared_class_order.indices)
                                  : std::span<const std::uint32_t>()),
      root_rows_(make_root_rows(input, get_max_delegated_count())),
      root_sample_count_(root_rows_.samples.size()),
      max_nodes_(kMaxTreeBytes / (48 + sizeof(double) * input.get_output_count() +
                                  sizeof(Slope) * splitter_.get_evaluator().get_regressors().size())),
      status_(check_validation_rows(input)) {
  tree_.cutoff = input.cutoff;
  if (2 * root_sample_count_ > max_nodes_) subtree_grower_.reset();  // it does not check the memory limit
  constexpr std::uint32_t kReservedDepth = 8;
  tree_.reserve(2U << std::min(input.params.max_depth, kReservedDepth));
  new_nodes_.rows = {&root_rows_, 1};
  evaluate_new_nodes(mode == Mode::Batch ? Deadline::make_unlimited() : Deadline(0));
}

bool TreeBuilder::run_until(const Deadline& deadline) {
  while (split_next_node(deadline)) {
    if (deadline.is_expired()) return false;
  }
  if (status_ && !is_best_first() && order_ != input_->params.order) {
    tree_ = std::move(tree_).reorder_breadth_first();
  } else {
    tree_.shrink_to_fit();
  }
  return true;
}

bool TreeBuilder::split_next_node(const Deadline& deadline) {
  if (status_ && !evaluate_new_nodes(deadline)) return true;
  while (!open_nodes_.empty() && status_) {
    // 1. Take the next open node, unless its split would exceed a limit.
    const OpenNode node = pop_next_node();
    if (node.is_delegated) {
      subtree_grower_->grow_subtree(tree_, node.id, node.rows);
      return true;
    }
    if (!node.is_forced && tree_.get_leaf_count() + node.split.branch_count - 1 > input_->params.max_leaves)
      continue;
    if (Status memory_status = check_memory_limits(node); !memory_status) {
      status_ = std::move(memory_status);
      break;
    }

    // 2. Apply its split, and partition its rows among the branches.
    tree_.split_leaf(node.id, node.split, node.weighted_gain);
    const std::span<NodeRows> children = partitioner_.partition_rows(node.rows, node.split);

    // 3. Add a leaf per branch. It becomes an open node if the NodeSplitter selects a split for it.
    new_nodes_ = {children, node.id, static_cast<NodeId>(tree_.size()), open_nodes_.size()};
    evaluate_new_nodes(deadline);
    return true;
  }
  return false;
}

// Returns false if `deadline` interrupted a search.
bool TreeBuilder::evaluate_new_nodes(const Deadline& deadline) {
  if (new_nodes_.rows.empty()) return true;
  for (std::size_t& index = new_nodes_.evaluated_count; index < new_nodes_.rows.size(); ++index) {
    const NodeId id = new_nodes_.first_id + index;
    if (subtree_grower_ && new_nodes_.rows[index].samples.size() <= get_max_delegated_count()) {
      delegate_node(id, std::move(new_nodes_.rows[index]));
      continue;
    }
    SplitDecision* decision = splitter_.evaluate_node_until(new_nodes_.rows[index], deadline);
    if (decision == nullptr) {
      add_unevaluated_leaves();
      return false;
    }
    if (id == tree_.size()) add_leaf(decision->node, decision->stop_reason == StopReason::Empty);
    open_or_finish_node(id, std::move(new_nodes_.rows[index]), *decision);
  }
  if (!is_best_first() && order_ == GrowthOrder::DepthFirst) {
    std::reverse(open_nodes_.begin() + new_nodes_.previous_open_count,
                 open_nodes_.end());  // so that branch 0 is popped first
  }
  new_nodes_.rows = {};
  return true;
}

void TreeBuilder::add_leaf(NodeStats& node, bool is_empty) {
  if (is_empty) {
    node.value.assign_range(tree_.get_value(new_nodes_.parent));
    node.slopes.assign_range(tree_.get_slopes(new_nodes_.parent));
  }
  tree_.add_leaf(node.weight, node.impurity, node.value, node.slopes);
}

void TreeBuilder::delegate_node(NodeId id, NodeRows&& rows) {
  splitter_.get_evaluator().compute_node_stats(rows.samples, delegated_stats_);
  if (id == tree_.size()) add_leaf(delegated_stats_, false);
  open_sample_count_ += rows.samples.size();
  open_nodes_.push_back({.id = id, .rows = std::move(rows), .is_delegated = true});
}

// The tree is displayed while a search is interrupted, so each split must have all its children.
void TreeBuilder::add_unevaluated_leaves() {
  for (const NodeRows& rows : new_nodes_.rows.subspan(tree_.size() - new_nodes_.first_id)) {
    NodeStats node;
    if (!rows.samples.empty()) splitter_.get_evaluator().compute_node_stats(rows.samples, node);
    add_leaf(node, rows.samples.empty());
  }
}

double TreeBuilder::estimate_progress() const {
  constexpr double kRootFraction = 0.3;
  if (tree_.size() == 1) return kRootFraction * splitter_.get_searched_fraction();
  double sample_count = open_sample_count_;
  for (std::size_t index = new_nodes_.evaluated_count; index < new_nodes_.rows.size(); ++index)
    sample_count += new_nodes_.rows[index].samples.size();
  return std::lerp(1.0, kRootFraction, std::min(sample_count / root_sample_count_, 1.0));
}

void TreeBuilder::open_or_finish_node(NodeId id, NodeRows&& rows, SplitDecision& decision) {
  const NodeStats& node = decision.node;
  if (decision.stop_reason != StopReason::None) {
    if (train_predictions_.empty() || rows.has_fractions || tree_.has_linear_leaves()) return;
    for (const double value = node.value[0]; const NodeSample& sample : rows.samples)
      train_predictions_[sample.row] = value;
    return;
  }

  SplitCandidate& applied =
      decision.forced_candidate ? *decision.forced_candidate : decision.candidates[decision.best_index];
  open_sample_count_ += rows.samples.size();
  open_nodes_.push_back({id, std::move(rows), std::move(applied.split),
                         applied.get_uncorrected_gain() * splitter_.get_evaluator().get_gain_scale(node),
                         decision.forced_candidate.has_value()});
  if (is_best_first()) std::ranges::push_heap(open_nodes_, has_lower_priority);
}

TreeBuilder::OpenNode TreeBuilder::pop_next_node() {
  if (is_best_first()) std::ranges::pop_heap(open_nodes_, has_lower_priority);
  const bool is_fifo = !is_best_first() && order_ == GrowthOrder::BreadthFirst;
  OpenNode node = std::move(is_fifo ? open_nodes_.front() : open_nodes_.back());
  is_fifo ? open_nodes_.pop_front() : open_nodes_.pop_back();
  open_sample_count_ -= node.rows.samples.size();
  return node;
}

// Forced splits have the highest priority. Gains equal to twelve digits are tied, and the lower node id comes
// first.
bool TreeBuilder::has_lower_priority(const OpenNode& a, const OpenNode& b) {
  const auto quantize_gain = [](double gain) {
    return (std::bit_cast<std::uint64_t>(gain) + (1 << 12)) >> 13;
  };
  return std::tuple(a.is_forced, quantize_gain(a.weighted_gain), b.id) <
         std::tuple(b.is_forced, quantize_gain(b.weighted_gain), a.id);
}

Status TreeBuilder::check_memory_limits(const OpenNode& node) const {
  constexpr std::uint64_t kMaxOpenSamples = 40'000'000;
  if (tree_.size() + node.split.branch_count > max_nodes_)
    return make_failure("error.tree_too_large"_t(max_nodes_));
  const std::uint64_t max_child_samples = std::uint64_t{node.split.branch_count} * node.rows.samples.size();
  if (open_sample_count_ + max_child_samples > kMaxOpenSamples &&
      open_sample_count_ + partitioner_.count_sample_copies(node.rows, node.split) > kMaxOpenSamples) {
    return make_failure("error.too_many_fractions"_t);
  }
  return {};
}

Status TreeBuilder::get_status() const { return status_; }

Result<Tree> build_tree(const TreeFitInput& input) {
  TreeBuilder builder(input, TreeBuilder::Mode::Batch);
  builder.run_until(Deadline::make_unlimited());
  COPPICE_TRY(builder.get_status());
  return builder.take_tree();
}

}  // namespace coppice
