#include "tree/j48_split_policy.h"

#include <algorithm>
#include <numeric>

#include "tree/kernels/split_accumulators.h"

namespace coppice {
namespace {

std::uint32_t count_j48_branches(const Feature& feature) {
  return feature.declared_order.names.empty() ? feature.train_category_count
                                              : feature.declared_order.names.size();
}

Split make_j48_multiway_split(const Schema& schema, std::uint32_t feature) {
  Split split{.feature = feature,
              .kind = SplitKind::Multiway,
              .branch_count = count_j48_branches(schema.features[feature])};
  const std::vector<std::uint32_t>& branches = schema.features[feature].declared_order.indices;
  split.routes.reserve(branches.size());
  for (std::uint32_t category = 0; category < branches.size(); ++category) {
    if (branches[category] != DeclaredOrder::kUndeclared)
      split.routes.push_back({category, branches[category]});
  }
  return split;
}

}  // namespace

double compute_j48_min_side_weight(const TreeFitInput& input, double known_weight) {
  const Schema& schema = input.data->get_schema();
  const double quotient =
      0.1 * known_weight / std::max(schema.classes.size(), schema.declared_class_order.names.size());
  return quotient > input.params.min_leaf + kJ48Tolerance ? std::min(quotient, 25.0) : input.params.min_leaf;
}

SplitCandidate evaluate_fixed_split(const TreeFitInput& input, const CriterionEvaluator& evaluator,
                                    std::span<const NodeSample> samples, Split split) {
  SampleStats known;
  known.reset(evaluator.get_tracked_class_count());
  std::vector<SampleStats> branches(split.branch_count, known);
  double missing_weight = 0;
  for (const NodeSample& sample : samples) {
    const int branch = split.get_branch(input.data->get_rows().get_value(sample.row, split.feature));
    if (branch < 0) {
      missing_weight += sample.weight;
      continue;
    }
    known.add(sample);
    branches[branch].add(sample);
  }
  const double weight = known.weight + missing_weight;
  SplitCandidate candidate{std::move(split), -evaluator.compute_proxy_score(known),
                           -x_log2_x(missing_weight / weight)};
  for (const SampleStats& branch : branches) {
    candidate.gain += evaluator.compute_proxy_score(branch);
    candidate.split_information -= x_log2_x(branch.weight / weight);
  }
  candidate.gain = std::max(0.0, candidate.gain / weight);
  return candidate;
}

J48SplitPolicy::J48SplitPolicy(const TreeFitInput& input, const CriterionEvaluator& evaluator)
    : input_(&input),
      evaluator_(&evaluator),
      rows_per_weight_(input.compute_rows_per_weight()),
      has_many_categories_(input.data->get_schema().features.size()),
      sorter_(evaluator.get_tracked_class_count(), true) {
  const double row_count = std::reduce(input.sample.counts.begin(), input.sample.counts.end(), 0.0);
  const auto has_many_categories = [&](std::uint32_t index) {
    const Feature& feature = input.data->get_schema().features[index];
    return feature.categorical && count_j48_branches(feature) >= 0.3 * row_count - kJ48Tolerance;
  };
  if (std::ranges::all_of(input.sample.features, has_many_categories)) return;
  for (const std::uint32_t feature : input.sample.features)
    has_many_categories_[feature] = has_many_categories(feature);
}

StopReason J48SplitPolicy::check_stopping_rules(const NodeRows& /*rows*/, const NodeStats& node) const {
  const double row_count = node.weight * rows_per_weight_;
  if (node.is_pure) return StopReason::Pure;
  if (row_count < 2.0 * input_->params.min_leaf - kJ48Tolerance) return StopReason::MinNodeWeight;
  return row_count * (1 - std::ranges::max(node.value)) < kJ48Tolerance ? StopReason::Pure : StopReason::None;
}

bool J48SplitPolicy::find_candidates(const NodeRows& rows, SplitDecision& decision,
                                     const Deadline& deadline) {
  const std::vector<std::uint32_t>& features = input_->sample.features;
  const std::size_t first_index = decision.sampled_features.size();
  if (first_index == 0) set_node(rows, decision.node);
  decision.node.tolerance = kJ48Tolerance;
  for (std::size_t index = first_index; index < features.size(); ++index) {
    if (index > first_index && should_yield(estimate_feature_cost(rows.samples.size()), deadline))
      return false;
    set_feature(decision.sampled_features.emplace_back(features[index]));
    if (std::optional<SplitCandidate> candidate = find_best_split(SizeLimits::Apply))
      decision.candidates.push_back(std::move(*candidate));
  }
  return true;
}

StopReason J48SplitPolicy::select_best_candidate(SplitDecision& decision) const {
  const std::vector<SplitCandidate>& candidates = decision.candidates;
  if (candidates.empty())
    return has_separable_feature_ ? StopReason::MinBranchWeight : StopReason::NoUsableFeature;

  // 1. Compute the mean gain, without dropped features and those with many categories.
  double gain_sum = 0;
  for (const SplitCandidate& candidate : candidates)
    gain_sum += candidate.is_in_mean_gain() ? candidate.gain : 0;
  const auto gain_count = std::ranges::count_if(candidates, &SplitCandidate::is_in_mean_gain);
  decision.mean_gain = gain_count > 0 ? gain_sum / gain_count : kMissing;

  // 2. Among the candidates that reach it, select the first with the highest gain ratio.
  decision.best_index = 0;
  double best_score = -kInfinity;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const double score = compute_ranking_score(decision, candidates[index]);
    if (score <= best_score + kJ48Tolerance) continue;
    best_score = score;
    decision.best_index = index;
  }

