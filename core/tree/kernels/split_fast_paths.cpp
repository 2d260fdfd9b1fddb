// FeatureSplitter's fast paths, for a common criterion on a numeric feature without missing values. They find
// the same split as the general search, using cheaper views.
#include "tree/feature_splitter.h"

namespace coppice {

std::optional<FeatureSplitter::SplitInterval> FeatureSplitter::find_split_fast_path() {
  const std::uint32_t* const codes = column_->codes.data();
  const std::uint32_t missing_code = column_->code_count;
  if (rows_->histograms && rows_->histograms->has_feature(feature_)) {
    const HistogramView view = rows_->histograms->get_bins(feature_);
    if (!view.is_bin_empty(missing_code)) return std::nullopt;
    return make_interval(scan_view(node_accumulator_, view.trim_empty_bins(), scan_options_));
  }
  if (const std::uint32_t* indices = rows_->presorted.get_indices(feature_)) {
    const PresortedView view = make_presorted_view(indices);
    if (column_->has_missing && view.get_code(view.size() - 1) == missing_code) return std::nullopt;
    if (!uses_weight_sums_) return std::nullopt;
    if (view.values == nullptr) return make_interval(scan_view(node_accumulator_, view, scan_options_));
    const SplitPoint point = find_best_position(node_accumulator_, view, scan_options_);
    return point.is_valid()
               ? SplitInterval{point, view.get_value(point.position), view.get_value(point.position + 1)}
               : SplitInterval{};
  }
  if (column_->has_missing || scan_options_.min_leaf > 0) return std::nullopt;
  const auto get_code = [codes, samples = samples_.data()](std::size_t index) {
    return codes[samples[index].row];
  };
  // Empty bins are scanned too, so the bin count is limited relative to the sample count.
  if (uses_weight_sums_ && column_->code_count <= 4 * samples_.size() + 16)
    return make_interval(scan_view(
        node_accumulator_,
        histogram_builder_.build_sum_histogram(samples_, column_->code_count, get_code).trim_empty_bins(),
        scan_options_));
  if (uses_class_histogram_ && column_->code_count <= kSmallCodeCount)
    return make_interval(scan_view(make_class_histogram_accumulator(),
                                   histogram_builder_.build_class_histogram(samples_, get_code),
                                   scan_options_));
  return std::nullopt;
}

FeatureSplitter::SplitInterval FeatureSplitter::make_interval(const SplitPoint& point) const {
  return point.is_valid() ? SplitInterval{point, column_->get_max_value(point.lower_code),
                                          column_->min_values[point.upper_code]}
                          : SplitInterval{};
}

PresortedView FeatureSplitter::make_presorted_view(const std::uint32_t* indices) const {
  const DataMatrix& rows = input_->data->get_rows();
  const bool is_unbinned = column_->bin_max_values.empty();
  return {{indices, samples_.size()},
          samples_.data(),
          column_->codes.data(),
          is_unbinned ? &rows.values[feature_] : nullptr,
          rows.feature_count};
}

// `threshold` is compared with `values_`, which may hold codes. The two sides form two bins, so there is one
// split position.
std::optional<SplitPoint> FeatureSplitter::evaluate_threshold_fast_path(double threshold) {
  if (column_->has_missing || scan_options_.min_leaf > 0) return std::nullopt;
  const double* const values = values_.data();
  if (uses_weight_sums_) {
    const std::span<const NodeSample> samples = samples_;
    F64x2 weights{};
    F64x2 sums{};
    const auto accumulate_pair = [&](std::size_t index, std::size_t next, F64x2Mask lane_mask) {
      const F64x2Mask goes_left = (as_f64x2(values + index) <= threshold) & lane_mask;
      const F64x2 first = samples[index].get_weight_and_sum();
      const F64x2 second = samples[next].get_weight_and_sum();
      weights += apply_mask(goes_left, F64x2{first[0], second[0]});
      sums += apply_mask(goes_left, F64x2{first[1], second[1]});
    };
    std::size_t index = 0;
    for (; index + 2 < samples.size(); index += 2) accumulate_pair(index, index + 1, ~F64x2Mask{});
    accumulate_pair(index, samples.size() - 1, F64x2Mask{-1, -static_cast<int>(index + 1 < samples.size())});
    WeightSumAccumulator accumulator = node_accumulator_;
    accumulator.move_left(horizontal_add(weights, sums));
    const double weighted_gain = accumulator.compute_weighted_gain();
    return weighted_gain > scan_options_.gain_lower_bound
               ? SplitPoint{weighted_gain, 0, 1, accumulator.get_left_weight()}
               : SplitPoint{};
  }
  if (!uses_class_histogram_) return std::nullopt;
  const auto get_side = [=](std::size_t index) {
    return static_cast<std::uint32_t>(values[index] > threshold);
  };
  return scan_view(make_class_histogram_accumulator(),
                   histogram_builder_.build_class_histogram(samples_, get_side), scan_options_);
}

ClassHistogramAccumulator FeatureSplitter::make_class_histogram_accumulator() {
  const std::size_t stride = class_sums_.size() / 2;
  return {class_sums_.data(), class_sums_.data() + stride, stride, node_proxy_score_};
}

}  // namespace coppice
