// Number parsing and formatting.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace coppice {

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline bool is_missing(double value) { return std::isnan(value); }

inline double divide_or_missing(double numerator, double denominator) {
  return denominator != 0 ? numerator / denominator : kMissing;
}

// Returns a − b, or exactly 0 if they are equal within a relative tolerance of 1e-12.
inline double subtract_with_tolerance(double a, double b) {
  return std::abs(a - b) <= 1e-12 * std::abs(a) ? 0 : a - b;
}

// Parses all of `text` as a finite number, such as 12, +0.5 or 1e+05.
std::optional<double> parse_number(std::string_view text);
// Like parse_number, but also accepts the full-width characters of a Chinese input method: ０。９４ is 0.94.
std::optional<double> parse_user_number(std::string_view text);
// Also accepts a fraction and a percentage: 3/5 and 60% are 0.6.
std::optional<double> parse_user_ratio(std::string_view text);

// The shortest string that parses back to `value`: 1.0 is "1".
std::string format_round_trip(double value);
// Exactly `decimals` decimal places, rounding half away from zero. Never returns "-0.000".
std::string format_fixed(double value, int decimals);
// Rounds to `digits` significant digits, but keeps all integer digits. Removes trailing zeros.
std::string format_significant(double value, int digits = 4);
// Formats a gain, impurity or loss with three decimals, as textbooks do, or by significant digits if it is
// very small or large.
std::string format_metric(double value);
std::string format_percent(double fraction, int decimals = 1);

}  // namespace coppice
