// Sorts four interleaved lists of keys at once. A key is a code, shifted left over a payload.
#pragma once

#include <vector>

#include "tree/kernels/lanes.h"

namespace coppice {

class LaneSorter {
 public:
  // Up to this many keys, a sorting network is faster than a radix sort.
  static constexpr std::size_t kMaxNetworkSize = 128;

  // Returns storage for `count` vectors of keys, which the caller fills before sort_keys().
  std::int32_t* allocate_keys(std::size_t count);
  // Returns the keys by ascending code, valid until the next call. Equal codes may be in any order.
  const std::int32_t* sort_keys(std::size_t count, int payload_bits, int code_bits);

 private:
  void sort_by_digit(std::size_t count, int shift, int digit_bits);

  std::vector<std::int32_t> keys_, buffer_, bucket_offsets_;
};

}  // namespace coppice
