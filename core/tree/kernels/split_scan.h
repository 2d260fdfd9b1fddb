// The scan for the best split position, generic over an accumulator (split_accumulators.h) and a sorted view
// (sorted_views.h). Gains here are weighted gains, as defined in criteria.h.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/numbers.h"
#include "tree/kernels/sorted_views.h"
#include "tree/split.h"

namespace coppice {

// A split position between two adjacent codes.
struct SplitPoint {
  double weighted_gain = -kInfinity;
  std::uint32_t lower_code = 0;
  std::uint32_t upper_code = 0;
  double left_weight = 0;
  int missing_branch = kNoBranch;  // set if missing rows were scanned on one side
  std::size_t position = 0;        // index of the last item on the left

  [[nodiscard]] bool is_valid() const { return weighted_gain > -kInfinity; }
};

struct ScanOptions {
  std::uint32_t min_leaf = 0;            // minimum mass per side; 0 if any single row satisfies the setting
  double tolerance = 0;                  // gains this close are tied, and the earlier position is kept
  double gain_lower_bound = -kInfinity;  // positions whose gain does not exceed this are ignored
  std::vector<SplitPoint>* all_points = nullptr;  // if set, receives every evaluated position
};

// Returns a gain bound below which positions can be skipped without changing the selected split, given that
// some position reaches `weighted_gain`. Ties can chain by `tolerance` per position, so the margin is
// proportional to `position_count`.
inline double compute_safe_lower_bound(double weighted_gain, double tolerance, std::size_t position_count) {
  return weighted_gain - 2 * tolerance * (position_count + 2);
}

// Returns the best gain among evenly spaced positions in [index, end): a lower bound on the maximum.
template <class Accumulator, class View>
double estimate_best_gain(Accumulator accumulator, const View& view, std::size_t index, std::size_t end) {
  const std::size_t stride = std::max<std::size_t>(8, (end - index) / 32);
  F64x2 best = splat(-kInfinity);
  while (index + stride <= end) {
    for (const std::size_t stop = index + stride; index < stop; ++index) accumulator.move_left(view[index]);
    if (view.can_split_after(index - 1)) best = simd_max(best, splat(accumulator.compute_weighted_gain()));
  }
  return best[0];
}

// Does not set `lower_code` or `upper_code` in the result.
template <class Accumulator, class View>
SplitPoint find_best_position(Accumulator accumulator, const View view, const ScanOptions& options) {
  if (view.size() < 2) return {};
  // A split may follow any item in [first, end).
  std::size_t first = 0;
  std::size_t end = view.size() - 1;
  if (options.min_leaf > 0) {
    for (double mass = 0; first < end && !has_mass(mass += view.get_mass(first), options.min_leaf);) ++first;
    for (double mass = 0; first < end && !has_mass(mass += view.get_mass(end), options.min_leaf);) --end;
    for (std::size_t index = 0; index < first; ++index) accumulator.move_left(view[index]);
  }

  const double tolerance = options.tolerance;
  std::vector<SplitPoint>* const all_points = options.all_points;
  double gain_bound = options.gain_lower_bound;
  double best_gain = -kInfinity;
  double best_left_weight = 0;
  std::size_t best_position = end;
  [[maybe_unused]] bool has_estimate = false;
  for (std::size_t index = first; index < end; ++index) {
    if constexpr (requires { accumulator.skip_below_bound(view, index, end, gain_bound); }) {
      // Half the tolerance covers the different rounding in skip_below_bound().
      if (all_points == nullptr)
        index = accumulator.skip_below_bound(view, index, end, gain_bound - tolerance / 2);
      if (index == end) break;
      // While the gain rises, nearly every position is a new best and none is skipped. An estimate of the
      // maximum raises the bound early.
      if (!std::exchange(has_estimate, true) && all_points == nullptr && end - index >= 24)
        gain_bound =
            std::max(gain_bound, compute_safe_lower_bound(estimate_best_gain(accumulator, view, index, end),
                                                          tolerance, view.size()));
    }
    accumulator.move_left(view[index]);
    if (!view.can_split_after(index)) continue;
    const double weighted_gain = accumulator.compute_weighted_gain();
    if (weighted_gain > gain_bound) {
      best_position = index;
      best_gain = weighted_gain;
      best_left_weight = accumulator.get_left_weight();
      gain_bound = weighted_gain + tolerance;
    }
    if constexpr (std::is_same_v<View, SortedKeyView>) {
      if (all_points != nullptr && weighted_gain > -kInfinity) [[unlikely]] {
        all_points->push_back(
            {weighted_gain, view.get_code(index), view.get_next_code(index), accumulator.get_left_weight()});
      }
    }
  }
  return {.weighted_gain = best_gain, .left_weight = best_left_weight, .position = best_position};
}

template <class Accumulator, class View>
SplitPoint scan_view(Accumulator accumulator, const View& view, const ScanOptions& options) {
  SplitPoint point = find_best_position(std::move(accumulator), view, options);
  if (!point.is_valid()) return point;
  point.lower_code = view.get_code(point.position);
  point.upper_code = view.get_next_code(point.position);
  return point;
}

}  // namespace coppice
