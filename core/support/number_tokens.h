// The numbers inside displayed or typed text, with the precision that they are written to.
#pragma once

#include <string_view>
#include <vector>

namespace coppice {

struct NumberToken {
  std::size_t begin = 0;
  std::size_t end = 0;
  double magnitude = 0;  // a percentage is divided by 100
  double unit = 1;       // of the last digit

  // Whether `value` rounds to this number, ignoring its sign.
  [[nodiscard]] bool is_rounding_of(double value) const;
  // The same, but a number with under three digits and under three decimals must be exact.
  [[nodiscard]] bool identifies(double value) const;
};

// Skips the digits of a name, such as x1.
std::vector<NumberToken> find_number_tokens(std::string_view text);

}  // namespace coppice