  // 3. Stop unless that ratio is positive.
  if (best_score <= kJ48Tolerance) return StopReason::NoPositiveGain;
  return gain_count > 0 ? StopReason::None : StopReason::NoMeanGain;
}

double J48SplitPolicy::compute_ranking_score(const SplitDecision& decision,
                                             const SplitCandidate& candidate) const {
  const bool is_below_mean = candidate.gain < decision.mean_gain - kJ48MeanGainMargin;
  return candidate.is_dropped || is_below_mean ? -kInfinity : candidate.get_gain_ratio();
}

std::optional<SplitCandidate> J48SplitPolicy::evaluate_forced_split(const NodeRows& rows,
                                                                    const NodeStats& node,
                                                                    std::uint32_t feature,
                                                                    std::optional<double> threshold) {
  set_node(rows, node);
  set_feature(feature);
  std::optional<SplitCandidate> best = find_best_split(SizeLimits::Apply);
  if (!best) best = find_best_split(SizeLimits::Ignore);
  if (!best || !threshold) return best;
  if (best->split.kind != SplitKind::Threshold) return std::nullopt;
  const bool separates_rows = column_->min_values[known_rows_.keys.front().code] <= *threshold &&
                              *threshold < column_->min_values[known_rows_.keys.back().code];
  if (!separates_rows) return std::nullopt;

  // The feature's penalty applies too, so that the gain is comparable with that of its best threshold.
  SplitCandidate candidate =
      evaluate_fixed_split(*input_, *evaluator_, rows.samples, {.feature = feature, .threshold = *threshold});
  candidate.threshold_count = best->threshold_count;
  candidate.threshold_penalty = best->threshold_penalty;
  candidate.gain -= candidate.threshold_penalty;
  return candidate;
}

std::vector<ThresholdGain> J48SplitPolicy::compute_gain_curve(std::uint32_t feature) {
  set_feature(feature);
  std::vector<SplitPoint> points;
  if (scan_thresholds(SizeLimits::Apply, &points).threshold_count == 0)
    scan_thresholds(SizeLimits::Ignore, &points);
  std::vector<ThresholdGain> curve;
  curve.reserve(points.size());
  for (const SplitPoint& point : points) {
    const double gain = compute_gain(point.weighted_gain) - compute_threshold_penalty(points.size());
    curve.push_back({select_threshold(point), gain, gain / compute_split_information(point)});
  }
  return curve;
}

void J48SplitPolicy::set_node(const NodeRows& rows, const NodeStats& node) {
  rows_ = &rows;
  node_ = &node;
  has_separable_feature_ = false;
  while (node.has_integer_weights && n_log_n_.size() <= node.weight)
    n_log_n_.push_back(x_log2_x(n_log_n_.size()));
}

void J48SplitPolicy::set_feature(std::uint32_t feature) {
  feature_ = feature;
  column_ = &input_->get_column(feature);
  const std::span<const NodeSample> samples = rows_->samples;
  const std::uint32_t* const indices = rows_->presorted.get_indices(feature);
  const SortedSamples sorted =
      indices != nullptr
          ? sorter_.make_from_view({{indices, samples.size()}, samples.data(), column_->codes.data()},
                                   column_->code_count)
          : sorter_.sort_by_code(*column_, samples);
  known_rows_ = {sorted.keys.first(sorted.known_count), sorted.samples};
  if (sorted.known_count == sorted.keys.size()) {
    known_stats_ = node_->stats;
    return;
  }
  known_stats_.reset(evaluator_->get_tracked_class_count());
  for (std::size_t index = 0; index < known_rows_.size(); ++index) known_stats_.add(known_rows_[index]);
}

std::optional<SplitCandidate> J48SplitPolicy::find_best_split(SizeLimits limits) {
  if (known_rows_.size() == 0 || known_rows_.keys.front().code == known_rows_.keys.back().code)
    return std::nullopt;
  return input_->data->get_schema().features[feature_].categorical ? find_categorical_split(limits)
                                                                   : find_threshold_split(limits);
}

