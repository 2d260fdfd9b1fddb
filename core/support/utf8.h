#pragma once

#include <algorithm>
#include <bit>
#include <string_view>

namespace coppice {

struct Utf8Character {
  char32_t code_point;
  std::string_view bytes;
};

// Removes the first character from `text`, which must not be empty.
inline Utf8Character consume_character(std::string_view& text) {
  const auto lead_byte = static_cast<unsigned char>(text.front());
  const int leading_ones = std::countl_one(lead_byte);
  const std::string_view bytes = text.substr(0, std::max(leading_ones, 1));
  char32_t code_point = lead_byte & (0x7F >> leading_ones);
  for (const char byte : bytes.substr(1)) code_point = code_point << 6 | (byte & 0x3F);
  text.remove_prefix(bytes.size());
  return {code_point, bytes};
}

}  // namespace coppice
