#pragma once

#include <cstdint>

namespace coppice {

// Returns a unique nonzero ID, for use as a cache key.
inline std::uint64_t generate_unique_id() {
  static std::uint64_t last_id = 0;
  return ++last_id;
}

}  // namespace coppice
