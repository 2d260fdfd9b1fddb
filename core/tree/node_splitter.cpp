#include "tree/node_splitter.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "tree/j48_split_policy.h"
#include "tree/standard_split_policy.h"

namespace coppice {

NodeSplitter::NodeSplitter(const TreeFitInput& input, SearchMode mode)
    : input_(&input),
      evaluator_(input),
      rows_per_weight_(input.params.chi2_p ? input.compute_rows_per_weight() : 1) {
  if (input.params.is_j48()) {
    policy_ = std::make_unique<J48SplitPolicy>(input, evaluator_);
  } else {
    policy_ = std::make_unique<StandardSplitPolicy>(input, evaluator_, mode == SearchMode::BestOnly);
  }
  for (const ForcedSplit& forced : input.forced_splits) {
    Seed seed = input.seed;
    for (const std::uint32_t branch : forced.path) seed = Random::derive_seed(seed, branch);
    forced_splits_[seed] = forced;
  }
}

SplitDecision& NodeSplitter::evaluate_node(const NodeRows& rows) {
  evaluate_node_until(rows, Deadline::make_unlimited());
  return decision_;
}

SplitDecision* NodeSplitter::evaluate_node_until(const NodeRows& rows, const Deadline& deadline) {
  StopReason& stop_reason = decision_.stop_reason;
  if (!is_interrupted_) {
    decision_.reset();
    if (rows.samples.empty()) {
      decision_.node = {};
      stop_reason = StopReason::Empty;
      return &decision_;
    }

    // 1. Compute the node's prediction and impurity.
    evaluator_.compute_node_stats(rows.samples, decision_.node);

    // 2. Stop if the node is pure, too deep or too small.
    stop_reason = policy_->check_stopping_rules(rows, decision_.node);
  }

  // 3. Find each feature's best split, and select the best of those.
  if (stop_reason == StopReason::None) {
    is_interrupted_ = !policy_->find_candidates(rows, decision_, deadline);
    if (is_interrupted_) return nullptr;
    stop_reason = policy_->select_best_candidate(decision_);
  }

  // 4. Stop if a pre-pruning test rejects that split.
  if (stop_reason == StopReason::None)
    stop_reason = run_pre_pruning_tests(rows, decision_.get_best_candidate().split);

  // 5. Override the decision if the user specified one for this node.
  if (const auto forced = forced_splits_.find(rows.seed); forced != forced_splits_.end())
    apply_forced_split(forced->second, rows);
  return &decision_;
}

SplitDecision& NodeSplitter::evaluate_fitted_node(const NodeRows& rows, const Tree& tree, NodeId node) {
  if (rows.samples.empty() || !tree.is_redistributed(node)) return evaluate_node(rows);
  decision_.reset();
  decision_.is_redistributed = true;
  evaluator_.compute_node_stats(rows.samples, decision_.node);
  if (tree.is_leaf(node)) {
    decision_.stop_reason = tree.is_pruned(node)     ? StopReason::Pruned
                            : decision_.node.is_pure ? StopReason::Pure
                                                     : StopReason::Redistributed;
    return decision_;
  }
  decision_.stop_reason = StopReason::None;
  decision_.candidates.push_back(
      evaluate_fixed_split(*input_, evaluator_, rows.samples, tree.get_split(node)));
  decision_.best_index = 0;
  decision_.mean_gain = 0;
  return decision_;
}

StopReason NodeSplitter::run_pre_pruning_tests(const NodeRows& rows, const Split& split) {
  const TreeParams& params = input_->params;
  StopReason stop_reason = StopReason::None;
  if (params.pre_prune && input_->validation != nullptr) {
    decision_.validation = run_validation_test(*input_, evaluator_, rows, decision_.node, split);
    if (!decision_.validation->is_split_better()) stop_reason = StopReason::Validation;
  }
  if (params.chi2_p && input_->has_classes()) {
    decision_.chi_square = run_chi_square_test(*input_, rows.samples, split, rows_per_weight_);
    if (decision_.chi_square->p > *params.chi2_p) stop_reason = StopReason::ChiSquare;
  }
  return stop_reason;
}

void NodeSplitter::apply_forced_split(const ForcedSplit& forced, const NodeRows& rows) {
  if (decision_.node.is_pure) return;
  if (!forced.is_leaf) {
    decision_.forced_candidate = evaluate_forced_split(rows, forced.feature, forced.threshold);
    if (!decision_.forced_candidate) return;
    if (decision_.sampled_features.empty()) {
      // A stopping rule skipped the search, but the UI compares the forced split with the best one.
      policy_->find_candidates(rows, decision_, Deadline::make_unlimited());
      std::ignore = policy_->select_best_candidate(decision_);
    }
    std::ignore = run_pre_pruning_tests(rows, decision_.forced_candidate->split);
  }
  decision_.overridden_stop_reason =
      std::exchange(decision_.stop_reason, forced.is_leaf ? StopReason::ForcedLeaf : StopReason::None);
}

std::optional<SplitCandidate> NodeSplitter::evaluate_forced_split(const NodeRows& rows, std::uint32_t feature,
                                                                  std::optional<double> threshold) {
  if (rows.samples.empty() || !std::ranges::contains(input_->sample.features, feature)) return std::nullopt;
  return policy_->evaluate_forced_split(rows, decision_.node, feature, threshold);
}

}  // namespace coppice
