#include "support/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/utf8.h"

namespace coppice {
namespace {

struct CodePointRange {
  char32_t first;
  char32_t last;
};

constexpr CodePointRange kDoubleWidth[] = {{0x1100, 0x115F},   {0x2E80, 0x303E},  {0x3041, 0xA4CF},
                                           {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},  {0xFE30, 0xFE6F},
                                           {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},  {0x1F300, 0x1F6FF},
                                           {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};
constexpr CodePointRange kZeroWidth[] = {{0x0300, 0x036F}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}};
constexpr CodePointRange kControlCharacters[] = {
    {0x00, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}};

bool is_in_ranges(char32_t code_point, std::span<const CodePointRange> ranges) {
  return std::ranges::any_of(ranges, [code_point](CodePointRange range) {
    return range.first <= code_point && code_point <= range.last;
  });
}

}  // namespace

std::size_t compute_display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t code_point = consume_character(text).code_point;
    if (!is_in_ranges(code_point, kZeroWidth)) width += is_in_ranges(code_point, kDoubleWidth) ? 2 : 1;
  }
  return width;
}

std::string escape_control_characters(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const auto [code_point, bytes] = consume_character(text);
    if (code_point == '\n') {
      escaped += "\\n";
    } else if (code_point == '\t') {
      escaped += "\\t";
    } else if (is_in_ranges(code_point, kControlCharacters)) {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(code_point));
    } else {
      escaped += bytes;
    }
  }
  return escaped;
}

std::string align_columns(std::vector<std::vector<std::string>> rows) {
  constexpr std::size_t kColumnGap = 2;
  std::vector<std::size_t> widths;
  for (auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = escape_control_characters(row[column]);
      widths[column] = std::max(widths[column], compute_display_width(row[column]));
    }
  }
  std::string lines;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      lines += row[column];
      lines.append(widths[column] - compute_display_width(row[column]) + kColumnGap, ' ');
    }
    lines.erase(lines.find_last_not_of(' ') + 1);
    lines += '\n';
  }
  return lines;
}

}  // namespace coppice
