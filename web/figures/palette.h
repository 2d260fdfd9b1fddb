#pragma once

#include <cstddef>
#include <cstdint>

namespace coppice {

struct Color {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 0;

  static constexpr Color from_hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  bool operator==(const Color&) const = default;
  [[nodiscard]] Color with_opacity(float opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
  }
};

inline constexpr Color kTransparent{};
inline constexpr Color kSurfaceColor = Color::from_hex(0xffffff);
inline constexpr Color kBackgroundColor = Color::from_hex(0xf2f3f1);
inline constexpr Color kSubtleFillColor = Color::from_hex(0xf3f5f4);
inline constexpr Color kBorderColor = Color::from_hex(0xe3e6e4);
inline constexpr Color kOutlineColor = Color::from_hex(0xc9cfcc);
inline constexpr Color kFaintColor = Color::from_hex(0x9aa3ab);
inline constexpr Color kMutedColor = Color::from_hex(0x5f6b76);
inline constexpr Color kTextColor = Color::from_hex(0x1b2430);
inline constexpr Color kAccentColor = Color::from_hex(0x1b7a57);
inline constexpr Color kAccentDarkColor = Color::from_hex(0x146045);
inline constexpr Color kAccentFillColor = Color::from_hex(0xe4f3ec);
inline constexpr Color kErrorColor = Color::from_hex(0xc0362c);
inline constexpr Color kErrorFillColor = Color::from_hex(0xfdecea);
inline constexpr Color kVioletColor = Color::from_hex(0x7b52b3);

Color mix_colors(Color from, Color to, double fraction);
inline Color make_tint(Color color, double intensity) { return mix_colors(kSurfaceColor, color, intensity); }

// Inverts lightness and preserves hue. Figures store light-theme colors, which are converted when drawn.
Color to_dark_theme(Color color);

// Returns gray for a negative `index`: a rejected prediction, or a class absent from the training set.
Color get_class_color(int index);

// Maps values to colors: sequential (light to dark), or diverging (blue below zero, orange above).
struct Colormap {
  double min = 0;
  double max = 1;
  bool is_diverging = false;

  static Colormap make_diverging(double max_magnitude) { return {-max_magnitude, max_magnitude, true}; }
  bool operator==(const Colormap&) const = default;
  [[nodiscard]] Color operator()(double value) const;
};

}  // namespace coppice
