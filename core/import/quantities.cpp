#include "import/quantities.h"

#include <algorithm>

#include "data/value_format.h"
#include "import/dates.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// A symbol precedes those that it ends with.
constexpr std::string_view kUnitSymbols[] = {"%",  "％",  "US$", "HK$", "NT$", "R$",  "$",
                                             "€",  "£",   "¥",   "￥",  "₹",   "₩",   "₽",
                                             "元", "USD", "EUR", "GBP", "CNY", "RMB", "JPY"};

bool consume_minus_sign(std::string_view& text) {
  for (const std::string_view sign : {"-", "−"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return true;
  }
  return false;
}

std::optional<Quantity> parse_unsigned_quantity(std::string_view text, DecimalMark mark) {
  if (const std::optional<double> seconds = text.contains(':') ? parse_clock_time(text) : std::nullopt)
    return Quantity{*seconds / kSecondsPerDay,
                    std::string(std::ranges::count(text, ':') > 1 ? kDurationFormat : kShortDurationFormat)};
  for (const std::string_view symbol : kUnitSymbols) {
    const bool is_prefix = text.starts_with(symbol);
    if (!is_prefix && !text.ends_with(symbol)) continue;
    std::string_view digits = text.substr(is_prefix ? symbol.size() : 0, text.size() - symbol.size());
    while (digits.starts_with(' ')) digits.remove_prefix(1);
    while (digits.ends_with(' ')) digits.remove_suffix(1);
    // Excel's Accounting format writes $(5) for −5, and $- for 0.
    const bool is_negative = is_prefix && digits.starts_with('(') && digits.ends_with(')');
    if (is_negative) digits = digits.substr(1, digits.size() - 2);
    std::optional<double> value =
        digits == "-" && !symbol.contains('%') ? 0 : parse_localized_number(digits, mark);
    if (value && is_negative) value = 0 - *value;
    if (!value) return std::nullopt;
    if (symbol == "%" || symbol == "％")
      return Quantity{shift_decimal_point(*value, -2), std::string(kPercentFormat)};
    const std::string unit(symbol == "￥" ? "¥" : symbol);
    return Quantity{*value, is_prefix ? unit + "#" : "# " + unit};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Quantity> parse_quantity(std::string_view cell, DecimalMark mark) {
  if (const std::optional<double> number = parse_localized_number(cell, mark)) return Quantity{*number};
  // Accountants write a negative amount in parentheses, or with a minus sign after it.
  const bool is_parenthesized = cell.starts_with('(') && cell.ends_with(')');
  if (is_parenthesized) cell = cell.substr(1, cell.size() - 2);
  const bool has_trailing_minus =
      !is_parenthesized && cell.ends_with('-') && std::ranges::any_of(cell, is_digit);
  if (has_trailing_minus) cell.remove_suffix(1);
  const bool is_negative = is_parenthesized || has_trailing_minus || consume_minus_sign(cell);
  std::optional<Quantity> quantity = parse_unsigned_quantity(cell, mark);
  // A short integer such as "(1)" or "65-" is more likely a label.
  if (!quantity && (is_parenthesized || has_trailing_minus) && cell.size() > 2 && is_digit(cell.front()))
    quantity = parse_localized_number(cell, mark).transform([](double value) { return Quantity{value}; });
  if (quantity && is_negative) quantity->value = 0 - quantity->value;
  return quantity;
}

bool is_formatted_value(std::string_view cell) {
  if (std::ranges::none_of(cell, is_digit) || is_number(cell)) return false;
  return parse_quantity(cell, DecimalMark::Point) || parse_quantity(cell, DecimalMark::Comma) ||
         parse_date(cell, DateOrder::DayFirst) || parse_date(cell, DateOrder::MonthFirst) ||
         parse_date(cell, DateOrder::YearFirst);
}

std::string detect_value_format(std::string_view text) {
  if (parse_date(text, DateOrder::DayFirst) || parse_date(text, DateOrder::MonthFirst))
    return std::string(kDateFormat);
  return parse_quantity(text, DecimalMark::Point).value_or(Quantity()).format;
}

std::optional<double> parse_user_value(std::string_view format, std::string_view text,
                                       std::optional<DateOrder> date_order) {
  const std::vector<std::string> levels = list_ordinal_levels(format);
  if (const auto level = std::ranges::find(levels, text); level != levels.end())
    return level - levels.begin();
  if (is_date_format(format)) {
    const std::optional<ParsedDate> first = parse_date(text, date_order.value_or(DateOrder::DayFirst));
    const std::optional<ParsedDate> second = parse_date(text, date_order.value_or(DateOrder::MonthFirst));
    if (first && second && first->days != second->days) return std::nullopt;
    return (first ? first : second).transform([](const ParsedDate& date) { return date.days; });
  }
  if (const std::optional<double> number = parse_user_number(text))
    return format == kPercentFormat && std::abs(*number) > 1 ? shift_decimal_point(*number, -2) : *number;
  // Without a column to tell, 1,234 has two readings.
  if (format.empty() && text.contains(',')) return std::nullopt;
  const std::optional<Quantity> quantity = parse_quantity(text, DecimalMark::Point);
  if (!quantity) return std::nullopt;
  const bool is_same_unit = quantity->format.empty() || quantity->format == format ||
                            (is_time_format(format) && is_time_format(quantity->format));
  return is_same_unit ? std::optional(quantity->value) : std::nullopt;
}

}  // namespace coppice
