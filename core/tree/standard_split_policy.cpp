#include "tree/standard_split_policy.h"

#include <algorithm>
#include <utility>

#include "support/statistics.h"
#include "tree/missing_values.h"

namespace coppice {
namespace {

// The gain cannot exceed the node's impurity. Rounding error is guaranteed to be well below the tolerance
// only in small nodes with integer weights, which is also where perfect splits are common.
bool is_max_possible_gain(const NodeStats& node, double gain) {
  return node.has_integer_weights && node.stats.mass <= 64 && gain >= node.impurity - node.tolerance / 4;
}

}  // namespace

StandardSplitPolicy::StandardSplitPolicy(const TreeFitInput& input, const CriterionEvaluator& evaluator,
                                         bool is_best_only)
    : input_(&input),
      // Gain ratio needs every feature's gain for their mean.
      is_best_only_(is_best_only && input.params.criterion != Criterion::GainRatio),
      regressor_count_(evaluator.get_regressors().size()),
      feature_splitter_(input, evaluator),
      feature_pool_(input.sample.features) {}

StopReason StandardSplitPolicy::check_stopping_rules(const NodeRows& rows, const NodeStats& node) const {
  const TreeParams& params = input_->params;
  if (node.is_pure) return StopReason::Pure;
  if (params.purity < 1 && input_->has_classes() &&
      std::ranges::max(node.value) >= params.purity - kTieTolerance) {
    return StopReason::PurityThreshold;
  }
  if (rows.depth >= params.max_depth) return StopReason::MaxDepth;
  if (rows.has_fractions) return check_fractional_rows(rows, node.stats.mass);
  return node.stats.mass < params.min_split ? StopReason::MinSplit : StopReason::None;
}

// MissingRule::Fractional copies a row to every child, so the sample count does not bound the depth. Without
// these limits on mass, fractional rows would be split off one at a time.
StopReason StandardSplitPolicy::check_fractional_rows(const NodeRows& rows, double mass) const {
  const TreeParams& params = input_->params;
  if (params.min_leaf == 0) {
    if (count_draws(*input_, rows.samples) < params.min_split) return StopReason::MinSplit;
    return has_mass(mass, 1) ? StopReason::None : StopReason::LessThanOneRow;
  }
  if (input_->has_classes() && !has_mass(compute_minority_mass(*input_, rows.samples), 1))
    return StopReason::AlmostPure;
  return has_mass(mass, params.min_split) ? StopReason::None : StopReason::MinSplit;
}

bool StandardSplitPolicy::find_candidates(const NodeRows& rows, SplitDecision& decision,
                                          const Deadline& deadline) {
  if (decision.sampled_features.empty()) {
    feature_splitter_.set_node(rows, decision.node);
    random_ = Random(rows.seed);
    best_gain_ = -kInfinity;
    // Undoing the previous node's swaps is faster than copying a long feature list.
    for (; !swap_indices_.empty(); swap_indices_.pop_back())
      std::swap(feature_pool_[swap_indices_.size() - 1], feature_pool_[swap_indices_.back()]);
  }
  const std::uint32_t max_features = input_->params.max_features;
  const double feature_cost = estimate_feature_cost(rows.samples.size(), regressor_count_);
  const std::uint32_t first_index = decision.sampled_features.size();
  for (std::uint32_t draw_index = first_index; draw_index < feature_pool_.size(); ++draw_index) {
    // Sampling continues past `max_features` until a usable feature is found.
    if (draw_index >= max_features && !decision.candidates.empty()) break;
    if (draw_index > first_index && should_yield(feature_cost, deadline)) return false;
    if (max_features != kNoLimit) {
      swap_indices_.push_back(draw_index + random_.next_int(feature_pool_.size() - draw_index));
      std::swap(feature_pool_[draw_index], feature_pool_[swap_indices_.back()]);
    }
    decision.sampled_features.push_back(feature_pool_[draw_index]);
    std::optional<SplitCandidate> candidate =
        feature_splitter_.find_best_split(feature_pool_[draw_index], random_);
    if (!candidate) continue;
    const double gain = decision.candidates.emplace_back(std::move(*candidate)).gain;
    if (!is_best_only_ || gain <= best_gain_ + decision.node.tolerance) continue;
    if (is_max_possible_gain(decision.node, gain)) break;
    feature_splitter_.set_gain_lower_bound(best_gain_ = gain);
  }
  return true;
}

double StandardSplitPolicy::compute_ranking_score(const SplitDecision& decision,
                                                  const SplitCandidate& candidate) const {
  const TreeParams& params = input_->params;
  if (params.criterion != Criterion::GainRatio) return candidate.gain;
  const bool is_below_mean = candidate.gain < decision.mean_gain - decision.node.tolerance;
  return params.require_mean_gain && is_below_mean ? -kInfinity : candidate.get_gain_ratio();
}

StopReason StandardSplitPolicy::select_best_candidate(SplitDecision& decision) const {
  const std::vector<SplitCandidate>& candidates = decision.candidates;
  if (candidates.empty()) return StopReason::NoUsableFeature;
  const double tolerance = decision.node.tolerance;

  decision.mean_gain = 0;
  for (const SplitCandidate& candidate : candidates) decision.mean_gain += candidate.gain;
  decision.mean_gain /= candidates.size();
  decision.best_index = 0;
  for (std::size_t index = 1; index < candidates.size(); ++index) {
    if (compute_ranking_score(decision, candidates[index]) >
        compute_ranking_score(decision, decision.get_best_candidate()) + tolerance)
      decision.best_index = index;
  }

  const TreeParams& params = input_->params;
  const double gain = decision.get_best_candidate().gain;
  if (params.criterion == Criterion::SecondOrder && gain <= params.gamma + tolerance)
    return StopReason::Gamma;
  return gain < params.min_gain - tolerance ? StopReason::MinGain : StopReason::None;
}

std::vector<ThresholdGain> StandardSplitPolicy::compute_gain_curve(std::uint32_t feature) {
  std::vector<ThresholdGain> curve;
  Random unused_random(0);
  feature_splitter_.find_best_split(feature, unused_random, &curve);
  return curve;
}

std::optional<SplitCandidate> StandardSplitPolicy::evaluate_forced_split(const NodeRows& rows,
                                                                         const NodeStats& node,
                                                                         std::uint32_t feature,
                                                                         std::optional<double> threshold) {
  feature_splitter_.set_node(rows, node);
  Random random(rows.seed);
  return feature_splitter_.evaluate_forced_split(feature, threshold, random);
}

}  // namespace coppice
