// SubtreeGrower's split search.
#include <bit>

#include "support/scratch.h"
#include "tree/kernels/subtree_grower.h"
#include "tree/thresholds.h"

namespace coppice {

// Draws the same features and thresholds as StandardSplitPolicy.
SubtreeGrower::BestSplit SubtreeGrower::find_best_split(const OpenNode& node) {
  const std::uint32_t max_features = input_->params.max_features;
  const std::uint32_t feature_count = feature_pool_.size();
  std::uint32_t* const pool = feature_pool_.data();
  const double max_gain = node.impurity * node.weight - get_tolerance(node) / 4;
  const bool is_pair = node.end - node.begin == 2;
  Random random(node.seed);
  BestSplit best;
  std::uint32_t draw_count = 0;
  do {
    LaneFeatures features{};
    std::array<double, kLaneCount> fractions{};
    std::size_t lane_count = 0;
    // Sampling continues past `max_features` until a usable feature is found.
    for (; lane_count < kLaneCount && draw_count < feature_count &&
           (draw_count < max_features || (lane_count == 0 && best.weighted_gain == -kInfinity));
         ++draw_count) {
      if (max_features != kNoLimit) {
        swap_indices_[draw_count] = draw_count + random.next_int(feature_count - draw_count);
        std::swap(pool[draw_count], pool[swap_indices_[draw_count]]);
      }
      if (is_constant(node, pool[draw_count])) continue;
      if (codes_ == nullptr) fractions[lane_count] = random.next_uniform();
      features[lane_count++] = pool[draw_count];
      if (is_pair) {
        ++draw_count;
        best = split_pair(node, features[0], fractions[0]);
        break;
      }
    }
    if (lane_count == 0 || is_pair) break;
    // Unused lanes repeat the first, which wins their ties.
    for (; lane_count < kLaneCount; ++lane_count) {
      features[lane_count] = features[0];
      fractions[lane_count] = fractions[0];
    }
    codes_ != nullptr ? search_thresholds(node, features, best)
                      : search_random_thresholds(node, features, fractions, best);
  } while (best.weighted_gain < max_gain && draw_count < max_features);
  while (max_features != kNoLimit && draw_count-- > 0)
    std::swap(pool[draw_count], pool[swap_indices_[draw_count]]);
  return best;
}

// Any feature that separates two samples does so perfectly, so the first one is the best.
SubtreeGrower::BestSplit SubtreeGrower::split_pair(const OpenNode& node, std::uint32_t feature,
                                                   double fraction) const {
  const std::size_t first = get_row(samples_[node.begin]) * row_stride_ + feature;
  const std::size_t second = get_row(samples_[node.begin + 1]) * row_stride_ + feature;
  const double weighted_gain = node.impurity * node.weight;
  if (codes_ != nullptr)
    return {weighted_gain, feature, 0, std::min(codes_[first], codes_[second]),
            std::max(codes_[first], codes_[second])};
  const F64x2 a = splat(values_[first]), b = splat(values_[second]);
  return {weighted_gain, feature, interpolate_threshold(simd_min(a, b)[0], simd_max(a, b)[0], fraction)};
}

bool SubtreeGrower::is_constant(const OpenNode& node, std::uint32_t feature) const {
  const auto are_all_equal = [&](const auto* cells) {
    const auto last = cells[get_row(samples_[node.end - 1]) * row_stride_];
    for (std::uint32_t index = node.begin; index + 1 < node.end; ++index) {
      if (cells[get_row(samples_[index]) * row_stride_] != last) return false;
    }
    return true;
  };
  return codes_ != nullptr ? are_all_equal(codes_ + feature) : are_all_equal(values_ + feature);
}

TwoClassNode SubtreeGrower::describe_two_classes(const OpenNode& node) {
  const std::int32_t weight_mask = (1 << weight_bits_) - 1;
  const std::int32_t label_mask = get_payload_mask() - weight_mask;
  const std::int32_t first_label = static_cast<std::int32_t>(samples_[node.begin]) & label_mask;
  const double first_class_weight = get_class_weights(stack_.size())[first_label >> weight_bits_];
  return {node.weight, first_class_weight, first_label, weight_mask, label_mask};
}

void SubtreeGrower::search_thresholds(const OpenNode& node, const LaneFeatures& features, BestSplit& best) {
  std::uint32_t count = node.end - node.begin;
  const bool is_regression = class_count_ == 0;
  const int payload_bits = is_regression ? std::bit_width(count - 1) : payload_bits_;
  const std::int32_t payload_mask = is_regression ? std::bit_ceil(count) - 1 : get_payload_mask();
  {
    std::int32_t* const keys = sorter_.allocate_keys(count);
    const std::uint32_t* const samples = &samples_[node.begin];
    const auto get_first = [&](int lane) {
      return reinterpret_cast<const std::int32_t*>(get_codes(node, features[lane]).first);
    };
    const std::int32_t *const a = get_first(0), *const b = get_first(1), *const c = get_first(2),
                              *const d = get_first(3);
    const int row_shift = payload_bits_;
    const std::uint32_t row_stride = get_codes(node, features[0]).stride;
    // A vector shift by a variable count would compile to four scalar shifts.
    const I32x4 code_scale = I32x4{} + payload_mask + 1;
    for (std::uint32_t index = 0; index < count; ++index) {
      const std::uint32_t row = (samples[index] >> row_shift) * row_stride;
      const auto payload = static_cast<std::int32_t>(is_regression ? index : samples[index] & payload_mask);
      as_i32x4(keys + index * kLaneCount) = I32x4{a[row], b[row], c[row], d[row]} * code_scale | payload;
    }
  }
  LanePrefix prefix;
  if (node.class_count == 2 && count >= LaneFilter::kMinKeyCount) {
    const std::size_t lane_count = kLaneCount + 1 - std::ranges::count(features, features[0]);
    const LaneFilter::Filtered filtered = filter_.filter_keys(
        {sorter_.allocate_keys(count), count * kLaneCount}, lane_count, describe_two_classes(node),
        best.weighted_gain, get_tolerance(node), ((1 << code_bits_) - 1) << payload_bits);
    if (filtered.count < 2) return;
    count = filtered.count;
    prefix = filtered.prefix;
  }
  const std::span keys(sorter_.sort_keys(count, payload_bits, code_bits_), count * kLaneCount);
  double* const position_gains = ensure_size(lane_values_, keys.size());

  const auto scan_regression = [&] {
    const double* const deviations = &weighted_deviations_[2 * node.begin];
    const F64x4 weight = F64x4::splat(node.weight);
    return scan_lanes(keys, payload_mask, position_gains,
                      [=, left_weights = F64x4(), left_sums = F64x4()](const std::int32_t* lanes) mutable {
                        const auto load = [=](int lane) {
                          return as_f64x2(deviations + 2 * (lanes[lane] & payload_mask));
                        };
                        const F64x2 a = load(0), b = load(1), c = load(2), d = load(3);
                        left_weights = left_weights + F64x4{F64x2{a[0], b[0]}, F64x2{c[0], d[0]}};
                        left_sums = left_sums + F64x4{F64x2{a[1], b[1]}, F64x2{c[1], d[1]}};
                        return compute_variance_gains(left_weights, left_sums, weight, weight);
                      });
  };
  const std::array<double, kLaneCount> gains =
      (is_regression ? scan_regression() : scan_classes(node, keys, prefix, position_gains)).to_array();
  const std::size_t lane = select_best_lane(gains, get_tolerance(node), best.weighted_gain);
  if (lane == kLaneCount) return;
  // Of tied positions, the first is selected.
  std::size_t index = lane;
  for (const double min_gain = gains[lane] - get_tolerance(node); !(position_gains[index] >= min_gain);)
    index += kLaneCount;
  const std::int32_t* const key = &keys[index];
  best = {position_gains[index], features[lane], 0, static_cast<std::uint32_t>(key[0] >> payload_bits),
          static_cast<std::uint32_t>(key[kLaneCount] >> payload_bits)};
}

// `prefix` is zero unless the node has two classes.
F64x4 SubtreeGrower::scan_classes(const OpenNode& node, std::span<const std::int32_t> keys, LanePrefix prefix,
                                  double* gains) {
  const std::int32_t payload_mask = get_payload_mask();
  if (node.class_count == 2) {
    const TwoClassNode classes = describe_two_classes(node);
    return scan_lanes(keys, payload_mask, gains,
                      [weight_mask = I32x4{} + classes.weight_mask, label_mask = I32x4{} + classes.label_mask,
                       first_label = I32x4{} + classes.first_label, left = prefix,
                       compute_gains = classes.make_gain_function()](const std::int32_t* lanes) mutable {
                        const I32x4 weights = as_i32x4(lanes) & weight_mask;
                        left.weights += weights;
                        left.first_class_weights += weights & ((as_i32x4(lanes) & label_mask) == first_label);
                        return compute_gains(left);
                      });
  }
  const std::int32_t* const class_weights = get_class_weights(stack_.size());
  const int weight_bits = weight_bits_;
  const std::int32_t weight_mask = (1 << weight_bits) - 1;
  const std::int32_t label_mask = payload_mask - weight_mask;
  const F64x4 weight = F64x4::splat(node.weight);
  std::int32_t* const left_class_weights = left_class_weights_.data();
  double squares = 0;
  for (std::size_t k = 0; k < class_count_; ++k) {
    as_i32x4(left_class_weights + k * kLaneCount) = I32x4{};
    squares += static_cast<double>(class_weights[k]) * class_weights[k];
  }
  const F64x4 parent_score = F64x4::splat(squares / node.weight);
  return scan_lanes(
      keys, payload_mask, gains,
      [=, left_weights = F64x4(), left_squares = F64x4(),
       right_squares = F64x4::splat(squares)](const std::int32_t* lanes) mutable {
        const I32x4 weights = as_i32x4(lanes) & weight_mask;
        I32x4 totals{};
        I32x4 previous{};
#pragma clang loop unroll(full)
        for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
          const std::int32_t label = (lanes[lane] & label_mask) >> weight_bits;
          totals[lane] = class_weights[label];
          previous[lane] = left_class_weights[label * kLaneCount + lane];
          left_class_weights[label * kLaneCount + lane] += lanes[lane] & weight_mask;
        }
        const F64x4 moved = F64x4::from_integers(weights);
        const I32x4 left_growth = previous + previous + weights;
        left_weights = left_weights + moved;
        left_squares = left_squares + moved * F64x4::from_integers(left_growth);
        right_squares = right_squares - moved * F64x4::from_integers(totals + totals - left_growth);
        return compute_gini_gains(left_weights, left_squares, right_squares, weight, parent_score);
      });
}

