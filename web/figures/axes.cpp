#include "figures/axes.h"

#include "support/text_mask.h"

#include <cmath>

#include "data/value_format.h"
#include "support/numbers.h"

namespace coppice {
namespace {

struct Tick {
  double value;
  std::string text;
};

std::vector<Tick> make_ticks(const Axis& axis, std::size_t max_count) {
  std::vector<Tick> ticks;
  max_count = std::max<std::size_t>(max_count, 2);
  if (!axis.categories.empty()) {
    const std::size_t stride = (axis.categories.size() + max_count - 1) / max_count;
    for (std::size_t category = 0; category < axis.categories.size(); category += stride)
      ticks.push_back({static_cast<double>(category), axis.categories[category]});
    return ticks;
  }
  for (const double value : compute_nice_ticks(
           axis.min, axis.max, max_count,
           axis.tick_format == Axis::TickFormat::Integers || axis.value_format == kDateFormat)) {
    ticks.push_back({value, axis.tick_format == Axis::TickFormat::Percent
                                ? format_significant(100 * value, 6) + "%"
                                : format_value(axis.value_format, value, 14)});
  }
  return ticks;
}

float measure_max_tick_width(const Figure& figure, const std::vector<Tick>& ticks) {
  float width = 0;
  for (const Tick& tick : ticks)
    width = std::max(width, figure.text_layout->measure_string_width(tick.text, kTickStyle));
  return width;
}

}  // namespace

Axis Axis::from_values(std::span<const double> values, LocalizedText title, double margin) {
  double min_value = kInfinity;
  double max_value = -kInfinity;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    min_value = std::min(min_value, value);
    max_value = std::max(max_value, value);
  }
  if (min_value > max_value) min_value = max_value = 0;
  const double padding =
      max_value > min_value ? margin * (max_value - min_value) : std::max(1.0, 0.1 * std::abs(min_value));
  return {min_value - padding, max_value + padding, std::move(title)};
}

Axis Axis::with_value_format(const std::string& format) const {
  Axis axis = *this;
  axis.value_format = format;
  return axis;
}

Axis Axis::from_categories(std::span<const std::string> categories, LocalizedText title) {
  return {.min = -0.5,
          .max = std::max<double>(categories.size(), 1) - 0.5,
          .title = std::move(title),
          .categories = categories};
}

std::vector<double> compute_nice_ticks(double min_value, double max_value, std::size_t max_count,
                                       bool integers_only) {
  const double min_step = (max_value - min_value) / max_count;
  if (!std::isnormal(min_step)) return {};
  const double magnitude = std::pow(10, std::floor(std::log10(min_step)));
  double step = 10 * magnitude;
  for (const double multiple : {5, 2, 1}) {
    if (multiple * magnitude >= min_step) step = multiple * magnitude;
  }
  if (integers_only) step = std::max(step, 1.0);
  std::vector<double> ticks;
  const double first_multiple = std::ceil(min_value / step - 1e-9);
  for (std::size_t index = 0;
       index <= max_count && (first_multiple + index) * step <= max_value + 1e-9 * step; ++index)
    ticks.push_back((first_multiple + index) * step);
  return ticks;
}

PlotArea add_axes(Figure& figure, Rect rect, const Axis& x_axis, const Axis& y_axis, bool show_grid) {
  constexpr float kLineHeight = 16;
  rect.top += 4;
  const Rect x_title_rect = rect.take_bottom(kLineHeight);
  const Rect x_labels_rect = rect.take_bottom(kLineHeight + 2);
  const Rect y_title_rect = rect.take_left(y_axis.title.empty() ? 0 : kLineHeight + 2);
  const std::vector<Tick> y_ticks =
      make_ticks(y_axis, std::max(rect.get_height(), 0.0F) / (y_axis.categories.empty() ? 32 : 15));
  const Rect y_labels_rect =
      rect.take_left(std::min(measure_max_tick_width(figure, y_ticks),
                              (y_axis.title.empty() ? 0.42F : 0.28F) * rect.get_width()),
                     6);
  rect.right = std::max(rect.right, rect.left + 1);
  rect.bottom = std::max(rect.bottom, rect.top + 1);
  const PlotArea area{rect, x_axis.min, x_axis.max, y_axis.min, y_axis.max};

  for (const Tick& tick : y_ticks) {
    const float pixel_y = std::floor(area.to_pixel_y(tick.value)) + 0.5F;
    if (show_grid) figure.add_line({rect.left, pixel_y}, {rect.right, pixel_y}, kBorderColor);
    const TextMaskScope no_mask(nullptr);  // a masked tick would give the value away
    figure.add_label({y_labels_rect.left, pixel_y, y_labels_rect.right, pixel_y}, tick.text, kTickStyle,
                     Align::Right);
  }
  std::vector<Tick> x_ticks = make_ticks(x_axis, rect.get_width() / (x_axis.categories.empty() ? 48 : 30));
  if (x_axis.categories.empty())
    x_ticks =
        make_ticks(x_axis, rect.get_width() / std::max(48.0F, measure_max_tick_width(figure, x_ticks) + 14));
  const float label_width =
      rect.get_width() / std::max<std::size_t>(x_ticks.size(), 1) - (x_axis.categories.empty() ? 0 : 4);
  for (const Tick& tick : x_ticks) {
    const TextMaskScope no_mask(nullptr);
    figure.add_label(Rect::from_center({area.to_pixel_x(tick.value), x_labels_rect.get_center().y + 1},
                                       label_width, kLineHeight),
                     tick.text, kTickStyle, Align::Center);
  }
  figure.add_label({rect.left, x_title_rect.top, rect.right, x_title_rect.bottom}, x_axis.title,
                   kTickStyle.with_color(kTextColor), Align::Center);
  LabelShape y_title{{y_title_rect.left + kLineHeight / 2 - 1, rect.get_center().y},
                     {},
                     kTickStyle.with_color(kTextColor),
                     Align::Center,
                     true};
  y_title.text = figure.text_layout->fit_text(figure.text_layout->translate(y_axis.title), y_title.style,
                                              rect.get_height() + 16);
  figure.add_shape(std::move(y_title));
  return area;
}

}  // namespace coppice
