#include "tree/explain.h"

#include <algorithm>

namespace coppice {

NodeExplanation::NodeExplanation(const TreeFitInput& input, const Tree& tree, NodeId node, bool is_deferred)
    : input_(&input), splitter_(input), node_(node), rows_(make_root_rows(input)) {
  Partitioner partitioner(input);
  const std::vector<NodeId> path = tree.get_path_to(node);
  for (std::size_t index = 1; index < path.size(); ++index) {
    const NodeId parent = path[index - 1];
    rows_ =
        partitioner.partition_rows(rows_, tree.get_split(parent))[path[index] - tree.get_child(parent, 0)];
  }
  if (!is_deferred) run_until(tree, Deadline::make_unlimited());
}

bool NodeExplanation::run_until(const Tree& tree, const Deadline& deadline) {
  if (!is_searched_) {
    const SplitDecision* decision = tree.is_redistributed(node_)
                                        ? &splitter_.evaluate_fitted_node(rows_, tree, node_)
                                        : splitter_.evaluate_node_until(rows_, deadline);
    if (decision == nullptr) return false;
    is_searched_ = true;
    decision_ = *decision;
    if (decision_.stop_reason == StopReason::NoUsableFeature && !input_->params.is_j48())
      decision_.stop_reason = diagnose_no_usable_feature();
    if (decision_.stop_reason == StopReason::None && tree.is_leaf(node_))
      decision_.stop_reason = tree.is_pruned(node_) ? StopReason::Pruned : StopReason::MaxLeaves;
    rank_candidates();
  }
  while (measured_count_ < ranking_.size()) {
    RankedCandidate& ranked = ranking_[measured_count_++];
    compute_child_impurity(ranked);
    // Only a feature with missing values needs a pass over the rows.
    if (input_->get_column(ranked.candidate.split.feature).has_missing && deadline.is_expired()) break;
  }
  return measured_count_ == ranking_.size();
}

std::optional<SplitCandidate> NodeExplanation::evaluate_forced_split(std::uint32_t feature,
                                                                     std::optional<double> threshold) {
  if (decision_.node.is_pure) return std::nullopt;
  return splitter_.evaluate_forced_split(rows_, feature, threshold);
}

bool NodeExplanation::has_missing_values() const {
  const auto is_incomplete = [&](const NodeSample& sample) {
    return std::ranges::any_of(input_->data->get_rows().get_row(sample.row), is_missing);
  };
  return input_->params.missing_rule == MissingRule::Fractional &&
         std::ranges::any_of(rows_.samples, is_incomplete);
}

bool NodeExplanation::is_tied_with_best(const SplitCandidate& candidate) const {
  return !decision_.candidates.empty() &&
         splitter_.compute_ranking_score(candidate) >=
             splitter_.compute_ranking_score(decision_.get_best_candidate()) - decision_.node.tolerance;
}

void NodeExplanation::rank_candidates() {
  if (decision_.candidates.empty()) return;
  const double best_score = splitter_.compute_ranking_score(decision_.get_best_candidate());
  const auto is_tied = [&](const SplitCandidate& other) { return is_tied_with_best(other); };
  const bool has_tie = best_score > -kInfinity && std::ranges::count_if(decision_.candidates, is_tied) > 1;
  for (const SplitCandidate& candidate : decision_.candidates) {
    ranking_.push_back({candidate, has_tie && is_tied(candidate),
                        !candidate.is_dropped && splitter_.compute_ranking_score(candidate) == -kInfinity});
  }
  const std::uint32_t best_feature = decision_.get_best_candidate().split.feature;
  std::ranges::stable_sort(ranking_, std::greater{}, [&](const RankedCandidate& ranked) {
    const SplitCandidate& candidate = ranked.candidate;
    return std::tuple(candidate.split.feature == best_feature,
                      ranked.ties_best ? best_score : splitter_.compute_ranking_score(candidate),
                      ranked.is_below_mean_gain || candidate.is_dropped ? candidate.get_gain_ratio() : 0);
  });
}

void NodeExplanation::compute_child_impurity(RankedCandidate& ranked) const {
  const Split& split = ranked.candidate.split;
  const double gain = ranked.candidate.get_uncorrected_gain();
  const bool may_skip_rows =
      split.missing_branch == kEveryBranch && input_->get_column(split.feature).has_missing;
  const NodeStats known = may_skip_rows ? compute_gain_breakdown(split).parent : decision_.node;
  ranked.known_fraction = known.weight / decision_.node.weight;
  ranked.child_impurity =
      std::max(0.0, subtract_with_tolerance(known.impurity, gain / ranked.known_fraction));
}

// Relaxes the size limits one at a time to find which one rules out every split.
StopReason NodeExplanation::diagnose_no_usable_feature() const {
  TreeFitInput relaxed = *input_;
  relaxed.forced_splits.clear();
  const auto has_candidates = [&] { return !NodeSplitter(relaxed).evaluate_node(rows_).candidates.empty(); };
  relaxed.params.min_child_weight = 0;
  if (input_->params.min_child_weight > 0 && has_candidates()) return StopReason::MinChildWeight;
  relaxed.params.min_leaf = 0;
  if (input_->params.min_leaf > 0 && has_candidates()) return StopReason::MinLeaf;
  if (input_->params.missing_rule != MissingRule::Fractional) return StopReason::NoUsableFeature;
  // A forced split ignores the rule that the rows with a known value must have different targets.
  NodeSplitter splitter(relaxed);
  splitter.evaluate_node(rows_);
  const auto can_split = [&](std::uint32_t feature) {
    return splitter.evaluate_forced_split(rows_, feature, {}).has_value();
  };
  return std::ranges::any_of(decision_.sampled_features, can_split) ? StopReason::KnownRowsPure
                                                                    : StopReason::NoUsableFeature;
}

GainBreakdown NodeExplanation::compute_gain_breakdown(const Split& split) const {
  std::vector<NodeSample> included_samples;
  included_samples.reserve(rows_.samples.size());
  std::vector<std::vector<NodeSample>> branches(split.branch_count);
  GainBreakdown breakdown{.branches = std::vector<NodeStats>(split.branch_count)};
  for (const NodeSample& sample : rows_.samples) {
    const double value = input_->data->get_rows().get_value(sample.row, split.feature);
    const int branch = split.get_branch(value);
    breakdown.missing_count += is_missing(value) ? 1 : 0;
    if (branch < 0) continue;
    included_samples.push_back(sample);
    branches[branch].push_back(sample);
  }
  splitter_.get_evaluator().compute_node_stats(included_samples, breakdown.parent);
  for (std::size_t branch = 0; branch < split.branch_count; ++branch) {
    if (!branches[branch].empty())
      splitter_.get_evaluator().compute_node_stats(branches[branch], breakdown.branches[branch]);
  }
  return breakdown;
}

std::vector<ThresholdGain> NodeExplanation::compute_gain_curve(const SplitCandidate& candidate) {
  if (candidate.split.kind != SplitKind::Threshold || decision_.is_redistributed) return {};
  if (input_->params.random_thresholds)
    return {{candidate.split.threshold, candidate.gain, candidate.get_gain_ratio()}};
  return splitter_.compute_gain_curve(candidate.split.feature);
}

void replay_tree(const TreeFitInput& input, const Tree& tree,
                 const std::function<void(NodeId, const SplitDecision&)>& on_enter,
                 const std::function<void(NodeId)>& on_leave) {
  struct StackFrame {
    NodeId node;
    std::optional<NodeRows> rows;  // nullopt once the node has been entered
  };
  NodeSplitter splitter(input);
  Partitioner partitioner(input);
  std::vector<StackFrame> pending{{kRoot, make_root_rows(input)}};
  while (!pending.empty()) {
    const auto [node, rows] = std::move(pending.back());
    pending.pop_back();
    if (!rows) {
      on_leave(node);
      continue;
    }
    on_enter(node, splitter.evaluate_fitted_node(*rows, tree, node));
    pending.push_back({node, std::nullopt});
    if (tree.is_leaf(node)) continue;
    const std::span<NodeRows> children = partitioner.partition_rows(*rows, tree.get_split(node));
    for (std::size_t branch = children.size(); branch-- > 0;) {
      pending.push_back({tree.get_child(node, branch), std::move(children[branch])});
    }
  }
}

}  // namespace coppice
