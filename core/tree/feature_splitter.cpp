#include "tree/feature_splitter.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "support/scratch.h"
#include "tree/missing_values.h"
#include "tree/thresholds.h"

namespace coppice {
namespace {

// Writes each sample's value to `values` and returns the minimum and maximum. Missing values are NaN, so the
// comparisons ignore them.
template <class GetValue>
std::pair<double, double> gather_feature_values(std::span<const NodeSample> samples, GetValue get_value,
                                                double* values) {
  F64x2 minimums = splat(kInfinity);
  F64x2 maximums = splat(-kInfinity);
  const auto gather_pair = [&](std::size_t index, std::size_t next) {
    const F64x2 pair_values = as_f64x2(values + index) =
        F64x2{get_value(samples[index].row), get_value(samples[next].row)};
    minimums = simd_min(minimums, pair_values);
    maximums = simd_max(maximums, pair_values);
  };
  std::size_t index = 0;
  for (; index + 2 < samples.size(); index += 2) gather_pair(index, index + 1);
  gather_pair(index, samples.size() - 1);
  return {simd_min(minimums, splat(minimums[1]))[0], simd_max(maximums, splat(maximums[1]))[0]};
}

}  // namespace

FeatureSplitter::FeatureSplitter(const TreeFitInput& input, const CriterionEvaluator& evaluator)
    : input_(&input),
      evaluator_(&evaluator),
      sorter_(evaluator.get_tracked_class_count(), evaluator.get_regressors().empty()),
      histogram_builder_(evaluator.get_tracked_class_count()),
      uses_weight_sums_(evaluator.get_tracked_class_count() == 0 && evaluator.get_regressors().empty()),
      columns_(input.data->get_schema().features.size()),
      class_sums_((evaluator.get_tracked_class_count() + 1) / 2 * 4) {}

void FeatureSplitter::set_node(const NodeRows& rows, const NodeStats& node) {
  const TreeParams& params = input_->params;
  const Criterion criterion = evaluator_->get_criterion();
  rows_ = &rows;
  samples_ = rows.samples;
  node_ = &node;
  scan_options_ = {params.min_leaf > 1 || rows.has_fractions ? params.min_leaf : 0,
                   node.tolerance * evaluator_->get_gain_scale(node)};
  is_below_min_weight_ = params.is_below_min_split_weight(node.stats.weight);
  if (uses_weight_sums_) node_accumulator_ = WeightSumAccumulator(node.stats, criterion, params);
  // Squares of weights must not underflow.
  uses_class_histogram_ =
      criterion == Criterion::Gini && !node.stats.class_weights.empty() && node.stats.weight > 0x1p-100;
  if (uses_class_histogram_) {
    std::ranges::copy(node.stats.class_weights, class_sums_.begin());
    node_proxy_score_ = evaluator_->compute_proxy_score(node.stats);
  }
  if (criterion == Criterion::Entropy && node.has_integer_weights) {
    while (n_log_n_.size() <= node.stats.weight) n_log_n_.push_back(x_log2_x(n_log_n_.size()));
  }
}

void FeatureSplitter::set_gain_lower_bound(double gain) {
  scan_options_.gain_lower_bound = compute_safe_lower_bound(gain * evaluator_->get_gain_scale(*node_),
                                                            scan_options_.tolerance, samples_.size());
}

void FeatureSplitter::set_feature(std::uint32_t feature) {
  feature_ = feature;
  if (columns_[feature] == nullptr) columns_[feature] = &input_->get_column(feature);
  column_ = columns_[feature];
  usable_stats_ = &node_->stats;
}

std::optional<SplitCandidate> FeatureSplitter::find_best_split(std::uint32_t feature, Random& random,
                                                               std::vector<ThresholdGain>* curve) {
  set_feature(feature);
  if (column_->has_missing && input_->params.missing_rule == MissingRule::Fractional &&
      !has_mixed_known_targets(*input_, *column_, samples_))
    return std::nullopt;
  return search_feature(random, curve);
}

std::optional<SplitCandidate> FeatureSplitter::search_feature(Random& random,
                                                              std::vector<ThresholdGain>* curve) {
  if (column_->code_count < (column_->has_missing ? 1U : 2U) || is_below_min_weight_) return std::nullopt;
  if (input_->data->get_schema().features[feature_].categorical) return find_categorical_split(random);
  return input_->params.random_thresholds ? sample_random_threshold(random) : find_best_threshold(curve);
}

std::optional<SplitCandidate> FeatureSplitter::evaluate_forced_split(std::uint32_t feature,
                                                                     std::optional<double> threshold,
                                                                     Random& random) {
  if (!threshold) {
    if (auto best = find_best_split(feature, random)) return best;
  } else if (input_->data->get_schema().features[feature].categorical || !std::isfinite(*threshold)) {
    return std::nullopt;
  }
  set_feature(feature);
  const std::uint32_t min_leaf = std::exchange(scan_options_.min_leaf, 0);
  std::optional<SplitCandidate> candidate =
      threshold ? evaluate_threshold(*threshold) : search_feature(random, nullptr);
  scan_options_.min_leaf = min_leaf;
  return candidate;
}

std::optional<SplitCandidate> FeatureSplitter::find_best_threshold(std::vector<ThresholdGain>* curve) {
  const bool is_by_ratio =
      input_->params.selects_threshold_by_ratio && input_->params.criterion == Criterion::GainRatio;
  const bool needs_all_points = curve != nullptr || is_by_ratio;
  if (const std::optional<SplitInterval> interval =
          !needs_all_points ? find_split_fast_path() : std::nullopt) {
    if (!interval->point.is_valid()) return std::nullopt;
    return make_threshold_candidate(interval->point,
                                    compute_midpoint(interval->lower_value, interval->upper_value));
  }
  sorted_ = sort_samples();
  if (sorted_.known_count == 0) return std::nullopt;
  // The missing code represents the imputed median, or +infinity without imputation.
  const bool imputes_missing = input_->params.missing_rule == MissingRule::MostCommon && has_missing_rows();
  const double imputed_value = imputes_missing ? impute_median() : kInfinity;
  const auto get_threshold = [&](const SplitPoint& point) {
    const std::uint32_t missing_code = column_->code_count;
    if (point.upper_code == missing_code && !imputes_missing) return kInfinity;
    return compute_midpoint(
        point.lower_code == missing_code ? imputed_value : column_->get_max_value(point.lower_code),
        point.upper_code == missing_code ? imputed_value : column_->min_values[point.upper_code]);
  };

  std::vector<SplitPoint> all_points;
  scan_options_.all_points = needs_all_points ? &all_points : nullptr;
  SplitPoint best = find_best_point();
  scan_options_.all_points = nullptr;
  if (!best.is_valid()) return std::nullopt;

  double best_ratio = -kInfinity;
  for (const SplitPoint& point : all_points) {
    const double threshold = get_threshold(point);
    const SplitCandidate candidate = make_threshold_candidate(point, threshold);
    if (curve != nullptr && std::isfinite(threshold))
      curve->push_back({threshold, candidate.gain, candidate.get_gain_ratio()});
    if (!is_by_ratio || candidate.get_gain_ratio() <= best_ratio + kTieTolerance) continue;
    best = point;
    best_ratio = candidate.get_gain_ratio();
  }
  if (curve != nullptr) {
    // Missing values may have been tried on both sides of a threshold: keep the better.
    std::ranges::sort(*curve, {}, [](const ThresholdGain& curve_point) {
      return std::pair(curve_point.threshold, -curve_point.gain);
    });
    curve->erase(std::ranges::unique(*curve, {}, &ThresholdGain::threshold).begin(), curve->end());
  }
  return make_threshold_candidate(best, get_threshold(best));
}

std::optional<SplitCandidate> FeatureSplitter::sample_random_threshold(Random& random) {
  // Codes have the same order as the values, so they can replace them.
  const bool uses_codes =
      !column_->has_missing && samples_.size() >= 64 && column_->should_compare_codes(samples_.size());
  const DataMatrix& rows = input_->data->get_rows();
  double* const values = ensure_size(values_, samples_.size() + 1);
  const auto get_code = [codes = column_->codes.data()](std::uint32_t row) -> double {
    return static_cast<int>(codes[row]);
  };
  const auto get_value = [column_values = &rows.values[feature_], row_stride = rows.feature_count](
                             std::uint32_t row) { return column_values[row * row_stride]; };
  auto [low, high] = uses_codes ? gather_feature_values(samples_, get_code, values)
                                : gather_feature_values(samples_, get_value, values);
  // Where the known values are all equal, only missing rows can be separated from them.
  if (low == high && column_->has_missing && input_->params.missing_rule == MissingRule::BestSide)
    return find_best_threshold(nullptr);
  if (low >= high) return std::nullopt;
  if (uses_codes) {
    low = column_->min_values[static_cast<int>(low)];
    high = column_->min_values[static_cast<int>(high)];
  }
  const double threshold = interpolate_threshold(low, high, random.next_uniform());

  std::optional<SplitPoint> point =
      evaluate_threshold_fast_path(uses_codes ? column_->find_first_code_above(threshold) - 1 : threshold);
  if (!point) {
    sorted_ = sorter_.sort_by_side(*column_, samples_, column_->find_first_code_above(threshold));
    // The median is on the side with more weight.
    if (input_->params.missing_rule == MissingRule::MostCommon) impute_most_common();
    point = scan_random_split(random);
  }
  if (!point->is_valid()) return std::nullopt;
  return make_threshold_candidate(*point, threshold);
}

std::optional<SplitCandidate> FeatureSplitter::evaluate_threshold(double threshold) {
  sorted_ = sorter_.sort_by_code(*column_, samples_);
  if (sorted_.known_count == 0) return std::nullopt;
  const bool imputes_missing = input_->params.missing_rule == MissingRule::MostCommon && has_missing_rows();
  const double imputed_value = imputes_missing ? impute_median() : kInfinity;
  // Recoding by side leaves one split position to scan.
  const std::uint32_t first_right_code = column_->find_first_code_above(threshold);
  for (SampleKey& key : sorted_.keys) {
    key.code = std::uint32_t{key.code == column_->code_count ? imputed_value > threshold
                                                             : key.code >= first_right_code};
  }
  if (sorted_.keys.front().code == sorted_.keys[sorted_.known_count - 1].code) return std::nullopt;
  const SplitPoint point = find_best_point();
  if (!point.is_valid()) return std::nullopt;
  return make_threshold_candidate(point, threshold);
}

SortedSamples FeatureSplitter::sort_samples() {
  if (rows_->histograms && rows_->histograms->has_feature(feature_))
    return sorter_.make_from_view(rows_->histograms->get_bins(feature_));
  if (const std::uint32_t* indices = rows_->presorted.get_indices(feature_))
    return sorter_.make_from_view(make_presorted_view(indices), column_->code_count);
  return sorter_.sort_by_code(*column_, samples_);
}

// Moves the missing rows to the median's position in `sorted_`, and returns the median.
double FeatureSplitter::impute_median() {
  const std::span<SampleKey> keys = sorted_.keys;
  double total = 0;
  for (const SampleKey& key : keys.first(sorted_.known_count)) total += sorted_.get_sample(key).weight;
  const double tolerance = kTieTolerance * total;

  std::size_t end = 0;
  double cumulative_weight = 0;
  while (end < sorted_.known_count &&
         (cumulative_weight < total / 2 - tolerance || (end > 0 && keys[end].code == keys[end - 1].code))) {
    cumulative_weight += sorted_.get_sample(keys[end++]).weight;
  }
  const std::uint32_t code = keys[end - 1].code;
  double median = column_->get_max_value(code);
  if (cumulative_weight <= total / 2 + tolerance && end < sorted_.known_count) {
    median = compute_midpoint(median, column_->min_values[keys[end].code]);
  }
  if (median == column_->get_max_value(code)) {
    for (SampleKey& key : keys.subspan(sorted_.known_count)) key.code = code;
  }
  std::rotate(keys.begin() + end, keys.begin() + sorted_.known_count, keys.end());
  sorted_.known_count = keys.size();
  return median;
}

void FeatureSplitter::compute_usable_stats() {
  usable_stats_ = &node_->stats;
  if (!has_missing_rows() || input_->params.missing_rule == MissingRule::BestSide) return;
  known_stats_.reset(evaluator_->get_tracked_class_count());
  for (const SampleKey& key : sorted_.keys.first(sorted_.known_count))
    known_stats_.add(sorted_.get_sample(key));
  usable_stats_ = &known_stats_;
}

SplitPoint FeatureSplitter::find_best_point() {
  compute_usable_stats();
  const std::span<SampleKey> keys = sorted_.keys;
  if (input_->params.missing_rule != MissingRule::BestSide || !has_missing_rows())
    return scan_keys(keys.first(sorted_.known_count));
  // Missing rows sort last, so this pass sends them right. Its last position separates known from missing.
  SplitPoint right = scan_keys(keys);
  right.missing_branch = 1;
  return select_missing_side(scan_with_missing_on(0), right);
}

// Assigns the lowest or highest code to the missing rows, so that every position sends them to `branch`.
SplitPoint FeatureSplitter::scan_with_missing_on(int branch) {
  const std::span<SampleKey> keys = sorted_.keys;
  const std::uint32_t code = keys[branch == 0 ? 0 : sorted_.known_count - 1].code;
  for (SampleKey& key : keys.subspan(sorted_.known_count)) key.code = code;
  if (branch == 0) std::ranges::rotate(keys, keys.begin() + sorted_.known_count);
  SplitPoint point = scan_keys(keys);
  point.missing_branch = branch;
  return point;
}

// Ties send missing values right, as in scikit-learn. XGBoost prefers the lower threshold, then left.
SplitPoint FeatureSplitter::select_missing_side(const SplitPoint& left, const SplitPoint& right) const {
  if (!left.is_valid() || !right.is_valid()) return left.is_valid() ? left : right;
  if (std::abs(left.weighted_gain - right.weighted_gain) > scan_options_.tolerance)
    return left.weighted_gain > right.weighted_gain ? left : right;
  return evaluator_->get_criterion() == Criterion::SecondOrder && left.lower_code <= right.lower_code ? left
                                                                                                      : right;
}

// The keys must have at most two known codes: the sides of a random split.
SplitPoint FeatureSplitter::scan_random_split(Random& random) {
  if (input_->params.missing_rule != MissingRule::BestSide || !has_missing_rows()) return find_best_point();
  return scan_with_missing_on(static_cast<int>(random.next_int(2)));
}

// Under BestSide, the branch for missing values at a node whose training rows have none.
int FeatureSplitter::get_default_branch(double left_weight) const {
  if (evaluator_->get_criterion() == Criterion::SecondOrder) return 0;
  return left_weight > (usable_stats_->weight - left_weight) * (1 + kTieTolerance) ? 0 : 1;
}

SplitPoint FeatureSplitter::scan_keys(std::span<const SampleKey> keys) {
  if (keys.empty() || keys.front().code == keys.back().code) return {};
  const Criterion criterion = evaluator_->get_criterion();
  const SortedKeyView view{keys, sorted_.samples};
  if (uses_weight_sums_) {
    return scan_view(usable_stats_ == &node_->stats
                         ? node_accumulator_
                         : WeightSumAccumulator(*usable_stats_, criterion, input_->params),
                     view, scan_options_);
  }
  if (!evaluator_->get_regressors().empty()) {
    return scan_view(
        LinearModelAccumulator(input_->data->get_rows(), evaluator_->get_regressors(), sorted_.samples, keys),
        view, scan_options_);
  }
  if (node_->has_integer_weights && criterion == Criterion::Gini)
    return scan_view(IntegerGiniAccumulator(*usable_stats_, left_stats_), view, scan_options_);
  if (node_->has_integer_weights && criterion == Criterion::Entropy)
    return scan_view(IntegerEntropyAccumulator(*usable_stats_, n_log_n_, class_counts_), view, scan_options_);
  return scan_view(ClassWeightAccumulator(*evaluator_, *usable_stats_, left_stats_, right_stats_), view,
                   scan_options_);
}

SplitCandidate FeatureSplitter::make_threshold_candidate(const SplitPoint& point, double threshold) const {
  Split split{.feature = feature_, .threshold = threshold};
  const double right_weight = usable_stats_->weight - point.left_weight;
  if (input_->params.missing_rule == MissingRule::BestSide)
    split.missing_branch =
        point.missing_branch != kNoBranch ? point.missing_branch : get_default_branch(point.left_weight);
  if (input_->params.missing_rule == MissingRule::MostCommon) {
    split.missing_branch = point.left_weight >= right_weight * (1 - kTieTolerance) ? 0 : 1;
  }
  return make_candidate(std::move(split), point.weighted_gain, std::array{point.left_weight, right_weight});
}

SplitCandidate FeatureSplitter::make_candidate(Split split, double weighted_gain,
                                               std::span<const double> branch_weights) const {
  // Dividing by the whole node's weight scales the gain on the known rows by their fraction.
  SplitCandidate candidate{std::move(split), std::abs(weighted_gain) <= scan_options_.tolerance
                                                 ? 0
                                                 : weighted_gain / evaluator_->get_gain_scale(*node_)};
  if (evaluator_->get_criterion() != Criterion::SecondOrder) candidate.gain = std::max(candidate.gain, 0.0);
  if (input_->params.criterion == Criterion::GainRatio) {
    // As in C4.5, rows without a value count as one more outcome.
    const double total = node_->stats.weight;
    candidate.split_information = -x_log2_x((total - usable_stats_->weight) / total);
    for (const double weight : branch_weights) candidate.split_information -= x_log2_x(weight / total);
  }
  return candidate;
}

}  // namespace coppice
