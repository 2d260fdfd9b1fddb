// In a large node of two classes, discards the keys that cannot be next to the best split, so that few are
// sorted.
//
// Keys are counted into bins. The gain is convex in the left child's two class weights, so inside a bin it
// cannot exceed its value with one class of that bin on the left, or with both, or with neither.
#pragma once

#include <span>
#include <vector>

#include "tree/kernels/lane_scan.h"

namespace coppice {

// The keys that precede a scan, in each lane.
struct LanePrefix {
  I32x4 weights{}, first_class_weights{};
};

struct TwoClassNode {
  double weight, first_class_weight;
  std::int32_t first_label;  // as in a key
  std::int32_t weight_mask, label_mask;

  // Gini is twice the variance of one class's indicator. Scaling the sums by `weight` keeps them exact.
  [[nodiscard]] auto make_gain_function() const {
    return [total = F64x4::splat(weight), first_total = F64x4::splat(first_class_weight),
            factor = F64x4::splat(2 / weight)](LanePrefix left) {
      const F64x4 left_weights = F64x4::from_integers(left.weights);
      return compute_variance_gains(
          left_weights, F64x4::from_integers(left.first_class_weights) * total - first_total * left_weights,
          total, factor);
    };
  }
};

class LaneFilter {
 public:
  static constexpr std::size_t kMinKeyCount = 200;

  struct Filtered {
    std::size_t count;
    LanePrefix prefix;
  };
  // Keeps a range of codes per lane, which includes both sides of each split whose weighted gain is within
  // `tolerance` of the maximum and of `min_gain`. Shorter lanes, and those from `lane_count` on, are filled
  // with `padding_key`.
  Filtered filter_keys(std::span<std::int32_t> keys, std::size_t lane_count, const TwoClassNode& node,
                       double min_gain, double tolerance, std::int32_t padding_key);

 private:
  void count_keys(std::span<const std::int32_t> keys, const TwoClassNode& node, std::size_t bin_count);

  std::vector<std::int32_t>
      key_cells_;  // per key: bin * 2 * kLaneCount + lane, plus kLaneCount for the first class
  std::vector<std::int32_t> cell_weights_;
  std::vector<double> gain_bounds_;  // per bin and lane
};

}  // namespace coppice
