// Views of a node's samples or histogram bins, sorted by one feature. A code is the rank of a value, or of
// its bin, in a RankedColumn. Every view provides:
//
//   size(), view[index]      the items, in ascending order of code
//   get_mass(index)          the item's effective row count
//   can_split_after(index)   whether a split can follow the item
//   get_code(index), get_next_code(index)   the codes on either side of that split
//
// Bins do not store row counts, so histogram views are valid only if any single row satisfies min_leaf.
#pragma once

#include <span>

#include "tree/tree_params.h"

namespace coppice {

struct SampleKey {
  std::uint32_t code;
  std::uint32_t sample_index;
};

// Samples with their own copy of the codes, which the search may rewrite to reorder missing values or
// categories.
struct SortedKeyView {
  std::span<const SampleKey> keys;
  const NodeSample* samples;

  [[nodiscard]] std::size_t size() const { return keys.size(); }
  const NodeSample& operator[](std::size_t index) const { return samples[keys[index].sample_index]; }
  [[nodiscard]] double get_mass(std::size_t index) const { return (*this)[index].mass; }
  [[nodiscard]] bool can_split_after(std::size_t index) const {
    return get_code(index) != get_next_code(index);
  }
  [[nodiscard]] std::uint32_t get_code(std::size_t index) const { return keys[index].code; }
  [[nodiscard]] std::uint32_t get_next_code(std::size_t index) const { return get_code(index + 1); }
};

// One feature's list in PresortedIndices. Values are loaded only at the few positions that pass the gain
// bound.
struct PresortedView {
  std::span<const std::uint32_t> indices;
  const NodeSample* samples;
  const std::uint32_t* codes;
  // The feature's values, or null if it is binned. In a small node they are usually in cache and `codes` is
  // not.
  const double* values;
  std::size_t row_stride;

  [[nodiscard]] std::size_t size() const { return indices.size(); }
  const NodeSample& operator[](std::size_t index) const { return samples[indices[index]]; }
  [[nodiscard]] double get_mass(std::size_t index) const { return (*this)[index].mass; }
  [[nodiscard]] double get_value(std::size_t index) const { return values[(*this)[index].row * row_stride]; }
  [[nodiscard]] bool can_split_after(std::size_t index) const {
    return values != nullptr ? get_value(index) < get_value(index + 1)
                             : get_code(index) != get_next_code(index);
  }
  [[nodiscard]] std::uint32_t get_code(std::size_t index) const { return codes[(*this)[index].row]; }
  [[nodiscard]] std::uint32_t get_next_code(std::size_t index) const { return get_code(index + 1); }
};

// A weight and a sum for every code, including unused codes.
struct HistogramView {
  const double* sums;
  std::size_t bin_count;
  double empty_threshold = 0;  // a bin whose weight is at most this is empty

  [[nodiscard]] bool is_bin_empty(std::size_t index) const { return sums[2 * index] <= empty_threshold; }
  // Returns the view without trailing empty bins, as scan_view() requires.
  [[nodiscard]] HistogramView trim_empty_bins() const {
    HistogramView view = *this;
    while (view.bin_count > 0 && is_bin_empty(view.bin_count - 1)) --view.bin_count;
    return view;
  }

  [[nodiscard]] std::size_t size() const { return bin_count; }
  F64x2 operator[](std::size_t index) const { return as_f64x2(sums + 2 * index); }
  [[nodiscard]] static double get_mass(std::size_t /*index*/) { return 1; }
  [[nodiscard]] bool can_split_after(std::size_t index) const { return !is_bin_empty(index); }
  [[nodiscard]] static std::uint32_t get_code(std::size_t index) { return index; }
  [[nodiscard]] std::uint32_t get_next_code(std::size_t index) const {
    while (is_bin_empty(index + 1)) ++index;
    return index + 1;
  }
};

// The weight of each class, for the codes in use.
struct ClassHistogramView {
  std::span<const std::uint8_t> codes;
  const double* weights;
  std::size_t stride;  // the class count, rounded up to an even number

  [[nodiscard]] std::size_t size() const { return codes.size(); }
  const double* operator[](std::size_t index) const { return weights + codes[index] * stride; }
  [[nodiscard]] static double get_mass(std::size_t /*index*/) { return 1; }
  [[nodiscard]] static bool can_split_after(std::size_t /*index*/) { return true; }
  [[nodiscard]] std::uint32_t get_code(std::size_t index) const { return codes[index]; }
  [[nodiscard]] std::uint32_t get_next_code(std::size_t index) const { return get_code(index + 1); }
};

}  // namespace coppice
