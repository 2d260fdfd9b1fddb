#include "figures/text_layout.h"

#include <algorithm>

namespace coppice {
namespace {

struct MeasuredChar {
  std::string_view bytes;
  char32_t character;
  float advance;
  bool emphasis;
};

void append_measured_chars(const TextLayout& text_layout, std::string_view text, const TextStyle& style,
                           bool emphasis, std::vector<MeasuredChar>& chars) {
  while (!text.empty()) {
    const auto [code, bytes] = consume_character(text);
    chars.push_back({bytes, code == U'\n' ? code : std::max(code, U' '),
                     text_layout.get_advance(code, style.with_bold(style.bold || emphasis)), emphasis});
  }
}

bool can_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view kNoBreakBefore = U"，。、；：？！）》”’％%,.)";
  constexpr std::u32string_view kNoBreakAfter = U"（《“‘(";
  constexpr char32_t kFirstIdeographic = 0x2e80;
  if (kNoBreakBefore.contains(after) || kNoBreakAfter.contains(before) || after == U' ') return false;
  return before == U' ' || before >= kFirstIdeographic || after >= kFirstIdeographic;
}

// Returns the suffix that distinguishes similar labels: a split's threshold or category, or a trailing
// number.
std::string find_distinguishing_suffix(const std::string& text) {
  for (const char* separator : {" ≤ ", " > ", " = "}) {
    if (const std::size_t position = text.rfind(separator); position != std::string::npos)
      return text.substr(position);
  }
  return text.substr(text.find_last_not_of("0123456789#.") + 1);
}

// Hebrew, Arabic, the Indic scripts, Thai and Lao.
bool is_shaped_letter(char32_t code) {
  return (code >= 0x590 && code <= 0xEFF) || (code >= 0xFB1D && code <= 0xFDFF) ||
         (code >= 0xFE70 && code <= 0xFEFC);
}

bool is_regional_indicator(char32_t code) { return code >= 0x1F1E6 && code <= 0x1F1FF; }

// The variation selector, keycap, skin tones and flag tags.
bool is_emoji_modifier(char32_t code) {
  return code == 0xFE0F || code == 0x20E3 || (code >= 0x1F3FB && code <= 0x1F3FF) ||
         (code >= 0xE0020 && code <= 0xE007F);
}

}  // namespace

std::size_t measure_cluster(std::string_view text) {
  constexpr char32_t kJoiner = 0x200D;
  constexpr std::size_t kMaxBytes = 120;
  constexpr std::u32string_view kInnerCharacters = U" _-0123456789([,./\u200c\u200d";
  std::string_view rest = text;
  const char32_t first = consume_character(rest).code_point;
  std::size_t length = text.size() - rest.size();
  for (char32_t previous = first; !rest.empty() && length < kMaxBytes;) {
    const char32_t code = consume_character(rest).code_point;
    if (is_shaped_letter(first) && kInnerCharacters.contains(code)) continue;
    const bool is_joined =
        is_shaped_letter(first)
            ? is_shaped_letter(code) || ((code == U')' || code == U']') &&
                                         text.substr(0, length).find_first_of("([") != std::string_view::npos)
            : is_emoji_modifier(code) || code == kJoiner || previous == kJoiner ||
                  (length == 4 && is_regional_indicator(first) && is_regional_indicator(code));
    if (!is_joined) break;
    length = text.size() - rest.size();
    previous = code;
  }
  return length;
}

std::string TextLayout::fit_text(const std::string& text, TextStyle& style, float max_width) const {
  constexpr float kMinSize = 10;
  std::string elided = elide_text(text, style, max_width);
  if (elided == text) return elided;
  for (const float size : {style.size - 1, style.size - 2}) {
    if (size < kMinSize || elide_text(text, {size, style.color, style.bold}, max_width) != text) continue;
    style.size = size;
    return text;
  }
  report_elision(text);
  return elided;
}

float TextLayout::measure_string_width(std::string_view text, const TextStyle& style) const {
  float total_width = 0;
  while (!text.empty()) total_width += get_advance(consume_glyph(text), style);
  return total_width;
}

std::string TextLayout::elide_text(std::string text, const TextStyle& style, float max_width) const {
  // Bounds the cost of measuring: a share link can be a megabyte long.
  constexpr std::size_t kMaxBytes = 2400;
  text.resize(std::min(text.size(), kMaxBytes));
  if (measure_string_width(text, style) <= max_width + 0.5F) return text;
  max_width -= get_advance(U'…', style);
  if (max_width < 0) return "";
  std::string suffix = find_distinguishing_suffix(text);
  if (measure_string_width(suffix, style) > 0.7F * max_width) suffix.clear();
  max_width -= measure_string_width(suffix, style);
  std::string prefix;
  for (std::string_view remaining = text; !remaining.empty();) {
    const auto [code, bytes] = consume_character(remaining);
    max_width -= get_advance(code, style);
    if (max_width < 0) break;
    prefix += bytes;
  }
  return prefix.erase(prefix.find_last_not_of(' ') + 1) + "…" + suffix;
}

std::vector<std::vector<TextRun>> TextLayout::wrap_text(const LocalizedText& text, const TextStyle& style,
                                                        float max_width) const {
  const std::vector<TextRun> runs = text.translate_to_runs(language);
  std::vector<MeasuredChar> chars;
  for (const TextRun& run : runs) append_measured_chars(*this, run.text, style, run.emphasis, chars);

  std::vector<std::vector<TextRun>> lines;
  for (std::size_t begin = 0; begin < chars.size();) {
    std::size_t end = begin + 1;
    std::size_t last_break = 0;
    for (float line_width = chars[begin].advance; end < chars.size(); line_width += chars[end++].advance) {
      const bool is_line_end = chars[end - 1].character == U'\n';
      if (is_line_end || can_break_between(chars[end - 1].character, chars[end].character)) last_break = end;
      if (is_line_end) break;
      if (chars[end].character > U' ' && line_width + chars[end].advance > max_width) break;
    }
    if (end < chars.size() && last_break > 0) end = last_break;
    std::vector<TextRun>& line = lines.emplace_back();
    for (; begin < end; ++begin) {
      if (line.empty() || line.back().emphasis != chars[begin].emphasis)
        line.push_back({.emphasis = chars[begin].emphasis});
      line.back().text += chars[begin].bytes;
    }
  }
  return lines;
}

}  // namespace coppice
