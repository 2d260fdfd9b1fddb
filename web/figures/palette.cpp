#include "figures/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {

Color mix_colors(Color from, Color to, double fraction) {
  const auto mix_channel = [fraction](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * fraction));
  };
  return {mix_channel(from.red, to.red), mix_channel(from.green, to.green), mix_channel(from.blue, to.blue),
          mix_channel(from.alpha, to.alpha)};
}

Color to_dark_theme(Color color) {
  // The page background must stay darker than the cards, which inversion would reverse.
  if (color == kBackgroundColor) return Color::from_hex(0x111517);
  const auto [min_channel, max_channel] = std::minmax({color.red, color.green, color.blue});
  const int shift = 255 - min_channel - max_channel;
  const auto invert_channel = [shift](int channel, int black_level) {
    return static_cast<std::uint8_t>(black_level + (channel + shift) * (255 - black_level) / 255);
  };
  return {invert_channel(color.red, 29), invert_channel(color.green, 34), invert_channel(color.blue, 37),
          color.alpha};
}

Color get_class_color(int index) {
  // 13 colors and 9 marker shapes give 117 distinct class styles.
  constexpr std::array kColors{0x2878c8, 0xeb8724, 0x9256c4, 0x2aa198, 0xd6455d, 0x8a9a22, 0x8c5a3c,
                               0xe377c2, 0x24407a, 0xd4b106, 0x4fb8e8, 0x3f7d3a, 0x7a1f4d};
  if (index < 0) return kFaintColor;
  const Color color = Color::from_hex(kColors[index % kColors.size()]);
  return index / kColors.size() % 2 == 0 ? color : mix_colors(color, kTextColor, 0.4);
}

Color Colormap::operator()(double value) const {
  constexpr std::array kSequential{0xfbe78a, 0x8fd18a, 0x35a9a5, 0x2c6fb2, 0x3b2d80};
  constexpr std::array kDiverging{0x1b5fa8, 0x7db2e2, 0xf4f2ee, 0xf5b673, 0xd46a0a};
  if (std::isnan(value)) return kFaintColor;
  const auto& stops = is_diverging ? kDiverging : kSequential;
  const double position =
      (max > min ? std::clamp((value - min) / (max - min), 0.0, 1.0) : 0.5) * (stops.size() - 1);
  const std::size_t stop_index = std::min<std::size_t>(position, stops.size() - 2);
  return mix_colors(Color::from_hex(stops[stop_index]), Color::from_hex(stops[stop_index + 1]),
                    position - stop_index);
}

}  // namespace coppice
