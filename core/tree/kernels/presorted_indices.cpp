#include "tree/kernels/presorted_indices.h"

#include <algorithm>
#include <array>
#include <bit>

#include "support/scratch.h"

namespace coppice {
namespace {

// Sorting one feature costs about as much as partitioning this many lists.
constexpr std::uint64_t kPartitionsPerSort = 12;

constexpr std::uint32_t kIndexMask = 0x7fffffff;

// For each mask of four 32-bit lanes, the byte shuffle that packs the selected lanes at the front.
[[maybe_unused]] constexpr auto kPackLanes = [] {
  std::array<std::array<std::uint8_t, 16>, 16> shuffles{};
  for (std::size_t lane_mask = 0; lane_mask < 16; ++lane_mask) {
    for (std::uint8_t byte = 0, packed = 0; byte < 16; ++byte) {
      if ((lane_mask >> byte / 4 & 1) != 0) shuffles[lane_mask][packed++] = byte;
    }
  }
  return shuffles;
}();

// Maps `list` through `indices`, omits kDropped, and returns the end of the output. The loop is branchless
// and may write one element past the returned pointer, so `out` needs one element of padding.
std::uint32_t* remap_indices(std::span<const std::uint32_t> list, const std::uint32_t* indices,
                             std::uint32_t* out) {
  for (const std::uint32_t old_index : list) {
    const std::uint32_t index = *out = indices[old_index];
    out += static_cast<std::size_t>(index != PresortedIndices::kDropped);
  }
  return out;
}

}  // namespace

PresortedIndices::PresortedIndices(const TreeFitInput& input, std::span<const std::uint32_t> features,
                                   std::span<const NodeSample> samples) {
  const TreeParams& params = input.params;
  if (params.random_thresholds || features.size() > kPartitionsPerSort * params.max_features) return;
  std::vector<std::uint32_t> list_indices(input.data->get_schema().features.size(), kDropped);
  std::vector<std::span<const std::uint32_t>> orders;
  for (const std::uint32_t feature : features) {
    // Binning is monotonic, so the unbinned order also sorts the bins.
    const RankedColumn& column = input.data->get_ranked_column(feature);
    if (column.sorted_rows.empty() || column.code_count < kSmallCodeCount) continue;
    list_indices[feature] = orders.size();
    orders.emplace_back(column.sorted_rows);
  }
  if (orders.empty()) return;
  allocate(std::move(list_indices), orders.size(), samples.size());

  std::uint32_t* out = data_;
  if (samples.size() == orders.front().size()) {
    for (const auto order : orders) out = std::ranges::copy(order, out).out;
    return;
  }
  std::vector<std::uint32_t> indices(orders.front().size(), kDropped);
  for (std::uint32_t index = 0; index < samples.size(); ++index) indices[samples[index].row] = index;
  for (const auto order : orders) out = remap_indices(order, indices.data(), out);
}

void PresortedIndices::allocate(std::vector<std::uint32_t> list_indices, std::size_t list_count,
                                std::size_t length) {
  storage_ =
      std::make_shared<Storage>(std::move(list_indices), list_count,
                                std::make_unique_for_overwrite<std::uint32_t[]>(list_count * length + 1));
  data_ = storage_->indices.get();
  length_ = length;
}

// One pass partitions all lists, since each sends the same number of indices to each side. The loop is
// branchless: every index is written to both sides and only one offset advances.
void PresortedIndices::partition_indices(const std::uint32_t* destinations, std::size_t left_length,
                                         PresortedIndices& left, PresortedIndices& right,
                                         std::vector<std::uint32_t>& scratch) const {
  std::uint32_t* const data = data_;
  const std::size_t count = storage_->list_count * length_;
  std::uint32_t* const right_buffer =
      ensure_size(scratch, storage_->list_count * (length_ - left_length) + 4);
  std::size_t index = 0;
  std::size_t right_count = 0;
#ifdef __wasm_simd128__
  for (; index + 4 <= count; index += 4) {
    const v128_t lanes = wasm_u32x4_make(destinations[data[index]], destinations[data[index + 1]],
                                         destinations[data[index + 2]], destinations[data[index + 3]]);
    const std::uint32_t sides = wasm_i32x4_bitmask(lanes);
    const v128_t indices = wasm_v128_and(lanes, wasm_u32x4_const_splat(kIndexMask));
    wasm_v128_store(data + index - right_count,
                    wasm_i8x16_swizzle(indices, wasm_v128_load(&kPackLanes[sides ^ 15])));
    wasm_v128_store(right_buffer + right_count,
                    wasm_i8x16_swizzle(indices, wasm_v128_load(&kPackLanes[sides])));
    right_count += std::popcount(sides);
  }
#endif
  for (; index < count; ++index) {
    const std::uint32_t destination = destinations[data[index]];
    data[index - right_count] = right_buffer[right_count] = destination & kIndexMask;
    right_count += destination >> 31;
  }
  left = right = *this;
  left.length_ = left_length;
  right.length_ -= left_length;
  right.data_ += count - right_count;
  std::copy_n(right_buffer, right_count, right.data_);
}

PresortedIndices PresortedIndices::copy_subset(const std::uint32_t* indices, std::size_t length) const {
  PresortedIndices child;
  child.allocate(storage_->list_indices, storage_->list_count, length);
  remap_indices({data_, storage_->list_count * length_}, indices, child.data_);
  return child;
}

}  // namespace coppice
