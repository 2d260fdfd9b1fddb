#include "import/dates.h"

#include <algorithm>
#include <chrono>

#include "data/value_format.h"
#include "import/cell_parsing.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr std::string_view kMonthNames[] = {"january",   "february", "march",    "april",
                                            "may",       "june",     "july",     "august",
                                            "september", "october",  "november", "december"};
constexpr std::string_view kWeekdayNames[] = {"monday", "tuesday",  "wednesday", "thursday",
                                              "friday", "saturday", "sunday"};
constexpr std::string_view kDateSeparators[] = {" ",  "-",  "/",  ".",  ",",  "年", "月",
                                                "日", "st", "nd", "rd", "th", "t"};
constexpr std::string_view kDigits = "0123456789";

std::string_view consume_span(std::string_view& text, std::string_view characters) {
  const std::string_view span = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(span.size());
  return span;
}

// Returns the 1-based index of the name that `word` abbreviates, or 0.
unsigned find_abbreviated_name(std::span<const std::string_view> names, std::string_view word) {
  for (unsigned index = 0; index < names.size() && word.size() >= 3; ++index) {
    if (names[index].starts_with(word)) return index + 1;
  }
  return 0;
}

int parse_digits(std::string_view digits) { return static_cast<int>(parse_number(digits).value_or(0)); }

struct DateFields {
  std::vector<std::string_view> numbers;
  unsigned named_month = 0;
};

std::optional<DateFields> split_date(std::string_view text) {
  DateFields fields;
  while (!text.empty()) {
    if (is_digit(text.front())) {
      fields.numbers.push_back(consume_span(text, kDigits));
      if (fields.numbers.back().size() > 4) return std::nullopt;
      continue;
    }
    std::string_view rest = text;
    const std::string_view word = consume_span(rest, "abcdefghijklmnopqrstuvwxyz");
    const unsigned month = find_abbreviated_name(kMonthNames, word);
    if ((month > 0 && fields.named_month == 0) || find_abbreviated_name(kWeekdayNames, word) > 0) {
      fields.named_month += month;
      text = rest;
      continue;
    }
    const auto* separator =
        std::ranges::find_if(kDateSeparators, [&](std::string_view item) { return text.starts_with(item); });
    if (separator == std::end(kDateSeparators)) return std::nullopt;
    text.remove_prefix(separator->size());
  }
  return fields;
}

std::optional<ParsedDate> parse_calendar_date(std::string_view text, DateOrder order) {
  std::optional<DateFields> fields = split_date(text);
  if (!fields || fields->numbers.empty() || text.starts_with('-')) return std::nullopt;
  std::vector<std::string_view>& numbers = fields->numbers;
  const bool is_named = fields->named_month > 0;
  const bool starts_with_year = numbers.front().size() == 4 || text.contains("年");
  // A list such as "1, 2, 10" is not a date.
  const auto separates_numbers = [&](char mark) {
    return std::ranges::count(text, mark) + 1 >= std::ssize(numbers);
  };
  if (!is_named && !text.contains("年") && std::ranges::none_of(std::string_view("-/."), separates_numbers))
    return std::nullopt;
  // A month, such as 2025-03 or March 2025, is its first day.
  if (starts_with_year && numbers.size() == (is_named ? 1 : 2) &&
      (is_named || text.contains("月") || (numbers[1].size() == 2 && !text.contains('.'))))
    numbers.emplace_back("1");
  if (!is_named && numbers.size() == 2 && numbers[0].size() == 2 && numbers[1].size() == 4 && text[2] == '/')
    return parse_calendar_date(std::string(numbers[1]) + "-" + std::string(numbers[0]), order);
  // Excel's mmm-yy, as in Mar-25. It writes a day of the month first, as in 25-Mar.
  if (is_named && numbers.size() == 1 && text.size() == 6 && text[3] == '-' && !is_digit(text.front()))
    numbers.insert(numbers.begin(), "1");
  if (numbers.size() != (is_named ? 2 : 3)) return std::nullopt;

  const bool uses_order = !starts_with_year && !is_named;
  if (starts_with_year || (uses_order && order == DateOrder::YearFirst)) std::ranges::reverse(numbers);
  if (uses_order && order == DateOrder::MonthFirst) std::swap(numbers[0], numbers[1]);
  if (numbers[0].size() > 2 || (!is_named && numbers[1].size() > 2) || numbers.back().size() % 2 != 0)
    return std::nullopt;
  int year = parse_digits(numbers.back());
  if (numbers.back().size() == 2) {
    // A version number such as 1.2.10 is not a date.
    if (uses_order && text.contains('.') && numbers[0].size() + numbers[1].size() < 4) return std::nullopt;
    year += year < 69 ? 2000 : 1900;  // as in POSIX
  }
  const std::chrono::year_month_day date{
      std::chrono::year(year), std::chrono::month(is_named ? fields->named_month : parse_digits(numbers[1])),
      std::chrono::day(parse_digits(numbers[0]))};
  if (!date.ok() || year < 1000) return std::nullopt;
  return ParsedDate{static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()), uses_order};
}

