#include "tree/kernels/histograms.h"

#include <limits>

#include "support/numbers.h"

namespace coppice {
namespace {

bool should_use_histograms(const BinTable& table, std::size_t row_count) {
  constexpr std::size_t kMaxBinsPerRow = 6;
  return table.feature_count > 0 && row_count * kMaxBinsPerRow >= table.bin_count / table.feature_count;
}

void accumulate_samples(const BinTable::Block& block, std::span<const NodeSample> samples, double* sums) {
  const std::uint16_t* const table = block.histogram_offsets.data();
  const std::size_t feature_count = block.feature_count;
  for (const NodeSample& sample : samples) {
    const F64x2 weight_and_sum = sample.get_weight_and_sum();
    const std::uint16_t* offsets = table + sample.row * feature_count;
    for (std::size_t group_count = feature_count / 4; group_count > 0; --group_count, offsets += 4) {
#pragma clang loop unroll(full)
      for (std::size_t index = 0; index < 4; ++index) as_f64x2(sums + offsets[index]) += weight_and_sum;
    }
    for (std::size_t index = 0; index < feature_count % 4; ++index)
      as_f64x2(sums + offsets[index]) += weight_and_sum;
  }
}

}  // namespace

std::shared_ptr<Histograms> Histograms::from_samples(const BinTable& table,
                                                     std::span<const NodeSample> samples) {
  return should_use_histograms(table, samples.size()) ? std::make_shared<Histograms>(table, samples)
                                                      : nullptr;
}

Histograms::Histograms(const BinTable& table, std::span<const NodeSample> samples)
    : table_(&table), bins_(table.bin_count), initial_sample_count_(samples.size()) {
  for (const BinTable::Block& block : table.blocks)
    accumulate_samples(block, samples, &bins_[block.first_bin].h);
  F64x2 abs_sums{};
  F64x2 minimums = splat(kInfinity);
  for (const NodeSample& sample : samples) {
    abs_sums += simd_abs(sample.get_weight_and_sum());
    minimums = simd_min(minimums, sample.get_weight_and_sum());
  }
  abs_sums_ = initial_abs_sums_ = abs_sums;
  min_hessian_ = minimums[0];
}

void Histograms::compute_child_histograms(const std::shared_ptr<Histograms>& parent,
                                          std::span<const NodeSample> smaller,
                                          std::span<const NodeSample> larger,
                                          std::shared_ptr<Histograms>& smaller_histograms,
                                          std::shared_ptr<Histograms>& larger_histograms) {
  const BinTable& table = *parent->table_;
  if (!should_use_histograms(table, larger.size())) return;
  smaller_histograms = std::make_shared<Histograms>(table, smaller);
  if (parent->can_subtract(*smaller_histograms)) {
    parent->subtract(*smaller_histograms);
    larger_histograms = parent;
  } else {
    larger_histograms = std::make_shared<Histograms>(table, larger);
  }
  if (!should_use_histograms(table, smaller.size())) smaller_histograms.reset();
}

// The residual rounding error must be too small to make an empty bin look nonempty or to break a tie.
bool Histograms::can_subtract(const Histograms& child) const {
  constexpr double kMinRemainingFraction = 1.0 / 64;
  const double max_error =
      2 * std::numeric_limits<double>::epsilon() * initial_sample_count_ * initial_abs_sums_[0];
  return min_hessian_ / 2 > max_error &&
         all_true(abs_sums_ - child.abs_sums_ >= initial_abs_sums_ * kMinRemainingFraction);
}

void Histograms::subtract(const Histograms& child) {
  const Bin* child_bin = child.bins_.data();
  for (Bin& bin : bins_) as_f64x2(&bin.h) -= as_f64x2(&(child_bin++)->h);
  abs_sums_ -= child.abs_sums_;
}

}  // namespace coppice
