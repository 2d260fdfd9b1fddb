#include "support/number_tokens.h"

#include <algorithm>

#include "support/numbers.h"

namespace coppice {

bool NumberToken::is_rounding_of(double value) const {
  return std::abs(std::abs(value) - magnitude) <= 0.5000001 * unit;
}

bool NumberToken::identifies(double value) const {
  const bool is_precise = unit < 0.0011 || magnitude > 99.5 * unit;
  return is_precise ? is_rounding_of(value) : std::abs(std::abs(value) - magnitude) <= 1e-9 * magnitude;
}

std::vector<NumberToken> find_number_tokens(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  const auto skip_digits = [&](std::size_t index) {
    return std::min(text.find_first_not_of(kDigits, index), text.size());
  };
  const auto is_digit_at = [&](std::size_t index) {
    return index < text.size() && kDigits.contains(text[index]);
  };
  std::vector<NumberToken> tokens;
  for (std::size_t begin = text.find_first_of(kDigits); begin < text.size();) {
    std::size_t end = skip_digits(begin);
    double exponent = 0;
    if (text.substr(end).starts_with('.') && is_digit_at(end + 1)) {
      exponent -= skip_digits(end + 1) - (end + 1);
      end = skip_digits(end + 1);
    }
    if ((text.substr(end).starts_with("e-") || text.substr(end).starts_with("e+")) && is_digit_at(end + 2)) {
      exponent += parse_number(text.substr(end + 1, skip_digits(end + 2) - end - 1)).value_or(0);
      end = skip_digits(end + 2);
    }
    NumberToken token{begin, end, parse_number(text.substr(begin, end - begin)).value_or(kMissing),
                      std::pow(10, exponent)};
    if (text.substr(end).starts_with('%')) token = {begin, end + 1, token.magnitude / 100, token.unit / 100};
    const char previous = begin > 0 ? static_cast<char>(text[begin - 1] | ' ') : ' ';
    if (previous < 'a' || previous > 'z') tokens.push_back(token);
    begin = text.find_first_of(kDigits, end);
  }
  return tokens;
}

}  // namespace coppice
