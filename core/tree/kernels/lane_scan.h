// The scan of split_scan.h for four features at once, over keys from a LaneSorter. It has no data-dependent
// branch, so a node of a few rows costs a few dozen cycles.
#pragma once

#include <span>

#include "support/numbers.h"
#include "tree/kernels/lanes.h"

namespace coppice {

// The reduction in the sum of squares. `centered_sums` are the left child's sums of deviations from the mean.
inline F64x4 compute_variance_gains(F64x4 left_weights, F64x4 centered_sums, F64x4 weight, F64x4 factor) {
  return centered_sums * centered_sums * factor / (left_weights * (weight - left_weights));
}

// Σ w² / W over both children, minus the parent's.
inline F64x4 compute_gini_gains(F64x4 left_weights, F64x4 left_squares, F64x4 right_squares, F64x4 weight,
                                F64x4 parent_score) {
  const F64x4 right_weights = weight - left_weights;
  return (left_squares * right_weights + right_squares * left_weights) / (left_weights * right_weights) -
         parent_score;
}

// Writes the weighted gain after each key but the last to `gains`, or NaN between equal codes, and returns
// the maximums. `move_left(keys)` moves one sample per lane to the left child, and returns the weighted
// gains.
template <class MoveLeft>
F64x4 scan_lanes(std::span<const std::int32_t> keys, std::int32_t payload_mask, double* gains,
                 MoveLeft move_left) {
  F64x4 maximums = F64x4::splat(-kInfinity);
  for (const std::int32_t *lanes = keys.data(), *last = &keys.back() + 1 - kLaneCount; lanes != last;
       lanes += kLaneCount, gains += kLaneCount) {
    const I32x4 is_tied = (as_i32x4(lanes) ^ as_i32x4(lanes + kLaneCount)) <= payload_mask;
    const F64x4 lane_gains = set_nan(F64x4Mask::from_narrow(is_tied), move_left(lanes));
    lane_gains.store(gains);
    maximums = simd_max(maximums, lane_gains);
  }
  return maximums;
}

// Returns the lane that replaces an earlier feature's `best_gain`, or kLaneCount if none does.
inline std::size_t select_best_lane(const std::array<double, kLaneCount>& gains, double tolerance,
                                    double best_gain) {
  F64x2 bound = splat(best_gain + tolerance);
  std::size_t best_lane = kLaneCount;
#pragma clang loop unroll(full)
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    // Vector selection has no branch to mispredict.
    const F64x2Mask is_better = splat(gains[lane]) > bound;
    bound = is_better ? splat(gains[lane] + tolerance) : bound;
    best_lane += (lane - best_lane) & I32x4(is_better)[0];
  }
  return best_lane;
}

}  // namespace coppice
