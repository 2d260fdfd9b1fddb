// Sorts a node's samples by one feature's codes in linear time, without comparisons.
//
// With few codes, samples with the same code and class are merged into a histogram bin. With many, each
// sample is linked into its code's bucket and a two-level bitmap finds the nonempty buckets, so a small node
// is cheap even if the column has many codes.
#pragma once

#include <span>
#include <vector>

#include "tree/kernels/sorted_views.h"

namespace coppice {

// Valid until the next call to the RankSorter that made it.
struct SortedSamples {
  std::span<SampleKey> keys;    // ascending by code
  std::size_t known_count = 0;  // keys from this index on have missing values
  const NodeSample* samples = nullptr;

  [[nodiscard]] const NodeSample& get_sample(const SampleKey& key) const { return samples[key.sample_index]; }
};

class RankSorter {
 public:
  // `class_count` is the number of labels kept separate when samples are merged, or 0 to ignore labels.
  RankSorter(std::size_t class_count, bool can_merge) : class_count_(class_count), can_merge_(can_merge) {}

  SortedSamples sort_by_code(const RankedColumn& column, std::span<const NodeSample> samples);
  // Recodes samples as 0 if their code is below `first_right_code`, 2 if missing, and 1 otherwise.
  SortedSamples sort_by_side(const RankedColumn& column, std::span<const NodeSample> samples,
                             std::uint32_t first_right_code);
  // Converts a view that is already sorted. A histogram bin becomes one sample of mass 1.
  SortedSamples make_from_view(const PresortedView& view, std::uint32_t missing_code);
  SortedSamples make_from_view(const HistogramView& view);

 private:
  template <class GetCode>
  SortedSamples merge_into_bins(std::span<const NodeSample> samples, std::uint32_t code_count,
                                GetCode get_code);
  SortedSamples bucket_sort(const RankedColumn& column, std::span<const NodeSample> samples);
  SortedSamples make_result(std::size_t count, std::uint32_t missing_code, const NodeSample* samples);

  std::size_t class_count_;
  bool can_merge_;  // false for model trees, which need each row's feature values
  std::vector<SampleKey> keys_;
  std::vector<NodeSample> bins_;
  // The heads and bitmaps are zero between calls. Bucket links store a sample index plus one.
  std::vector<std::uint32_t> bucket_heads_;
  std::vector<std::uint64_t> code_bitmap_;
  std::vector<std::uint64_t> word_bitmap_;
  std::vector<std::uint32_t> next_in_bucket_;
};

}  // namespace coppice