// `fractions` give each threshold's position between the feature's minimum and maximum.
void SubtreeGrower::search_random_thresholds(const OpenNode& node, const LaneFeatures& features,
                                             const std::array<double, kLaneCount>& fractions,
                                             BestSplit& best) {
  const std::span<const std::uint32_t> samples(&samples_[node.begin], node.end - node.begin);
  double* const lane_values = ensure_size(lane_values_, samples.size() * kLaneCount);
  const int payload_bits = payload_bits_;
  F64x4 minimums = F64x4::splat(kInfinity);
  F64x4 maximums = F64x4::splat(-kInfinity);
  {
    const auto get_first = [&](int lane) { return get_values(node, features[lane]).first; };
    const double *const a = get_first(0), *const b = get_first(1), *const c = get_first(2),
                        *const d = get_first(3);
    const std::uint32_t row_stride = get_values(node, features[0]).stride;
    for (double* out = lane_values; const std::uint32_t sample : samples) {
      const std::uint32_t row = (sample >> payload_bits) * row_stride;
      const F64x4 lanes{F64x2{a[row], b[row]}, F64x2{c[row], d[row]}};
      lanes.store(out);
      out += kLaneCount;
      minimums = simd_min(minimums, lanes);
      maximums = simd_max(maximums, lanes);
    }
  }
  std::array<double, kLaneCount> thresholds;
  const std::array<double, kLaneCount> lows = minimums.to_array(), highs = maximums.to_array();
  for (std::size_t lane = 0; lane < kLaneCount; ++lane)
    thresholds[lane] = interpolate_threshold(lows[lane], highs[lane], fractions[lane]);
  const auto goes_left = [=, lanes = F64x4{F64x2{thresholds[0], thresholds[1]},
                                           F64x2{thresholds[2], thresholds[3]}}](std::size_t index) {
    return F64x4::load(lane_values + index * kLaneCount) <= lanes;
  };

  const F64x4 weight = F64x4::splat(node.weight);
  F64x4 left_weights;
  F64x4 weighted_gains;
  if (class_count_ == 0) {
    const double* const deviations = &weighted_deviations_[2 * node.begin];
    F64x4 left_sums;
    for (std::size_t index = 0; index < samples.size(); ++index) {
      left_weights = left_weights + apply_mask(goes_left(index), F64x4::splat(deviations[2 * index]));
      left_sums = left_sums + apply_mask(goes_left(index), F64x4::splat(deviations[2 * index + 1]));
    }
    weighted_gains = compute_variance_gains(left_weights, left_sums, weight, weight);
  } else {
    // As in partition_samples(), each class ends with the weight of all classes up to it.
    std::int32_t* const cumulative_weights = left_class_weights_.data();
    const int weight_bits = weight_bits_;
    const std::uint32_t payload_mask = get_payload_mask();
    const std::uint32_t weight_mask = (1 << weight_bits) - 1;
    I32x4 cumulative{};
    for (std::size_t index = 0; index < samples.size(); ++index) {
      cumulative += goes_left(index).to_narrow() & static_cast<std::int32_t>(samples[index] & weight_mask);
      as_i32x4(cumulative_weights + ((samples[index] & payload_mask) >> weight_bits) * kLaneCount) =
          cumulative;
    }
    const std::int32_t* const class_weights = get_class_weights(stack_.size());
    I32x4 previous{};
    F64x4 squares, left_squares, right_squares;
    for (std::size_t k = 0; k < class_count_; ++k) {
      const I32x4 totals = I32x4{} + class_weights[k];
      const I32x4 weights = (as_i32x4(cumulative_weights + k * kLaneCount) - previous) & (totals > 0);
      previous += weights;
      const F64x4 total = F64x4::splat(class_weights[k]), left = F64x4::from_integers(weights);
      squares = squares + total * total;
      left_squares = left_squares + left * left;
      right_squares = right_squares + (total - left) * (total - left);
    }
    weighted_gains = compute_gini_gains(F64x4::from_integers(previous), left_squares, right_squares, weight,
                                        squares / weight);
  }
  const std::array<double, kLaneCount> gains = weighted_gains.to_array();
  const std::size_t lane = select_best_lane(gains, get_tolerance(node), best.weighted_gain);
  if (lane < kLaneCount) best = {gains[lane], features[lane], thresholds[lane]};
}

}  // namespace coppice
