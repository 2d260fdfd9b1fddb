#pragma once

#include <vector>

namespace coppice {

// Grows a reusable `buffer` to at least `size` items and returns its data. Never shrinks it.
template <class Item>
Item* ensure_size(std::vector<Item>& buffer, std::size_t size) {
  if (buffer.size() < size) [[unlikely]]
    buffer.resize(size);
  return buffer.data();
}

}  // namespace coppice
