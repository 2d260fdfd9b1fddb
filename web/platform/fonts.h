// Coppice bundles no font, because a Chinese font is a 6 MB download. The browser rasterizes each glyph on
// first use, and ImGui caches it in the font atlas.
#pragma once

#include <imgui.h>

#include <array>
#include <cmath>

#include "platform/host.h"

namespace coppice {

class Fonts final : public TextLayout {
 public:
  // ImGui's context must exist, and `host` must outlive it.
  explicit Fonts(const Host& host);

  void set_pixel_ratio(float pixel_ratio) { pixel_ratio_ = pixel_ratio; }
  // Coordinates are relative to the glyph origin on the baseline. The reference is valid until the next call.
  [[nodiscard]] const ImFontGlyph& get_glyph(char32_t character, const TextStyle& style) const;
  [[nodiscard]] float get_advance(char32_t character, const TextStyle& style) const override {
    return get_glyph(character, style).AdvanceX;
  }
  char32_t consume_glyph(std::string_view& text) const override;
  // Rounds `length` to the nearest device pixel.
  [[nodiscard]] float snap_to_pixel(float length) const {
    return std::round(length * pixel_ratio_) / pixel_ratio_;
  }

  // A slide raises every size to this, so that its text can be read from the back of a room.
  float min_text_size = 0;
  // The full text of each label that this frame has elided.
  mutable std::vector<std::string> elided_texts;

 private:
  void report_elision(const std::string& text) const override { elided_texts.push_back(text.substr(0, 200)); }

  std::array<ImFont*, 2> fonts_by_weight_{};
  float pixel_ratio_ = 1;
};

}  // namespace coppice
