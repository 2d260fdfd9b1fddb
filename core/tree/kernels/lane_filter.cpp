#include "tree/kernels/lane_filter.h"

#include <algorithm>
#include <utility>

#include "support/scratch.h"

namespace coppice {
namespace {

constexpr std::size_t kCellsPerBin = 2 * std::size_t{kLaneCount};

}  // namespace

void LaneFilter::count_keys(std::span<const std::int32_t> keys, const TwoClassNode& node,
                            std::size_t bin_count) {
  using F32x4 [[gnu::vector_size(16)]] = float;
  const std::int32_t weight_mask = node.weight_mask;
  const I32x4 label_mask = I32x4{} + node.label_mask;
  const I32x4 first_label = I32x4{} + node.first_label;
  const I32x4 code_mask = ~(label_mask | weight_mask);
  I32x4 minimums = as_i32x4(keys.data());
  I32x4 maximums = minimums;
  for (std::size_t index = 0; index < keys.size(); index += kLaneCount) {
    minimums = simd_min(minimums, as_i32x4(&keys[index]));
    maximums = simd_max(maximums, as_i32x4(&keys[index]));
  }
  minimums &= code_mask;
  const F32x4 scales = (bin_count - 1.0F) / __builtin_convertvector(maximums - minimums, F32x4);
  std::int32_t* const cells = ensure_size(key_cells_, keys.size());
  for (std::size_t index = 0; index < keys.size(); index += kLaneCount) {
    const I32x4 lanes = as_i32x4(&keys[index]);
    // Adding 2²³ rounds to an integer in the low bits.
    const auto bins =
        I32x4(__builtin_convertvector((lanes & code_mask) - minimums, F32x4) * scales + 0x1p23F) & 0xffff;
    as_i32x4(cells + index) = (bins << 3) + (((lanes & label_mask) == first_label) & 4) + I32x4{0, 1, 2, 3};
  }
  std::int32_t* const weights = ensure_size(cell_weights_, bin_count * kCellsPerBin);
  std::fill_n(weights, bin_count * kCellsPerBin, 0);
  for (std::size_t index = 0; index < keys.size(); index += kLaneCount) {
    const std::int32_t weight = keys[index] & weight_mask;
#pragma clang loop unroll(full)
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) weights[cells[index + lane]] += weight;
  }
}

LaneFilter::Filtered LaneFilter::filter_keys(std::span<std::int32_t> keys, std::size_t lane_count,
                                             const TwoClassNode& node, double min_gain, double tolerance,
                                             std::int32_t padding_key) {
  const std::size_t bin_count = std::min<std::size_t>(keys.size() / kLaneCount / 8, 256);
  count_keys(keys, node, bin_count);

  // 1. Bound the gain in each bin. The gains between bins are attained, so they raise `min_gain`.
  const auto compute_gains = node.make_gain_function();
  double* const bounds = ensure_size(gain_bounds_, bin_count * kLaneCount);
  const auto get_bin_weights = [cells = cell_weights_.data()](std::size_t bin) {
    const I32x4 first_class_weights = as_i32x4(cells + bin * kCellsPerBin + kLaneCount);
    return LanePrefix{as_i32x4(cells + bin * kCellsPerBin) + first_class_weights, first_class_weights};
  };
  LanePrefix left;
  F64x4 start_gains;
  F64x4 attained_gains = F64x4::splat(min_gain);
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    const auto [weights, first_weights] = get_bin_weights(bin);
    // An empty child makes a gain NaN, which simd_max() ignores in its second argument.
    F64x4 bound = simd_max(
        start_gains, compute_gains({left.weights + first_weights, left.first_class_weights + first_weights}));
    bound =
        simd_max(bound, compute_gains({left.weights + weights - first_weights, left.first_class_weights}));
    left = {left.weights + weights, left.first_class_weights + first_weights};
    start_gains = simd_max(F64x4(), compute_gains(left));
    simd_max(bound, start_gains).store(bounds + bin * kLaneCount);
    attained_gains = simd_max(attained_gains, start_gains);
  }

  // 2. Find each lane's first and last bin that can reach that gain. Ties can chain from lane to lane.
  const F64x4 required_gains =
      F64x4::splat(std::ranges::max(attained_gains.to_array()) - 4 * kLaneCount * tolerance);
  Filtered filtered{};
  I32x4 has_begun{};
  I32x4 first_bins{};
  I32x4 end_bins{};
  for (std::int32_t bin = 0; std::cmp_less(bin, bin_count); ++bin) {
    const I32x4 is_kept = (required_gains <= F64x4::load(bounds + bin * kLaneCount)).to_narrow();
    const auto [weights, first_weights] = get_bin_weights(bin);
    has_begun |= is_kept;
    filtered.prefix.weights += weights & ~has_begun;
    filtered.prefix.first_class_weights += first_weights & ~has_begun;
    first_bins -= ~has_begun;
    end_bins = simd_max(end_bins, is_kept & (bin + 1));
  }

  // 3. Move those bins' keys to the front.
  const std::int32_t* const cells = key_cells_.data();
  std::array<std::size_t, kLaneCount> ends{0, 1, 2, 3};
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    if (has_begun[lane] == 0) continue;
    const std::uint32_t first_cell = first_bins[lane] * kCellsPerBin;
    const std::uint32_t cell_count = end_bins[lane] * kCellsPerBin - first_cell;
    std::size_t end = lane;
    for (std::size_t index = lane; index < keys.size(); index += kLaneCount) {
      keys[end] = keys[index];
      end += kLaneCount * static_cast<std::size_t>(cells[index] - first_cell < cell_count);
    }
    ends[lane] = end;
  }
  filtered.count = std::ranges::max(ends) / kLaneCount;
  for (std::size_t index : ends) {
    for (; index < filtered.count * kLaneCount; index += kLaneCount) keys[index] = padding_key;
  }
  return filtered;
}

}  // namespace coppice
