#include "data/value_format.h"

#include <chrono>

#include "support/numbers.h"
#include "support/strings.h"

namespace coppice {
namespace {

constexpr std::string_view kLevelSeparator = "\x1f";

std::string format_padded(long long number, std::size_t width = 2) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

std::string format_clock_time(long long milliseconds, std::size_t hour_width, bool always_has_seconds) {
  const long long seconds = milliseconds / 1000;
  std::string text = format_padded(seconds / 3600, hour_width) + ":" + format_padded(seconds / 60 % 60);
  if (always_has_seconds || milliseconds % 60'000 != 0) text += ":" + format_padded(seconds % 60);
  return milliseconds % 1000 == 0 ? text : text + "." + format_padded(milliseconds % 1000, 3);
}

std::string format_time(std::string_view format, double value, bool is_exact) {
  using namespace std::chrono;
  const milliseconds time(is_exact ? std::llround(value * kSecondsPerDay * 1000)
                                   : 1000 * std::llround(value * kSecondsPerDay));
  if (!is_date_format(format))
    return (time.count() < 0 ? "-" : "") +
           format_clock_time(std::abs(time.count()), 1, format == kDurationFormat);
  const days day_count = floor<days>(time);
  const year_month_day date{sys_days(day_count)};
  const std::string text = std::to_string(static_cast<int>(date.year())) + "-" +
                           format_padded(static_cast<unsigned>(date.month())) + "-" +
                           format_padded(static_cast<unsigned>(date.day()));
  return format == kDateFormat ? text : text + " " + format_clock_time((time - day_count).count(), 2, false);
}

// 1240.5 becomes 1,240.50.
std::string format_money_digits(std::string digits) {
  if (digits.contains('e')) return digits;
  const std::size_t point = std::min(digits.find('.'), digits.size());
  if (point + 2 == digits.size()) digits += '0';
  for (std::size_t end = point; end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace

bool is_valid_format(std::string_view format) {
  constexpr std::size_t kMaxPatternBytes = 12;
  return is_time_format(format) || (format.contains('#') && format.size() <= kMaxPatternBytes);
}

std::vector<std::string> list_ordinal_levels(std::string_view format) {
  return format.starts_with(kLevelSeparator) ? split_string(std::string(format), {kLevelSeparator})
                                             : std::vector<std::string>();
}

std::string make_ordinal_format(std::span<const std::string> levels) {
  std::string format;
  for (const std::string& level : levels) format.append(kLevelSeparator).append(level);
  return format;
}

std::string format_value(std::string_view format, double value, int digits) {
  // A threshold lies between two levels, so `x ≤ threshold` names the lower one.
  if (const std::vector<std::string> levels = list_ordinal_levels(format);
      !levels.empty() && std::isfinite(value))
    return levels[static_cast<std::size_t>(std::clamp(value, 0.0, levels.size() - 1.0))];
  constexpr double kMaxDays = 1e7;  // within the range of std::chrono::year
  const auto format_number = [digits](double number) {
    return digits > 0 ? format_significant(number, digits) : format_round_trip(number);
  };
  if (is_time_format(format) && std::abs(value) < kMaxDays) return format_time(format, value, digits == 0);
  if (!format.contains('#') || !std::isfinite(value)) return format_number(value);
  if (format == kPercentFormat) return format_number(shift_decimal_point(value, 2)) + "%";
  return (value < 0 ? "-" : "") +
         std::string(format).replace(format.find('#'), 1,
                                     format_money_digits(format_number(std::abs(value))));
}

double shift_decimal_point(double value, int exponent) {
  return parse_number(format_round_trip(value) + "e" + std::to_string(exponent))
      .value_or(value * std::pow(10.0, exponent));
}

}  // namespace coppice
