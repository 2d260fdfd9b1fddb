#include "support/numbers.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "support/utf8.h"

namespace coppice {

std::optional<double> parse_number(std::string_view text) {
  using fast_float::chars_format;
  constexpr auto format = chars_format::general | chars_format::allow_leading_plus | chars_format::no_infnan;
  double value = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = begin + text.size();
  const auto [parsed_end, error] = fast_float::from_chars(begin, end, value, format);
  if (error != std::errc() || parsed_end != end) return std::nullopt;
  return value + 0.0;  // -0 becomes 0
}

std::optional<double> parse_user_number(std::string_view text) {
  std::string ascii;
  while (!text.empty()) {
    char32_t code_point = consume_character(text).code_point;
    if (code_point >= U'！' && code_point <= U'～') code_point -= U'！' - U'!';
    if (code_point == U'。') code_point = U'.';
    if (code_point == U'−') code_point = U'-';
    if (code_point == U'\u3000') code_point = U' ';
    if (code_point > U'~') return std::nullopt;
    if (code_point != U' ' || !ascii.empty()) ascii += static_cast<char>(code_point);
  }
  return parse_number(ascii.erase(ascii.find_last_not_of(' ') + 1));
}

std::optional<double> parse_user_ratio(std::string_view text) {
  for (const std::string_view sign : {"%", "％", "/", "／"}) {
    const std::size_t position = text.find(sign);
    if (position == std::string_view::npos) continue;
    const std::string_view rest = text.substr(position + sign.size());
    const std::optional<double> denominator = sign == "/" || sign == "／" ? parse_user_number(rest)
                                              : rest.empty()              ? std::optional(100.0)
                                                                          : std::nullopt;
    const double ratio =
        parse_user_number(text.substr(0, position)).value_or(kMissing) / denominator.value_or(kMissing);
    return std::isfinite(ratio) ? std::optional(ratio) : std::nullopt;
  }
  return parse_user_number(text);
}

std::string format_round_trip(double value) { return fmt::format("{}", value + 0.0); }

std::string format_fixed(double value, int decimals) {
  if (!std::isfinite(value)) return "–";
  const double scale = std::pow(10.0, decimals);
  // Compensate for representation error: 0.3815 is stored as slightly less, but must round to 0.382.
  const double scaled = value * scale;
  if (std::abs(scaled) < 1e12) value = std::round(scaled * (1 + 1e-15)) / scale;
  return fmt::format("{:.{}f}", value + 0.0, decimals);
}

std::string format_significant(double value, int digits) {
  if (!std::isfinite(value)) return "–";
  const double magnitude = std::abs(value);
  if (magnitude == 0) return "0";
  if (magnitude < 1e-5 || magnitude >= 1e15) return fmt::format("{:.{}g}", value, digits);
  const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(magnitude))));
  std::string text = format_fixed(value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string format_metric(double value) {
  const double magnitude = std::abs(value);
  if (magnitude >= 1000) return format_significant(value, 5);
  return magnitude > 0 && magnitude < 0.001 ? format_significant(value, 2) : format_fixed(value, 3);
}

std::string format_percent(double fraction, int decimals) {
  return std::isfinite(fraction) ? format_fixed(100 * fraction, decimals) + "%" : "–";
}

}  // namespace coppice
