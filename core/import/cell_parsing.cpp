#include "import/cell_parsing.h"

#include <algorithm>

#include "support/numbers.h"
#include "support/utf8.h"

namespace coppice {
namespace {

constexpr std::string_view kSpreadsheetErrors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!", "#NAME?",
                                                   "#NUM!", "#NULL!",  "#SPILL!", "#CALC!"};
constexpr std::string_view kNaTokens[] = {"NA", "NaN", "nan", "N/A", "n/a", "<NA>", "NULL", "null"};
constexpr std::string_view kInfinityTokens[] = {"inf", "Inf", "INF", "infinity", "Infinity", "∞"};

// Converts "1,234,567" to "1234567". Returns nullopt if the digits are not grouped in threes.
std::optional<std::string> remove_digit_grouping(std::string_view integer_part,
                                                 std::string_view group_separators) {
  const std::size_t first_separator = integer_part.find_first_of(group_separators);
  if (first_separator == std::string_view::npos) return std::string(integer_part);
  if (first_separator == 0 || first_separator > 3 || integer_part.front() == '0' ||
      (integer_part.size() - first_separator) % 4 != 0)
    return std::nullopt;
  std::string digits(integer_part.substr(0, first_separator));
  for (std::size_t group = first_separator; group < integer_part.size(); group += 4) {
    if (integer_part[group] != integer_part[first_separator]) return std::nullopt;
    digits += integer_part.substr(group + 1, 3);
  }
  return std::ranges::all_of(digits, is_digit) ? std::optional(digits) : std::nullopt;
}

// Fast path for ungrouped numbers with a decimal comma, such as 12,5.
std::optional<double> parse_decimal_comma(std::string_view cell) {
  char buffer[32];
  if (cell.size() > sizeof buffer) return std::nullopt;
  std::ranges::replace_copy(cell, buffer, ',', '.');
  return parse_number({buffer, cell.size()});
}

bool is_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

}  // namespace

std::optional<double> parse_localized_number(std::string_view cell, DecimalMark mark) {
  if (cell.empty() || is_letter(cell.front())) return std::nullopt;  // early exit for most text
  const bool uses_point = mark == DecimalMark::Point;
  if (uses_point || !cell.contains('.')) {
    if (const auto value = uses_point ? parse_number(cell) : parse_decimal_comma(cell)) return value;
  }
  const std::string ascii = fold_case_and_width(cell);
  const std::size_t start = ascii.starts_with('-') || ascii.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(ascii.find(uses_point ? '.' : ','), ascii.size());
  const auto integer_part =
      remove_digit_grouping(std::string_view(ascii).substr(start, end - start), uses_point ? ", '" : ". '");
  if (!integer_part) return std::nullopt;
  const std::string fraction = end < ascii.size() ? "." + ascii.substr(end + 1) : "";
  return parse_number(ascii.substr(0, start) + *integer_part + fraction);
}

bool is_number(std::string_view cell) {
  return parse_localized_number(cell, DecimalMark::Point) || parse_localized_number(cell, DecimalMark::Comma);
}

bool is_missing_marker(std::string_view cell) {
  return cell.empty() || cell == "?" || cell == "？" ||
         (cell.front() == '#' && std::ranges::contains(kSpreadsheetErrors, cell));
}

bool is_na_token(std::string_view cell) {
  return !cell.empty() && !is_digit(cell.back()) && std::ranges::contains(kNaTokens, cell);
}

bool is_infinity(std::string_view cell) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  return std::ranges::contains(kInfinityTokens, cell);
}

bool is_text(std::string_view cell) {
  return !is_missing_marker(cell) && !is_na_token(cell) && !is_number(cell);
}

std::string fold_case_and_width(std::string_view cell) {
  std::string result;
  while (!cell.empty()) {
    auto [code_point, bytes] = consume_character(cell);
    if (code_point >= U'！' && code_point <= U'～') code_point -= U'！' - U'!';
    if (code_point == U'−') code_point = '-';
    if (code_point >= 'A' && code_point <= 'Z') code_point += 'a' - 'A';
    if (code_point < 0x80) {
      result += static_cast<char>(code_point);
    } else {
      result += bytes;
    }
  }
  return result;
}

}  // namespace coppice
