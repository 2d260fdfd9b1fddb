// Classifies and parses the text of a single cell.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace coppice {

enum class DecimalMark : std::uint8_t { Point, Comma };

// Also accepts thousands separators, full-width digits and the Unicode minus sign.
std::optional<double> parse_localized_number(std::string_view cell, DecimalMark mark);
// Whether `cell` parses with either decimal mark.
bool is_number(std::string_view cell);

// Whether `cell` is missing in a column of any type: empty, ? or a spreadsheet error value.
bool is_missing_marker(std::string_view cell);
// Whether `cell` is NA, NaN, NULL or similar: missing in a numeric column, but possibly a category
// otherwise.
bool is_na_token(std::string_view cell);
// Whether `cell` is inf, -Inf, Infinity or similar.
bool is_infinity(std::string_view cell);
// Whether `cell` is neither a number, a missing marker nor an NA token.
bool is_text(std::string_view cell);

// Converts full-width characters to their ASCII equivalents and ASCII letters to lowercase.
std::string fold_case_and_width(std::string_view cell);

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

}  // namespace coppice
