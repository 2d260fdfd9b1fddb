#pragma once

#include <cstddef>
#include <string_view>

namespace coppice {

// Views the bytes of an #embed asset as a string.
template <std::size_t Size>
std::string_view to_string_view(const unsigned char (&bytes)[Size]) {
  return {reinterpret_cast<const char*>(bytes), Size};
}

}  // namespace coppice
