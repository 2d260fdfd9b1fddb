#include "tree/kernels/lane_sorter.h"

#include <algorithm>
#include <bit>

#include "support/scratch.h"

namespace coppice {
namespace {

// The offsets of two vectors of keys, which are swapped in each lane where they are out of order.
struct Comparator {
  std::uint16_t first, second;
};

// Batcher's merge exchange (Knuth, The Art of Computer Programming, algorithm 5.2.2M).
[[gnu::noinline]] std::vector<Comparator> make_network(std::size_t size) {
  std::vector<Comparator> network;
  const std::size_t half = std::bit_ceil(size) / 2;
  for (std::size_t p = half; p > 0; p /= 2) {
    for (std::size_t q = half, r = 0, distance = p; distance > 0; distance = q - p, q /= 2, r = p) {
      for (std::size_t index = 0; index + distance < size; ++index) {
        if ((index & p) == r) network.emplace_back(index * kLaneCount, (index + distance) * kLaneCount);
      }
    }
  }
  return network;
}

void sort_by_network(std::int32_t* keys, std::size_t count) {
  static std::array<std::vector<Comparator>, LaneSorter::kMaxNetworkSize + 1> networks;
  if (networks[count].empty()) [[unlikely]]
    networks[count] = make_network(count);
#pragma clang loop unroll_count(2)
  for (const Comparator& comparator : networks[count]) {
    I32x4& first = as_i32x4(keys + comparator.first);
    I32x4& second = as_i32x4(keys + comparator.second);
    const I32x4 minimums = simd_min(first, second);
    second = simd_max(first, second);
    first = minimums;
  }
}

}  // namespace

std::int32_t* LaneSorter::allocate_keys(std::size_t count) { return ensure_size(keys_, count * kLaneCount); }

const std::int32_t* LaneSorter::sort_keys(std::size_t count, int payload_bits, int code_bits) {
  if (count <= kMaxNetworkSize) {
    sort_by_network(keys_.data(), count);
    return keys_.data();
  }
  // A pass costs about as much per key as per four buckets.
  const int max_digit_bits = std::min<int>(std::bit_width(count) + 1, 10);
  const int pass_count = (code_bits + max_digit_bits - 1) / max_digit_bits;
  const int digit_bits = (code_bits + pass_count - 1) / pass_count;
  for (int pass = 0; pass < pass_count; ++pass)
    sort_by_digit(count, payload_bits + pass * digit_bits, digit_bits);
  return keys_.data();
}

// One pass of a least-significant-digit radix sort.
void LaneSorter::sort_by_digit(std::size_t count, int shift, int digit_bits) {
  const std::size_t bucket_count = std::size_t{1} << digit_bits;
  const std::int32_t* const keys = keys_.data();
  std::int32_t* const sorted_keys = ensure_size(buffer_, count * kLaneCount);
  std::int32_t* const offsets = ensure_size(bucket_offsets_, bucket_count * kLaneCount);
  const auto for_each_key = [=](auto callback) {
    for (const std::int32_t* lanes = keys; lanes != keys + count * kLaneCount; lanes += kLaneCount) {
#pragma clang loop unroll(full)
      for (std::size_t lane = 0; lane < kLaneCount; ++lane)
        callback(lanes[lane], offsets[(lanes[lane] >> shift & (bucket_count - 1)) * kLaneCount + lane]);
    }
  };
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket)
    as_i32x4(offsets + bucket * kLaneCount) = I32x4{};
  for_each_key([](std::int32_t, std::int32_t& size) { size += kLaneCount; });
  I32x4 next_offsets{0, 1, 2, 3};
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    const I32x4 sizes = as_i32x4(offsets + bucket * kLaneCount);
    as_i32x4(offsets + bucket * kLaneCount) = next_offsets;
    next_offsets += sizes;
  }
  for_each_key([=](std::int32_t key, std::int32_t& offset) {
    const std::int32_t index = offset;
    offset = index + kLaneCount;
    sorted_keys[index] = key;
  });
  keys_.swap(buffer_);
}

}  // namespace coppice
