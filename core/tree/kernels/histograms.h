// XGBoost histograms: a node's hessian sum H and gradient sum G per bin, for each feature with few bins. They
// are additive, so a split scans only the smaller child and gets the larger one by subtraction.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tree/kernels/sorted_views.h"

namespace coppice {

class Histograms {
 public:
  // Returns null if there are too few `samples` relative to the bin count.
  static std::shared_ptr<Histograms> from_samples(const BinTable& table, std::span<const NodeSample> samples);
  Histograms(const BinTable& table, std::span<const NodeSample> samples);

  // Computes the histograms of two children. May overwrite `parent` and reuse it for the larger child.
  static void compute_child_histograms(const std::shared_ptr<Histograms>& parent,
                                       std::span<const NodeSample> smaller,
                                       std::span<const NodeSample> larger,
                                       std::shared_ptr<Histograms>& smaller_histograms,
                                       std::shared_ptr<Histograms>& larger_histograms);

  [[nodiscard]] bool has_feature(std::uint32_t feature) const {
    return table_->feature_bins[feature].count > 0;
  }
  // The last bin holds the missing values.
  [[nodiscard]] HistogramView get_bins(std::uint32_t feature) const {
    const auto [first, count] = table_->feature_bins[feature];
    return {&bins_[first].h, count, min_hessian_ / 2};
  }

 private:
  // Aligned so that no bin straddles two cache lines.
  struct alignas(16) Bin {
    double h = 0;
    double g = 0;
  };

  [[nodiscard]] bool can_subtract(const Histograms& child) const;
  void subtract(const Histograms& child);

  const BinTable* table_;
  std::vector<Bin> bins_;
  // Subtraction keeps the rounding error of the initial accumulation. These members bound that error.
  std::size_t initial_sample_count_;
  double min_hessian_ = 0;
  F64x2 initial_abs_sums_{};  // Σ h, Σ |g|
  F64x2 abs_sums_{};          // the same sums over the current samples
};

}  // namespace coppice
