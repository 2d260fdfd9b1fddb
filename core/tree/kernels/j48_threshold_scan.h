// J48's scan over a numeric feature. Unlike split_scan.h, it limits each side by weight, counts the
// thresholds that it evaluates, and does not separate values that are nearly equal.
#pragma once

#include "tree/kernels/split_scan.h"

namespace coppice {

// Values within this distance are not separated.
inline constexpr double kJ48MinValueGap = 1e-5;

struct J48ScanOptions {
  const double* values = nullptr;  // per code
  // A position is evaluated if its left weight is in this closed range.
  double min_left_weight = 0;
  double max_left_weight = 0;
  double tolerance = 0;  // weighted gains this close are tied, and the earlier position is kept
  std::vector<SplitPoint>* all_points = nullptr;  // if set, receives every evaluated position
};

struct J48ScanResult {
  SplitPoint best;
  std::uint32_t threshold_count = 0;
};

template <class Accumulator>
J48ScanResult scan_j48_thresholds(Accumulator accumulator, const SortedKeyView view,
                                  const J48ScanOptions options) {
  J48ScanResult result;
  for (std::size_t index = 0; index + 1 < view.size(); ++index) {
    accumulator.move_left(view[index]);
    const double left_weight = accumulator.get_left_weight();
    if (left_weight > options.max_left_weight) break;
    const std::uint32_t lower_code = view.get_code(index);
    const std::uint32_t upper_code = view.get_next_code(index);
    if (left_weight < options.min_left_weight ||
        options.values[lower_code] + kJ48MinValueGap >= options.values[upper_code])
      continue;
    ++result.threshold_count;
    const SplitPoint point{accumulator.compute_weighted_gain(), lower_code, upper_code, left_weight};
    if (point.weighted_gain > result.best.weighted_gain + options.tolerance) result.best = point;
    if (options.all_points != nullptr) options.all_points->push_back(point);
  }
  return result;
}

}  // namespace coppice
