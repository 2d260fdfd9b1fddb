// Dates, durations, percentages and amounts of money are numbers with a display format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/import_options.h"

namespace coppice {

// A format is empty for a plain number, one of these constants, or a pattern such as "$#" or "# €" in which #
// is the number. Project files store it.
inline constexpr std::string_view kDateFormat = "date";  // days since 1970-01-01
inline constexpr std::string_view kDateTimeFormat = "datetime";
inline constexpr std::string_view kShortDurationFormat = "h:mm";  // days
inline constexpr std::string_view kDurationFormat = "h:mm:ss";
inline constexpr std::string_view kPercentFormat = "#%";

inline constexpr double kSecondsPerDay = 86'400;

inline bool is_date_format(std::string_view format) {
  return format == kDateFormat || format == kDateTimeFormat;
}
inline bool is_time_format(std::string_view format) {
  return is_date_format(format) || format == kShortDurationFormat || format == kDurationFormat;
}
bool is_valid_format(std::string_view format);
// Returns the format in which 0 is the first of `levels`, 1 the next, and so on. It is never stored.
std::string make_ordinal_format(std::span<const std::string> levels);
// Empty unless `format` is from make_ordinal_format().
std::vector<std::string> list_ordinal_levels(std::string_view format);

// Rounds to `digits` significant digits or, if that is 0, keeps the digits that parse back to `value`. A date
// is rounded down, so that `date ≤ threshold` holds for the same days.
std::string format_value(std::string_view format, double value, int digits = 0);
// Parses what a user typed for a value with `format`. Among percentages, a plain number beyond ±1 is in
// percent. A date that could be read in two ways needs `date_order`.
std::optional<double> parse_user_value(std::string_view format, std::string_view text,
                                       std::optional<DateOrder> date_order = {});
// Returns the format in which `text` is a date, a percentage, money or a duration; otherwise the empty one.
std::string detect_value_format(std::string_view text);

// Multiplies by a power of ten in decimal, so that 6.8% equals 0.068 exactly.
double shift_decimal_point(double value, int exponent);

}  // namespace coppice
