// Builds a histogram of a node's samples over one feature's codes, which orders them without sorting.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "support/scratch.h"
#include "tree/kernels/presorted_indices.h"
#include "tree/kernels/sorted_views.h"

namespace coppice {

// A returned view is valid until the next call. `get_code` maps a sample index to its code.
class HistogramBuilder {
 public:
  explicit HistogramBuilder(std::size_t class_count)
      : stride_((class_count + 1) / 2 * 2), class_weights_(kSmallCodeCount * stride_) {}

  template <class GetCode>
  HistogramView build_sum_histogram(std::span<const NodeSample> samples, std::size_t code_count,
                                    GetCode get_code) {
    double* const sums = ensure_size(sums_, 2 * code_count);
    std::fill_n(sums, 2 * code_count, 0.0);
#pragma clang loop unroll_count(2)
    for (std::size_t index = 0; index < samples.size(); ++index)
      as_f64x2(sums + 2 * get_code(index)) += samples[index].get_weight_and_sum();
    return {sums, code_count};
  }

  // Codes must be below kSmallCodeCount.
  template <class GetCode>
  ClassHistogramView build_class_histogram(std::span<const NodeSample> samples, GetCode get_code) {
    double* const weights = class_weights_.data();
    const std::size_t stride = stride_;
    for (const std::size_t code : std::span(used_codes_).first(used_code_count_)) {
#pragma clang loop unroll(disable)
      for (std::size_t k = 0; k < stride; k += 2) as_f64x2(weights + code * stride + k) = F64x2{};
    }
    std::uint64_t used_code_mask = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
      const std::uint32_t code = get_code(index);
      used_code_mask |= std::uint64_t{1} << code;
      weights[code * stride + samples[index].label] += samples[index].weight;
    }
    std::size_t count = 0;
    for (; used_code_mask != 0; used_code_mask &= used_code_mask - 1)
      used_codes_[count++] = std::countr_zero(used_code_mask);
    used_code_count_ = count;
    return {std::span(used_codes_).first(count), weights, stride};
  }

 private:
  std::size_t stride_ = 0;
  std::vector<double> sums_;
  std::vector<double> class_weights_;  // zero except at `used_codes_`
  std::array<std::uint8_t, kSmallCodeCount> used_codes_{};
  std::size_t used_code_count_ = 0;
};

}  // namespace coppice
