// Streaming weighted median, using one heap for the lower half of the values and one for the upper half.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/numbers.h"
#include "support/statistics.h"

namespace coppice {

class RunningMedian {
 public:
  void clear() {
    lower_heap_.clear();
    upper_heap_.clear();
    weight_balance_ = total_weight_ = 0;
  }

  void add(WeightedValue item) {
    if (std::isinf(item.weight)) item.weight = 1;  // a zero-error first member, which is the only member
    total_weight_ += item.weight;
    if (lower_heap_.empty() || item.value <= lower_heap_.front().value) {
      push(lower_heap_, item);
      weight_balance_ += item.weight;
    } else {
      push(upper_heap_, {-item.value, item.weight});
      weight_balance_ -= item.weight;
    }
    // Invariant: `lower_heap_` is the shortest sorted prefix with at least half of the total weight.
    const double tolerance = kTieTolerance * total_weight_;
    while (weight_balance_ < -tolerance) weight_balance_ += 2 * move_top(upper_heap_, lower_heap_);
    while (lower_heap_.size() > 1 && weight_balance_ - 2 * lower_heap_.front().weight >= -tolerance)
      weight_balance_ -= 2 * move_top(lower_heap_, upper_heap_);
  }

  // The smallest value whose cumulative weight is at least half the total (AdaBoost.R2's median).
  [[nodiscard]] double get_lower_median() const {
    return lower_heap_.empty() ? kMissing : lower_heap_.front().value;
  }
  // The conventional median: the midpoint of the two middle values if the weight splits evenly.
  [[nodiscard]] double get_median() const {
    if (upper_heap_.empty() || weight_balance_ > kTieTolerance * total_weight_) return get_lower_median();
    return std::midpoint(get_lower_median(), -upper_heap_.front().value);
  }

 private:
  using Heap = std::vector<WeightedValue>;

  static void push(Heap& heap, WeightedValue item) {
    heap.push_back(item);
    std::ranges::push_heap(heap, {}, &WeightedValue::value);
  }
  static double move_top(Heap& from, Heap& to) {
    std::ranges::pop_heap(from, {}, &WeightedValue::value);
    const WeightedValue top = from.back();
    from.pop_back();
    push(to, {-top.value, top.weight});
    return top.weight;
  }

  Heap lower_heap_;
  Heap upper_heap_;            // negated, so that both are max-heaps
  double weight_balance_ = 0;  // weight of `lower_heap_` minus weight of `upper_heap_`
  double total_weight_ = 0;
};

}  // namespace coppice