// Parses a time of day with an optional am, pm or UTC offset. Returns seconds.
std::optional<double> parse_time_of_day(std::string_view text) {
  constexpr double kNoon = kSecondsPerDay / 2;
  std::optional<double> seconds = parse_clock_time(consume_span(text, "0123456789:."));
  if (!seconds || *seconds > kSecondsPerDay) return std::nullopt;
  consume_span(text, " ");
  if (text == "am" || text == "pm") return std::fmod(*seconds, kNoon) + (text == "pm" ? kNoon : 0);
  if (text.starts_with("utc") || text.starts_with("gmt")) text.remove_prefix(3);
  if (text.empty() || text == "z") return seconds;
  std::string offset(text.substr(1));
  if (!offset.contains(':'))
    offset.insert(std::min<std::size_t>(offset.size(), 2), offset.size() > 2 ? ":" : ":00");
  const std::optional<double> offset_seconds = parse_clock_time(offset);
  if (!offset_seconds || (text.front() != '+' && text.front() != '-')) return std::nullopt;
  return *seconds + (text.front() == '+' ? -*offset_seconds : *offset_seconds);
}

}  // namespace

std::optional<double> parse_clock_time(std::string_view text) {
  const std::optional<double> hours = parse_number(consume_span(text, kDigits));
  const auto starts_with_field = [](std::string_view rest) {
    return rest.size() >= 3 && rest[0] == ':' && rest[1] >= '0' && rest[1] < '6' && is_digit(rest[2]);
  };
  if (!hours || *hours > 1e6 || !starts_with_field(text)) return std::nullopt;
  const double whole_minutes = 60 * (60 * *hours + parse_digits(text.substr(1, 2)));
  text.remove_prefix(3);
  if (text.empty()) return whole_minutes;
  const std::optional<double> seconds = starts_with_field(text) ? parse_number(text.substr(1)) : std::nullopt;
  return seconds && *seconds < 60 ? std::optional(whole_minutes + *seconds) : std::nullopt;
}

std::optional<ParsedDate> parse_date(std::string_view cell, DateOrder order) {
  constexpr std::size_t kMaxDateBytes = 64;
  if (cell.size() < 6 || cell.size() > kMaxDateBytes || std::ranges::none_of(cell, is_digit))
    return std::nullopt;
  const std::string folded = fold_case_and_width(cell);
  const std::string_view text = folded;
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return parse_calendar_date(text, order);
  const std::size_t time_start = text.substr(0, colon).find_last_not_of(kDigits) + 1;
  std::optional<ParsedDate> date = parse_calendar_date(text.substr(0, time_start), order);
  const std::optional<double> seconds = parse_time_of_day(text.substr(time_start));
  if (!date || !seconds) return std::nullopt;
  // One division, so that every spelling of an instant gives the same double.
  date->days = (date->days * kSecondsPerDay + *seconds) / kSecondsPerDay;
  return date;
}

}  // namespace coppice
