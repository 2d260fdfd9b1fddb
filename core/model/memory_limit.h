#pragma once

#include <algorithm>
#include <cmath>

#include "support/result.h"

namespace coppice {

// Fails with `advice` if `byte_count` exceeds what a WebAssembly instance can allocate: its 4 GiB address
// space, less a reserve for the program, fragmentation and results in transit.
inline Status check_memory_limit(double byte_count, const LocalizedText& advice) {
  constexpr double kGigabyte = 1e9;
  constexpr double kMaxGigabytes = 4;
  if (byte_count <= kMaxGigabytes * kGigabyte) return {};
  return make_failure(
      "error.out_of_memory"_t(static_cast<std::size_t>(std::min(std::ceil(byte_count / kGigabyte), 1e9)),
                              static_cast<std::size_t>(kMaxGigabytes), advice));
}

}  // namespace coppice
