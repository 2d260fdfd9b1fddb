#pragma once

#include <cstdint>
#include <vector>

namespace coppice {

// Returns 0, 1, …, `count` − 1. Emscripten's standard library has no std::ranges::iota.
inline std::vector<std::uint32_t> make_index_range(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  for (std::uint32_t index = 0; index < count; ++index) indices[index] = index;
  return indices;
}

}  // namespace coppice
