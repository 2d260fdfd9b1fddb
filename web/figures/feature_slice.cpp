#include "figures/feature_slice.h"

#include <cmath>

#include "model/model.h"

namespace coppice {
namespace {

Axis make_feature_axis(const Dataset& data, std::size_t index) {
  const Feature& feature = data.schema.features[index];
  if (feature.categorical) return Axis::from_categories(feature.categories, feature.name);
  std::vector<double> values;
  for (const DataMatrix* rows : {&data.train, &data.validation, &data.test}) {
    for (std::size_t row = 0; row < rows->size(); ++row) values.push_back(rows->get_value(row, index));
  }
  return Axis::from_values(values, feature.name).with_value_format(feature.format);
}

Axis make_target_axis(const Dataset& data) {
  if (!data.schema.is_regression()) return Axis::from_categories(data.schema.classes, data.schema.target);
  std::vector<double> values = data.train.targets;
  values.append_range(data.validation.targets);
  values.append_range(data.test.targets);
  return Axis::from_values(values, data.schema.target).with_value_format(data.schema.target_format);
}

std::vector<double> compute_cell_centers(const Axis& axis, std::size_t cell_count) {
  // Each category spans an integer number of cells.
  if (!axis.categories.empty() && axis.categories.size() <= cell_count)
    cell_count -= cell_count % axis.categories.size();
  std::vector<double> centers(cell_count);
  for (std::size_t cell = 0; cell < cell_count; ++cell) {
    centers[cell] = std::lerp(axis.min, axis.max, (cell + 0.5) / cell_count);
    if (!axis.categories.empty()) centers[cell] = std::floor(centers[cell] + 0.5);
  }
  return centers;
}

}  // namespace

FeatureSlice::FeatureSlice(const Dataset& data, std::size_t x_feature_index,
                           std::optional<std::size_t> y_feature_index, std::vector<double> fixed_values)
    : x_feature(x_feature_index),
      y_feature(y_feature_index),
      base_row(std::move(fixed_values)),
      x_axis(make_feature_axis(data, x_feature_index)),
      y_axis(y_feature_index ? make_feature_axis(data, *y_feature_index) : make_target_axis(data)) {}

SliceGrid::SliceGrid(std::shared_ptr<const FeatureSlice> slice, std::size_t resolution)
    : slice_(std::move(slice)) {
  if (slice_->cell_resolution > 0) resolution = slice_->cell_resolution;
  xs_ = compute_cell_centers(slice_->x_axis, slice_->y_feature ? resolution : 3 * resolution);
  ys_ = slice_->y_feature ? compute_cell_centers(slice_->y_axis, resolution) : std::vector{0.0};
}

Color PredictionColormap::get_region_color(std::span<const double> outputs) const {
  if (!select_class) return make_tint(value_colormap(outputs[0]), value_colormap.is_diverging ? 0.6 : 0.55);
  const int class_index = select_class(outputs);
  if (class_index == kRejected) return kSubtleFillColor;
  const double uniform_probability = 1.0 / outputs.size();
  const double confidence =
      outputs.size() > 1
          ? std::max(0.0, (outputs[class_index] - uniform_probability) / (1 - uniform_probability))
          : 1;
  return make_tint(get_class_color(class_index), 0.09 + 0.23 * std::sqrt(confidence));
}

DecisionSurface render_surface(const SliceGrid& grid, std::span<const double> outputs,
                               const PredictionColormap& colormap) {
  const PredictionGrid prediction_grid = grid.get_prediction_grid();
  if (!prediction_grid.y_feature && !colormap.select_class)
    return {.curve = {outputs.begin(), outputs.end()}};

  // Without a y feature, the single row of cells is repeated so that diagonal hatching can be drawn.
  const std::size_t width = prediction_grid.xs.size();
  const std::size_t height = prediction_grid.y_feature ? prediction_grid.ys.size() : width / 2;
  const std::size_t hatch_period = std::max<std::size_t>(4, width / 40);
  const std::size_t output_count = outputs.size() / (width * prediction_grid.ys.size());
  Raster raster{width, height, std::vector<Color>(width * height)};
  std::span<const double> previous_outputs;
  Color color;
  // A class, or the value of a booster's leaf.
  double label = 0;
  std::vector<double> labels(width * height);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::span<const double> cell_outputs =
          outputs.subspan((y % prediction_grid.ys.size() * width + x) * output_count, output_count);
      if (!std::ranges::equal(cell_outputs, previous_outputs)) {
        color = colormap.get_region_color(previous_outputs = cell_outputs);
        label = colormap.select_class ? colormap.select_class(cell_outputs) : cell_outputs[0];
      }
      labels[y * width + x] = label;
      const bool is_hatched =
          color == kSubtleFillColor && (x + height - y) % hatch_period <= hatch_period / 5;
      raster.pixels[(height - 1 - y) * width + x] = is_hatched ? kFaintColor : color;
    }
  }
  const bool has_boundaries = colormap.select_class || colormap.value_colormap.is_diverging;
  return {.raster = std::make_shared<Raster>(std::move(raster)),
          .boundaries = has_boundaries ? trace_boundaries(labels, width) : std::vector<Rect>(),
          .boundary_width = colormap.select_class && grid.get_slice().cell_rows.empty() ? 2.0F : 0};
}

