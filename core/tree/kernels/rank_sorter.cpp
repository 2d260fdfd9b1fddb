#include "tree/kernels/rank_sorter.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/scratch.h"

namespace coppice {

SortedSamples RankSorter::sort_by_code(const RankedColumn& column, std::span<const NodeSample> samples) {
  const std::size_t bin_count = (column.code_count + 1) * std::max<std::size_t>(class_count_, 1);
  if (bin_count > 2 * samples.size() + 16 || !can_merge_) return bucket_sort(column, samples);
  const std::uint32_t* codes = column.codes.data();
  return merge_into_bins(samples, column.code_count, [codes](std::uint32_t row) { return codes[row]; });
}

SortedSamples RankSorter::sort_by_side(const RankedColumn& column, std::span<const NodeSample> samples,
                                       std::uint32_t first_right_code) {
  const auto get_side = [codes = column.codes.data(), first_right_code,
                         missing_code = column.code_count](std::uint32_t row) {
    return std::uint32_t{codes[row] >= first_right_code} + std::uint32_t{codes[row] == missing_code};
  };
  if (can_merge_) return merge_into_bins(samples, 2, get_side);
  const SortedSamples sorted = bucket_sort(column, samples);
  for (SampleKey& key : sorted.keys) key.code = get_side(samples[key.sample_index].row);
  return sorted;
}

SortedSamples RankSorter::make_from_view(const PresortedView& view, std::uint32_t missing_code) {
  SampleKey* keys = ensure_size(keys_, view.size());
  for (std::size_t index = 0; index < view.size(); ++index)
    keys[index] = {view.get_code(index), view.indices[index]};
  return make_result(view.size(), missing_code, view.samples);
}

SortedSamples RankSorter::make_from_view(const HistogramView& view) {
  NodeSample* bins = ensure_size(bins_, view.size());
  SampleKey* keys = ensure_size(keys_, view.size());
  std::size_t count = 0;
  for (std::uint32_t code = 0; code < view.size(); ++code) {
    bins[code] = {view[code][0], view[code][1], 1};
    keys[count] = {code, code};
    count += static_cast<std::size_t>(!view.is_bin_empty(code));
  }
  return make_result(count, view.size() - 1, bins);
}

template <class GetCode>
SortedSamples RankSorter::merge_into_bins(std::span<const NodeSample> samples, std::uint32_t code_count,
                                          GetCode get_code) {
  const std::uint32_t label_count = std::max<std::uint32_t>(class_count_, 1);
  const std::uint32_t label_mask = class_count_ > 0 ? ~0U : 0;
  const std::size_t bin_count = std::size_t{code_count + 1} * label_count;
  NodeSample* bins = ensure_size(bins_, bin_count);
  std::fill_n(bins, bin_count, NodeSample{});
  for (const NodeSample& sample : samples) {
    NodeSample& bin = bins[get_code(sample.row) * label_count + (sample.label & label_mask)];
    as_f64x2(&bin.weight) += sample.get_weight_and_sum();
    bin.mass += sample.mass;
  }
  SampleKey* keys = ensure_size(keys_, bin_count);
  std::size_t count = 0;
  for (std::uint32_t code = 0, index = 0; code <= code_count; ++code) {
    for (std::uint32_t label = 0; label < label_count; ++label, ++index) {
      bins[index].label = label;
      keys[count] = {code, index};
      count += static_cast<std::size_t>(bins[index].weight > 0);
    }
  }
  return make_result(count, code_count, bins);
}

SortedSamples RankSorter::bucket_sort(const RankedColumn& column, std::span<const NodeSample> samples) {
  const std::uint32_t* codes = column.codes.data();
  const std::size_t summary_count = (column.code_count >> 12) + 1;
  std::uint32_t* heads = ensure_size(bucket_heads_, column.code_count + 1);
  std::uint64_t* words = ensure_size(code_bitmap_, summary_count << 6);
  std::uint64_t* summary_words = ensure_size(word_bitmap_, summary_count);
  std::uint32_t* next = ensure_size(next_in_bucket_, samples.size());
  SampleKey* keys = ensure_size(keys_, samples.size());

  for (std::uint32_t index = 0; index < samples.size(); ++index) {
    const std::uint32_t code = codes[samples[index].row];
    next[index] = std::exchange(heads[code], index + 1);
    words[code >> 6] |= std::uint64_t{1} << (code & 63);
    summary_words[code >> 12] |= std::uint64_t{1} << ((code >> 6) & 63);
  }
  std::size_t count = 0;
  for (std::uint32_t summary_index = 0; summary_index < summary_count; ++summary_index) {
    for (std::uint64_t summary_bits = std::exchange(summary_words[summary_index], 0); summary_bits != 0;
         summary_bits &= summary_bits - 1) {
      const std::uint32_t word = summary_index << 6 | std::countr_zero(summary_bits);
      std::uint64_t bits = std::exchange(words[word], 0);
      do {
        const std::uint32_t code = word << 6 | std::countr_zero(bits);
        std::uint32_t link = std::exchange(heads[code], 0);
        do {
          keys[count++] = {code, link - 1};
          link = next[link - 1];
        } while (link != 0);
        bits &= bits - 1;
      } while (bits != 0);
    }
  }
  return make_result(count, column.code_count, samples.data());
}

SortedSamples RankSorter::make_result(std::size_t count, std::uint32_t missing_code,
                                      const NodeSample* samples) {
  std::size_t known_count = count;
  while (known_count > 0 && keys_[known_count - 1].code == missing_code) --known_count;
  return {std::span(keys_).first(count), known_count, samples};
}

}  // namespace coppice
