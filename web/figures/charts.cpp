#include "figures/charts.h"

#include <cmath>
#include <map>
#include <numeric>

#include "support/numbers.h"

namespace coppice {
namespace {

// Min-max decimation: keeps at most two points per pixel column.
std::vector<Point> decimate_points(const Series& series, const PlotArea& area) {
  std::vector<Point> points;
  std::size_t index_in_pixel = 0;
  for (std::size_t index = 0; index < series.ys.size(); ++index) {
    if (!std::isfinite(series.ys[index])) continue;
    const Point point = area.to_pixel(series.xs.empty() ? index : series.xs[index],
                                      std::min(series.ys[index], 2 * area.y_max - area.y_min));
    index_in_pixel =
        !points.empty() && std::floor(points.back().x) == std::floor(point.x) ? index_in_pixel + 1 : 0;
    if (index_in_pixel < 2) {
      points.push_back(point);
      continue;
    }
    Point& first = points[points.size() - 2];
    const auto [top, bottom] = std::minmax({first.y, points.back().y, point.y});
    const bool is_descending = first.y < point.y;
    first.y = is_descending ? top : bottom;
    points.back().y = is_descending ? bottom : top;
  }
  return points;
}

LocalizedText format_series_label(const Series& series) {
  return series.is_hidden ? LocalizedText::join({"+", series.name}, " ") : series.name;
}

// Adds each series name at the y of its last point, shifted as needed to avoid overlap.
void add_end_labels(Figure& figure, const Rect& label_area, const LineChart& chart,
                    std::vector<std::pair<float, std::uint32_t>> endpoints) {
  constexpr float kSpacing = 14;
  std::ranges::sort(endpoints);
  float y_bound = label_area.top;
  for (auto& [y, index] : endpoints) y_bound = (y = std::max(y, y_bound)) + kSpacing;
  y_bound = label_area.bottom;
  std::ranges::reverse(endpoints);
  for (const auto& [preferred_y, index] : endpoints) {
    const Series& series = chart.series[index];
    const float y = std::min(preferred_y, y_bound);
    y_bound = y - kSpacing;
    const Rect rect = Rect{label_area.left, y, label_area.right, y}.with_height(kSpacing);
    if (series.is_hidden && figure.is_export) continue;
    figure.add_label(
        rect, format_series_label(series),
        kTickStyle.with_color(
            series.is_hidden ? kFaintColor
                             : mix_colors(Color{series.color.red, series.color.green, series.color.blue, 255},
                                          kTextColor, 0.15)));
    if (endpoints.size() > 1 || series.is_hidden)
      figure.hit_regions.push_back({HitRegion::Kind::Series, index, rect,
                                    (series.is_hidden ? "series.show"_t : "series.hide"_t)(series.name)});
  }
}

float find_name_y(const Series& series, std::span<const Point> points, const PlotArea& area) {
  if (!series.name_x) return points.back().y;
  const float x = area.to_pixel_x(*series.name_x);
  return std::ranges::min(points, {}, [x](Point point) { return std::abs(point.x - x); }).y;
}

Axis make_y_axis(const LineChart& chart) {
  std::vector<double> values(chart.includes_zero ? 1 : 0);
  for (const Series& series : chart.series) {
    const std::size_t first_index =
        series.xs.empty() && series.ys.size() > chart.first_scaled_index ? chart.first_scaled_index : 0;
    for (std::size_t index = first_index; !series.is_hidden && index < series.ys.size(); ++index)
      values.push_back(std::min(series.ys[index], chart.y_limit));
  }
  Axis axis = Axis::from_values(values, chart.y_title);
  axis.tick_format = chart.y_tick_format;
  if (chart.includes_zero && std::ranges::none_of(values, [](double value) { return value < 0; }))
    axis.min = 0;
  return axis;
}

void add_chart_mark(Figure& figure, const PlotArea& area, const ChartMark& mark) {
  const Point center = area.to_pixel(mark.x, mark.y);
  if (!std::isfinite(center.x + center.y)) return;
  figure.add_shape(MarkerShape{center, 6, 0, mark.color, kSurfaceColor, 2});
  const TextStyle style = kTickStyle.with_color(mix_colors(mark.color, kTextColor, 0.25)).with_bold();
  const float width = figure.text_layout->measure_width(mark.label, style) + 1;
  const float left = mark.is_label_centered ? std::max(area.rect.left, center.x - width / 2)
                     : center.x + 9 + width <= area.rect.right ? center.x + 9
                                                               : center.x - 9 - width;
  const float y = center.y + (center.y + 22 < area.rect.bottom && !mark.is_label_above ? 13
                              : mark.is_label_centered                                 ? -22
                                                                                       : -13);
  figure.add_label({left, y, left + width, y}, mark.label, style);
}

LocalizedText format_x_value(const LineChart& chart, double x) {
  return x >= 0 && x < chart.x_labels.size() ? chart.x_labels[static_cast<std::size_t>(x)]
                                             : format_significant(x, 6);
}

}  // namespace

PlotArea add_line_chart(Figure& figure, Rect rect, const LineChart& chart) {
  const Axis y_axis = make_y_axis(chart);
  float name_width = 0;
  for (const Series& series : chart.series)
    name_width =
        std::max(name_width, figure.text_layout->measure_width(format_series_label(series), kTickStyle));
  const Rect names_rect = rect.take_right(std::min(name_width, 0.42F * rect.get_width()), 7);
  std::vector<std::string> labels;
  labels.reserve(chart.x_labels.size());
  for (const LocalizedText& label : chart.x_labels) labels.push_back(figure.text_layout->translate(label));
  const PlotArea area = add_axes(
      figure, rect, labels.empty() ? chart.x : Axis::from_categories(labels, chart.x.title), y_axis, true);

  if (chart.cursor_x)
    figure.add_line({area.to_pixel_x(*chart.cursor_x), area.rect.top},
                    {area.to_pixel_x(*chart.cursor_x), area.rect.bottom}, kAccentColor, 1.25F, 3);
  figure.add_shape(ClipShape{area.rect.inset(-4)});
  std::vector<std::pair<float, std::uint32_t>> endpoints;
  for (const Series& series : chart.series) {
    std::vector<Point> points = series.is_hidden ? std::vector<Point>() : decimate_points(series, area);
    if (!series.name.empty() && (series.is_hidden || !points.empty()))
      endpoints.emplace_back(series.is_hidden ? -kInfinity : find_name_y(series, points, area),
                             &series - chart.series.data());
    if (points.empty()) continue;
    for (const Point point : points) {
      if (points.size() == 1 || series.has_markers ||
          (!labels.empty() && points.size() <= 30 && series.line_width > 1))
        figure.add_shape(MarkerShape{point, 3, 0, series.color});
    }
    if (series.line_width == 0) continue;
    // A line across a category without a value would suggest one, so such a series is drawn in segments.
    if (labels.empty() || points.size() == series.ys.size()) {
      figure.add_shape(LineShape{std::move(points), series.color, series.line_width, series.dash_length});
      continue;
    }
    for (std::size_t index = 1; index < series.ys.size(); ++index) {
      if (std::isfinite(series.ys[index - 1] + series.ys[index]))
        figure.add_line(area.to_pixel(index - 1, series.ys[index - 1]),
                        area.to_pixel(index, series.ys[index]), series.color, series.line_width,
                        series.dash_length);
    }
  }
  figure.add_shape(ClipShape{});
  add_end_labels(figure, {names_rect.left, area.rect.top + 4, names_rect.right, area.rect.bottom}, chart,
                 endpoints);
  for (const ChartMark& mark : chart.marks) add_chart_mark(figure, area, mark);
  return area;
}

LocalizedText format_chart_values(const LineChart& chart, double x) {
  std::vector<LocalizedText> value_texts;
  std::optional<double> nearest_x;
  for (const Series& series : chart.series) {
    const auto nearest =
        std::ranges::min_element(series.xs, {}, [x](double candidate) { return std::abs(candidate - x); });
    const std::size_t index = series.xs.empty() ? std::lround(std::max(x, 0.0)) : nearest - series.xs.begin();
    if (series.is_hidden || series.line_width <= 1 || index >= series.ys.size() ||
        is_missing(series.ys[index]))
      continue;
    if (!nearest_x) nearest_x = series.xs.empty() ? index : *nearest;
    const std::string value = chart.y_tick_format == Axis::TickFormat::Percent
                                  ? format_percent(series.ys[index])
                                  : format_metric(series.ys[index]);
    value_texts.push_back(
        LocalizedText::join({series.name.empty() ? chart.y_title : series.name, value}, " "));
  }
  return nearest_x
             ? "text.pair"_t(LocalizedText::join({chart.x.title, format_x_value(chart, *nearest_x)}, " "),
                             LocalizedText::join(value_texts, "text.comma"_t))
             : LocalizedText();
}

TableModel make_chart_table(const LineChart& chart) {
  if (chart.make_table) return chart.make_table();
  std::map<double, std::vector<TableCell>> rows_by_x;
  std::vector<TableColumn> columns{{chart.x.title}};
  for (const Series& series : chart.series) {
    for (std::size_t index = 0; index < series.ys.size(); ++index) {
      const double x = series.xs.empty() ? index : series.xs[index];
      std::vector<TableCell>& row = rows_by_x[x];
      row.resize(chart.series.size() + 1);
      row[0] = {format_x_value(chart, x), chart.x_labels.empty() ? x : kMissing};
      row[columns.size()].number = series.ys[index];
    }
    columns.push_back({!series.column_title.empty() ? series.column_title
                       : series.name.empty()        ? chart.y_title
                                                    : series.name});
  }
  std::vector<std::vector<TableCell>> rows;
  rows.reserve(rows_by_x.size());
  for (auto& [x, row] : rows_by_x) rows.push_back(std::move(row));
  return TableModel::from_rows(std::move(columns), std::move(rows));
}

std::vector<Rect> compute_tile_rects(const Rect& rect, std::size_t tile_count, float gap) {
  const auto count_rows = [tile_count](std::size_t column_count) {
    return (tile_count + column_count - 1) / column_count;
  };
  const auto compute_tile_scale = [&](std::size_t column_count) {
    return std::min(rect.get_width() / column_count / 1.5F,
                    rect.get_height() / count_rows(column_count) - 20);
  };
  std::size_t column_count = 1;
  for (std::size_t candidate_count = 2; candidate_count <= tile_count; ++candidate_count)
    column_count = compute_tile_scale(candidate_count) > compute_tile_scale(column_count) ? candidate_count
                                                                                          : column_count;
  const Point tile_size{(rect.get_width() + gap) / column_count,
                        (rect.get_height() + gap) / count_rows(column_count)};
  std::vector<Rect> tiles;
  for (std::size_t index = 0; index < tile_count; ++index) {
    const std::size_t row = index / column_count;
    tiles.push_back(
        Rect::from_size({rect.left + tile_size.x * (index % column_count), rect.top + tile_size.y * row},
                        tile_size.x - gap, std::max(tile_size.y - gap, 24.0F)));
  }
  return tiles;
}

void add_margin_histogram(Figure& figure, Rect rect, std::span<const double> margins) {
  constexpr int kBinCount = 20;
  std::vector<std::size_t> counts(kBinCount);
  // A margin of exactly 0 is a tie, and is binned with the misclassified rows.
  for (const double margin : margins)
    ++counts[std::clamp(static_cast<int>(std::ceil((margin + 1) / 2 * kBinCount - 1e-9)) - 1, 0,
                        kBinCount - 1)];
  rect.right -= 8;
  const PlotArea area = add_axes(figure, rect, {-1, 1, "margins.axis"_t},
                                 {0, 1.06 * std::max<std::size_t>(std::ranges::max(counts), 1),
                                  "report.rows"_t, Axis::TickFormat::Integers},
                                 true);
  for (int bin = 0; bin < kBinCount; ++bin) {
    const double low = 2.0 * bin / kBinCount - 1;
    const double high = low + 2.0 / kBinCount;
    const Rect bar_rect{area.to_pixel_x(low) + 1, area.to_pixel_y(counts[bin]), area.to_pixel_x(high) - 1,
                        area.rect.bottom};
    if (counts[bin] == 0) continue;
    figure.add_shape(RectShape{bar_rect, bin < kBinCount / 2 ? kErrorColor : kAccentColor});
    figure.hit_regions.push_back({HitRegion::Kind::Cell,
                                  static_cast<std::uint32_t>(bin),
                                  {bar_rect.left, area.rect.top, bar_rect.right, bar_rect.bottom},
                                  "margins.bin"_t(counts[bin], format_fixed(low, 1), format_fixed(high, 1))});
  }
  figure.add_line({area.to_pixel_x(0), area.rect.top}, {area.to_pixel_x(0), area.rect.bottom}, kMutedColor, 1,
                  3);
}

void add_confusion_matrix(Figure& figure, Rect rect, std::span<const std::string> classes,
                          std::span<const std::uint32_t> counts) {
  const std::size_t class_count = classes.size();
  Axis actual_axis = Axis::from_categories(classes, "confusion.actual"_t);
  std::swap(actual_axis.min, actual_axis.max);  // puts the first class at the top
  const PlotArea area =
      add_axes(figure, rect, Axis::from_categories(classes, "confusion.predicted"_t), actual_axis, false);
  const double max_count = std::max(std::ranges::max(counts), 1U);
  const float gap = class_count <= 12 ? 1 : 0;
  figure.add_shape(RectShape{area.rect, gap > 0 ? kTransparent : kSubtleFillColor});
  for (std::uint32_t cell_index = 0; cell_index < counts.size(); ++cell_index) {
    const std::size_t actual_class = cell_index / class_count;
    const std::size_t predicted_class = cell_index % class_count;
    if (counts[cell_index] == 0 && gap == 0) continue;
    const Rect cell_rect = Rect{area.to_pixel_x(predicted_class - 0.5), area.to_pixel_y(actual_class - 0.5),
                                area.to_pixel_x(predicted_class + 0.5), area.to_pixel_y(actual_class + 0.5)}
                               .inset(gap);
    const double intensity = counts[cell_index] == 0 ? 0 : 0.15 + 0.85 * counts[cell_index] / max_count;
    figure.add_shape(RectShape{
        cell_rect,
        mix_colors(kSubtleFillColor, actual_class == predicted_class ? kAccentColor : kErrorColor, intensity),
        kTransparent, 3 * gap});
    const TextStyle style{cell_rect.get_height() > 30 ? 16.0F : 11.0F,
                          intensity > 0.55         ? kSurfaceColor
                          : counts[cell_index] > 0 ? kTextColor
                                                   : kFaintColor,
                          actual_class == predicted_class};
    if (cell_rect.get_height() >= 11 &&
        figure.text_layout->measure_width(counts[cell_index], style) <= cell_rect.get_width())
      figure.add_label(cell_rect, counts[cell_index], style, Align::Center);
    figure.hit_regions.push_back(
        {HitRegion::Kind::Cell, cell_index, cell_rect,
         "confusion.cell"_t(counts[cell_index], classes[actual_class], classes[predicted_class])});
  }
}

void add_residual_plot(Figure& figure, Rect rect, std::span<const double> predictions,
                       std::span<const double> targets, std::uint32_t first_id,
                       std::optional<std::uint32_t> selected) {
  std::vector<double> residuals(targets.size() + 1);  // the extra 0 keeps y = 0 within the axis range
  std::ranges::transform(targets, predictions, residuals.begin(), std::minus{});
  rect.right -= 8;
  const PlotArea area = add_axes(figure, rect, Axis::from_values(predictions, "report.prediction"_t),
                                 Axis::from_values(residuals, "column.residual"_t), true);
  figure.add_line({area.rect.left, area.to_pixel_y(0)}, {area.rect.right, area.to_pixel_y(0)}, kMutedColor);
  for (std::uint32_t row = 0; row < targets.size(); row += figure.compute_draw_stride(targets.size())) {
    const Point position = area.to_pixel(predictions[row], residuals[row]);
    figure.add_shape(MarkerShape{position, 2.5F, 0, get_class_color(0).with_opacity(0.6F)});
    if (selected == first_id + row)
      figure.add_shape(MarkerShape{position, 7, 0, kTransparent, kAccentColor, 2});
    figure.hit_regions.push_back({HitRegion::Kind::Row, first_id + row, Rect::from_center(position, 10, 10)});
  }
}

}  // namespace coppice