std::vector<Rect> trace_boundaries(std::span<const double> labels, std::size_t width) {
  constexpr std::size_t kMaxLines = 2500;
  const std::size_t height = labels.size() / width;
  std::vector<Rect> lines;
  for (const bool is_vertical : {false, true}) {
    const auto [length, line_count, along, across] =
        is_vertical ? std::array<std::size_t, 4>{height, width, width, 1}
                    : std::array<std::size_t, 4>{width, height, 1, width};
    for (std::size_t line = 1; line < line_count; ++line) {
      const double* cells = &labels[line * across];
      for (std::size_t end = 0; end < length; ++end) {
        const std::size_t begin = end;
        while (end < length && cells[end * along] != *(cells + end * along - across)) ++end;
        if (end == begin) continue;
        const float position = 1.0F * line / line_count;
        const float from = 1.0F * begin / length;
        const float to = 1.0F * end / length;
        lines.push_back(is_vertical ? Rect{position, 1 - to, position, 1 - from}
                                    : Rect{from, 1 - position, to, 1 - position});
      }
    }
  }
  return lines.size() <= kMaxLines ? lines : std::vector<Rect>();
}

void add_boundaries(Figure& figure, const PlotArea& area, std::span<const Rect> boundaries, Color color,
                    float width) {
  const Rect& rect = area.rect;
  const auto to_x = [&](float fraction) { return std::round(std::lerp(rect.left, rect.right, fraction)); };
  const auto to_y = [&](float fraction) { return std::round(std::lerp(rect.top, rect.bottom, fraction)); };
  for (const Rect& line : width > 0 ? boundaries : std::span<const Rect>()) {
    figure.add_shape(RectShape{Rect{to_x(line.left), to_y(line.top), to_x(line.right), to_y(line.bottom)}
                                   .inset(-width / 2)
                                   .clip_to(rect),
                               color});
  }
}

std::vector<Point> make_step_points(const PlotArea& area, std::span<const double> curve) {
  std::vector<Point> points;
  for (std::size_t begin = 0, end = 0; begin < curve.size(); begin = end) {
    for (end = begin + 1; end < curve.size() && curve[end] == curve[begin];) ++end;
    if (!std::isfinite(curve[begin])) continue;
    const float y = std::clamp(area.to_pixel_y(curve[begin]), area.rect.top, area.rect.bottom);
    // A run of one cell emits one point, so that slopes are not drawn as steps.
    points.push_back({area.rect.left + area.rect.get_width() * begin / curve.size(), y});
    if (end > begin + 1) points.push_back({area.rect.left + area.rect.get_width() * end / curve.size(), y});
  }
  return points;
}

void add_surface(Figure& figure, const PlotArea& area, const DecisionSurface& surface, float opacity) {
  if (surface.raster) return figure.add_shape(ImageShape{area.rect, surface.raster, opacity});
  figure.add_shape(LineShape{make_step_points(area, surface.curve), kAccentColor.with_opacity(opacity),
                             area.rect.get_width() > 200 ? 2.5F : 1.5F});
}

}  // namespace coppice
