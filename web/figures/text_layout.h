// Measures, elides and wraps text in the current language. Subclasses supply the glyph advances.
#pragma once

#include <string>
#include <vector>

#include "figures/palette.h"
#include "support/localized_text.h"
#include "support/utf8.h"

namespace coppice {

struct TextStyle {
  float size = 14;
  Color color = kTextColor;
  bool bold = false;

  [[nodiscard]] TextStyle with_color(Color new_color) const { return {size, new_color, bold}; }
  [[nodiscard]] TextStyle with_bold(bool is_bold = true) const { return {size, color, is_bold}; }
  [[nodiscard]] float get_line_height() const { return size + 7; }
};

inline constexpr TextStyle kBodyStyle{14};
inline constexpr TextStyle kHeadingStyle{15, kTextColor, true};
inline constexpr TextStyle kCaptionStyle{13, kMutedColor};
inline constexpr TextStyle kTickStyle{12, kMutedColor};

// Returns the byte length of the start of `text` that must be drawn as a whole: an emoji sequence, a phrase
// in a script whose letters join or run right to left, or else one character.
std::size_t measure_cluster(std::string_view text);

class TextLayout {
 public:
  virtual ~TextLayout() = default;

  // A control character has the advance of a space.
  [[nodiscard]] virtual float get_advance(char32_t character, const TextStyle& style) const = 0;

  // Removes the first glyph from `text`, and returns its code for get_advance().
  virtual char32_t consume_glyph(std::string_view& text) const { return consume_character(text).code_point; }

  [[nodiscard]] std::string translate(const LocalizedText& text) const { return text.translate(language); }
  [[nodiscard]] float measure_width(const LocalizedText& text, const TextStyle& style) const {
    return measure_string_width(translate(text), style);
  }
  [[nodiscard]] float measure_string_width(std::string_view text, const TextStyle& style) const;
  // Elides `text` to `max_width`, preserving its start and any trailing threshold or number.
  [[nodiscard]] std::string elide_text(std::string text, const TextStyle& style, float max_width) const;
  // Lowers the size of `style` a little if `text` then fits in `max_width`, and otherwise elides it.
  [[nodiscard]] std::string fit_text(const std::string& text, TextStyle& style, float max_width) const;
  // Breaks after each line feed, at spaces and between CJK characters, and inside a word only if it exceeds
  // `max_width`.
  [[nodiscard]] std::vector<std::vector<TextRun>> wrap_text(const LocalizedText& text, const TextStyle& style,
                                                            float max_width) const;

  Language language = Language::English;

 private:
  virtual void report_elision(const std::string& /*text*/) const {}
};

}  // namespace coppice