std::optional<SplitCandidate> J48SplitPolicy::find_categorical_split(SizeLimits limits) {
  has_separable_feature_ = true;
  const double min_row_count = limits == SizeLimits::Apply ? input_->params.min_leaf : 0;
  double weighted_gain = -evaluator_->compute_proxy_score(known_stats_);
  double split_information = compute_information(node_->weight - known_stats_.weight);
  std::size_t large_branch_count = 0;
  for (std::size_t index = 0; index < known_rows_.size();) {
    SampleStats& branch = left_stats_;
    branch.reset(evaluator_->get_tracked_class_count());
    for (const std::uint32_t code = known_rows_.get_code(index);
         index < known_rows_.size() && known_rows_.get_code(index) == code; ++index)
      branch.add(known_rows_[index]);
    weighted_gain += evaluator_->compute_proxy_score(branch);
    split_information += compute_information(branch.weight);
    large_branch_count += branch.weight * rows_per_weight_ >= min_row_count - kJ48Tolerance ? 1 : 0;
  }
  if (large_branch_count < 2) return std::nullopt;
  return SplitCandidate{.split = make_j48_multiway_split(input_->data->get_schema(), feature_),
                        .gain = compute_gain(weighted_gain),
                        .split_information = split_information,
                        .has_many_categories = has_many_categories_[feature_]};
}

std::optional<SplitCandidate> J48SplitPolicy::find_threshold_split(SizeLimits limits) {
  // 1. Among the thresholds that leave weight m on each side, take the first with the highest gain.
  const auto [best, threshold_count] = scan_thresholds(limits);
  if (threshold_count == 0) {
    has_separable_feature_ =
        has_separable_feature_ || scan_thresholds(SizeLimits::Ignore).threshold_count > 0;
    return std::nullopt;
  }

  // 2. Subtract the bits per row that identify it among those thresholds.
  const double penalty = compute_threshold_penalty(threshold_count);
  const double gain = compute_gain(best.weighted_gain) - penalty;

  // 3. Drop the feature unless the remaining gain is positive.
  return SplitCandidate{.split = {.feature = feature_, .threshold = select_threshold(best)},
                        .gain = gain,
                        .split_information = compute_split_information(best),
                        .threshold_penalty = penalty,
                        .threshold_count = threshold_count,
                        .is_dropped = gain < kJ48Tolerance};
}

J48ScanResult J48SplitPolicy::scan_thresholds(SizeLimits limits, std::vector<SplitPoint>* all_points) {
  const double min_row_count =
      limits == SizeLimits::Apply
          ? compute_j48_min_side_weight(*input_, known_stats_.weight * rows_per_weight_)
          : 0;
  const double min_weight = (min_row_count - kJ48Tolerance) / rows_per_weight_;
  const J48ScanOptions options{column_->min_values.data(), min_weight, known_stats_.weight - min_weight,
                               kJ48Tolerance * node_->weight, all_points};
  if (node_->has_integer_weights)
    return scan_j48_thresholds(IntegerEntropyAccumulator(known_stats_, n_log_n_, class_counts_), known_rows_,
                               options);
  return scan_j48_thresholds(ClassWeightAccumulator(*evaluator_, known_stats_, left_stats_, right_stats_),
                             known_rows_, options);
}

// Returns the largest value in the tree's training rows that does not exceed the midpoint of `point`.
double J48SplitPolicy::select_threshold(const SplitPoint& point) const {
  const std::vector<double>& values = column_->min_values;
  const double midpoint = std::midpoint(values[point.lower_code], values[point.upper_code]);
  const auto first_above = std::upper_bound(values.begin() + point.lower_code,
                                            values.begin() + point.upper_code, midpoint + kJ48Tolerance);
  const auto code = static_cast<std::uint32_t>(first_above - values.begin() - 1);
  if (code == point.lower_code) return values[code];
  // A bootstrap sample may lack that value. The search ends at `point.lower_code` or above.
  const auto get_code = [this](std::uint32_t row) { return column_->codes[row]; };
  auto row = std::ranges::upper_bound(column_->sorted_rows, code, {}, get_code) - 1;
  while (input_->sample.weights[*row] <= 0) --row;
  return values[get_code(*row)];
}

double J48SplitPolicy::compute_split_information(const SplitPoint& point) const {
  return compute_information(point.left_weight) +
         compute_information(known_stats_.weight - point.left_weight) +
         compute_information(node_->weight - known_stats_.weight);
}

double J48SplitPolicy::compute_threshold_penalty(std::uint32_t threshold_count) const {
  return std::log2(threshold_count) / (node_->weight * rows_per_weight_);
}

// Dividing by the whole node's weight scales the gain on the known rows by their fraction.
double J48SplitPolicy::compute_gain(double weighted_gain) const {
  return weighted_gain * rows_per_weight_ < kJ48Tolerance ? 0 : weighted_gain / node_->weight;
}

// One branch's term of the split information.
double J48SplitPolicy::compute_information(double branch_weight) const {
  return -x_log2_x(branch_weight / node_->weight);
}

}  // namespace coppice
