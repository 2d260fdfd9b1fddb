#pragma once

#include <span>

#include "figures/figure.h"

namespace coppice {

struct Axis {
  enum class TickFormat : std::uint8_t { Numbers, Integers, Percent };

  double min = 0;
  double max = 1;
  LocalizedText title;
  TickFormat tick_format = TickFormat::Numbers;
  std::span<const std::string> categories;  // if non-empty, category i has coordinate i
  std::string value_format;                 // see data/value_format.h

  [[nodiscard]] Axis with_value_format(const std::string& format) const;

  // Spans the finite `values`, padded at each end by `margin` times their range.
  static Axis from_values(std::span<const double> values, LocalizedText title, double margin = 0.06);
  static Axis from_categories(std::span<const std::string> categories, LocalizedText title);
};

// The plot rectangle, and the mapping between data and pixel coordinates.
struct PlotArea {
  Rect rect;
  double x_min = 0, x_max = 1, y_min = 0, y_max = 1;

  [[nodiscard]] float to_pixel_x(double value) const {
    return rect.left + rect.get_width() * ((value - x_min) / (x_max - x_min));
  }
  [[nodiscard]] float to_pixel_y(double value) const {
    return rect.bottom - rect.get_height() * ((value - y_min) / (y_max - y_min));
  }
  [[nodiscard]] Point to_pixel(double data_x, double data_y) const {
    return {to_pixel_x(data_x), to_pixel_y(data_y)};
  }
  [[nodiscard]] double to_data_y(float pixel) const {
    return y_min + (y_max - y_min) * ((rect.bottom - pixel) / rect.get_height());
  }
  [[nodiscard]] double to_data_x(float pixel) const {
    return x_min + (x_max - x_min) * ((pixel - rect.left) / rect.get_width());
  }
};

// Adds ticks and titles along the left and bottom of `rect`. Returns the remaining plot area.
PlotArea add_axes(Figure& figure, Rect rect, const Axis& x_axis, const Axis& y_axis, bool show_grid);

// Returns about `max_count` or fewer ticks in [min_value, max_value], in steps of 1, 2 or 5 times a power of
// ten.
std::vector<double> compute_nice_ticks(double min_value, double max_value, std::size_t max_count,
                                       bool integers_only);

}  // namespace coppice
