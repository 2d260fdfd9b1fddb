#include "figures/scatter.h"

#include <cmath>

#include "data/value_format.h"
#include "figures/charts.h"
#include "support/random.h"

namespace coppice {
namespace {

MarkerShape make_marker(const PointStyle& style, Point center, float radius) {
  const float opacity = style.is_faded ? 0.28F : 1;
  const Color color = style.color.with_opacity(opacity);
  if (style.is_outlined && !style.is_hollow) return {center, radius, style.symbol, color, kTextColor, 1.6F};
  if (style.is_hollow)
    return {center, radius * 0.88F, style.symbol, kSurfaceColor.with_opacity(0.7F * opacity), color, 1.4F};
  const bool is_light = style.color.red + style.color.green + style.color.blue > 480;
  return {
      center,
      radius,
      style.symbol,
      color,
      radius < 2.5F ? kTransparent : (is_light ? kMutedColor : kSurfaceColor).with_opacity(0.8F * opacity),
      0.8F};
}

// Offsets `value` on a categorical axis. The offset is seeded by `row` and `stream`, so it is stable across
// frames.
double apply_jitter(const Axis& axis, double value, RowId row, std::uint64_t stream, double amplitude) {
  return axis.categories.empty()
             ? value
             : value + amplitude * (Random(Random::derive_seed(row, stream)).next_uniform() - 0.5);
}

void add_selection_ring(Figure& figure, Point center, float radius) {
  figure.add_shape(MarkerShape{center, radius, 0, kTransparent, kSurfaceColor, 5});
  figure.add_shape(MarkerShape{center, radius, 0, kTransparent, kAccentColor, 2.5F});
}

void add_marker(Figure& figure, const MarkerShape& marker, const PointStyle& style) {
  if (style.is_outlined && style.is_hollow)
    figure.add_shape(
        MarkerShape{marker.center, marker.radius + 2.2F, marker.symbol, kSurfaceColor, kTextColor, 1.6F});
  figure.add_shape(marker);
  for (const float slope : style.is_crossed ? std::vector{-1.0F, 1.0F} : std::vector<float>()) {
    const float reach = std::max(3.0F, 0.7F * marker.radius);
    figure.add_line({marker.center.x - reach, marker.center.y - slope * reach},
                    {marker.center.x + reach, marker.center.y + slope * reach},
                    kTextColor.with_opacity(style.is_faded ? 0.3F : 1), 1.3F);
  }
  if (style.has_dot) figure.add_shape(MarkerShape{marker.center, 0.36F * marker.radius, 0, marker.stroke});
}

}  // namespace

LocalizedText RowRef::format_name() const {
  return (is_training                ? "vote.row"_t
          : split == DataSplit::Test ? "export.test_row"_t
                                     : "export.validation_row"_t)(get_row_number());
}

LocalizedText RowRef::format_short_name() const {
  return is_training
             ? get_row_number()
             : (split == DataSplit::Test ? "rows.test_row"_t : "rows.validation_row"_t)(get_row_number());
}

Colormap make_target_colormap(const Dataset& data) {
  const auto [min_target, max_target] = std::ranges::minmax(data.train.targets);
  return {min_target, max_target};
}

std::pair<double, double> locate_row(const FeatureSlice& slice, std::span<const double> values, RowId id) {
  return {apply_jitter(slice.x_axis, values[slice.x_feature], id, 0, 0.66),
          slice.y_feature ? apply_jitter(slice.y_axis, values[*slice.y_feature], id, 1, 0.66) : kMissing};
}

void add_scatter_points(Figure& figure, const PlotArea& area, const ScatterPlot& scatter) {
  struct ProjectedPoint {
    RowId id;
    Point center;
    PointStyle style;
  };
  const Dataset& data = *scatter.data;
  const FeatureSlice& slice = *scatter.slice;
  const std::size_t stride = figure.compute_draw_stride(count_dataset_rows(data));
  std::vector<ProjectedPoint> points;
  const auto project_row = [&](RowId id) {
    const RowRef row(data, id);
    if (!row.is_training && !scatter.shows_held_out_rows) return;
    PointStyle style{.y_value = row.get_target(),
                     .is_hollow = !row.is_training,
                     .has_dot = row.split == DataSplit::Validation,
                     .is_crossed = id < data.corrupted_rows.size() && data.corrupted_rows[id]};
    if (data.schema.is_regression()) {
      style.color = slice.y_feature ? scatter.colormap(row.get_target()) : get_class_color(0);
    } else {
      style.color = get_class_color(style.symbol = static_cast<int>(row.get_target()));
    }
    if (scatter.override_style) scatter.override_style(id, style);
    const auto [x, feature_y] = locate_row(slice, row.get_values(), id);
    const double y =
        slice.y_feature ? feature_y
        : style.y_value == row.get_target()
            ? apply_jitter(slice.y_axis, style.y_value, id, 1, count_dataset_rows(data) > 30 ? 0.5 : 0)
            : style.y_value;
    if (!is_missing(x) && !is_missing(y)) points.push_back({id, area.to_pixel(x, y), style});
  };
  std::vector<RowId> row_ids = scatter.row_subset;
  for (RowId id = 0; scatter.row_subset.empty() && id < count_dataset_rows(data); id += stride)
    row_ids.push_back(id);
  const std::size_t point_count = row_ids.size();
  if (scatter.selected && !std::ranges::contains(row_ids, *scatter.selected))
    row_ids.push_back(*scatter.selected);
  std::ranges::for_each(row_ids, project_row);
  // Drawing order: faded points first, then by decreasing size.
  std::ranges::stable_sort(points, {}, [](const ProjectedPoint& point) {
    return std::pair(!point.style.is_faded, -point.style.scale);
  });

  const float area_per_point = area.rect.get_width() * area.rect.get_height() / point_count;
  const float base_radius = std::clamp(std::sqrt(area_per_point) / 5.6F, 1.9F, 6.5F);
  figure.add_shape(ClipShape{area.rect});
  std::optional<MarkerShape> selected_marker;
  for (const ProjectedPoint& point : points) {
    const float radius = std::clamp(base_radius * point.style.scale, 1.3F, 20.0F);
    const MarkerShape marker = make_marker(point.style, point.center, radius);
    add_marker(figure, marker, point.style);
    if (point.id == scatter.selected) selected_marker = marker;
    figure.hit_regions.push_back(
        {HitRegion::Kind::Row, point.id, Rect::from_center(point.center, 2 * radius + 4, 2 * radius + 4)});
  }
  if (selected_marker) {
    figure.add_shape(*selected_marker);
    add_selection_ring(figure, selected_marker->center, selected_marker->radius + 5);
  }
  if (!scatter.query_row.empty() && !is_missing(scatter.query_row[slice.x_feature])) {
    const float x =
        std::clamp(area.to_pixel_x(scatter.query_row[slice.x_feature]), area.rect.left, area.rect.right);
    const double y = slice.y_feature ? scatter.query_row[*slice.y_feature] : kMissing;
    figure.add_line({x, area.rect.top}, {x, area.rect.bottom}, kAccentColor, 1.25F, 4);
    if (!is_missing(y)) {
      const float pixel_y = std::clamp(area.to_pixel_y(y), area.rect.top, area.rect.bottom);
      figure.add_line({area.rect.left, pixel_y}, {area.rect.right, pixel_y}, kAccentColor, 1.25F, 4);
      add_selection_ring(figure, {x, pixel_y}, 7);
    }
  }
  figure.add_shape(ClipShape{});
}

void add_tree_regions(Figure& figure, const PlotArea& area, const SliceGrid& grid, const Tree& tree,
                      std::span<const Tree::LeafRegion> regions, const PredictionColormap* colormap,
                      std::optional<NodeId> highlight) {
  const PredictionGrid prediction_grid = grid.get_prediction_grid();
  const auto get_cell_x = [&](std::size_t cell) {
    return std::round(area.rect.left + area.rect.get_width() * cell / prediction_grid.xs.size());
  };
  const auto get_cell_y = [&](std::size_t cell) {
    return std::round(area.rect.bottom - area.rect.get_height() * cell / prediction_grid.ys.size());
  };
  const bool is_exact = grid.get_slice().cell_rows.empty();
  const bool shows_curve = !prediction_grid.y_feature && colormap != nullptr && !colormap->select_class;

  // A parent is split before its children, so one pass marks the whole subtree.
  std::vector<bool> highlighted(tree.size());
  if (highlight) highlighted[*highlight] = true;
  for (std::size_t step = 0; step < tree.get_split_count(); ++step) {
    const NodeId node = tree.get_split_node(step);
    if (highlighted[node])
      std::fill_n(highlighted.begin() + tree.get_child(node, 0), tree.get_branch_count(node), true);
  }
  std::vector<Rect> outline_rects;
  float highlighted_area = 0;
  for (const auto& [weighted_node, cells] : regions) {
    const Rect rect{get_cell_x(cells.x_begin), get_cell_y(cells.y_end), get_cell_x(cells.x_end),
                    get_cell_y(cells.y_begin)};
    const bool is_highlighted = highlighted[weighted_node.node];
    Color fill =
        colormap != nullptr ? colormap->get_region_color(tree.get_value(weighted_node.node)) : kTransparent;
    if (highlight && !is_highlighted)
      fill =
          colormap != nullptr ? make_tint(fill, 0.62) : kSurfaceColor.with_opacity(is_exact ? 0.38F : 0.6F);
    if (shows_curve) fill = is_highlighted ? kAccentFillColor : kSubtleFillColor;
    figure.add_shape(RectShape{
        rect, fill, is_exact && regions.size() <= 400 ? kSurfaceColor.with_opacity(0.8F) : kTransparent});
    figure.hit_regions.push_back({HitRegion::Kind::Node, weighted_node.node, rect});
    if (is_highlighted) outline_rects.push_back(rect);
    if (is_highlighted) highlighted_area += rect.get_width() * rect.get_height();
  }
  if (outline_rects.empty() || shows_curve || !is_exact) return;
  Rect bounds = outline_rects[0];
  for (const Rect& rect : outline_rects) bounds = bounds.union_with(rect);
  if (highlighted_area >= bounds.get_width() * bounds.get_height() - 1) outline_rects = {bounds};
  for (const Rect& rect : outline_rects) figure.add_shape(RectShape{rect, kTransparent, kAccentColor, 0, 2});
}

Legend Legend::from_target(const Dataset& data, const FeatureSlice& slice, const Colormap& colormap) {
  Legend legend{.colormap_title = data.schema.target,
                .colormap_digits = 3 + data.schema.target_extra_digits,
                .colormap_format = data.schema.target_format};
  if (data.schema.is_regression() && slice.y_feature) legend.colormap = colormap;
  for (std::size_t k = 0; k < data.schema.classes.size(); ++k) {
    legend.items.push_back({data.schema.classes[k], {get_class_color(k), static_cast<int>(k)}});
  }
  return legend;
}

void add_legend(Figure& figure, Rect& rect, const Legend& legend) {
  constexpr float kLineHeight = 18;
  constexpr float kMaxNameWidth = 130;
  constexpr float kOverflowLabelWidth = 64;
  constexpr float kMinPlotHeight = 140;
  const auto measure_label = [&](const LocalizedText& text) {
    return std::min(figure.text_layout->measure_width(text, kTickStyle), kMaxNameWidth);
  };
  const auto append_label = [&](Rect& line_rect, const LocalizedText& text, float gap) {
    figure.add_label(line_rect.take_left(measure_label(text), gap), text, kTickStyle);
  };
  Rect line_rect = rect.take_top(kLineHeight);
  if (legend.colormap) {
    constexpr int kSwatchCount = 14;
    append_label(line_rect, legend.colormap_title, 8);
    append_label(line_rect,
                 format_value(legend.colormap_format, legend.colormap->min, legend.colormap_digits), 4);
    for (int swatch = 0; swatch < kSwatchCount; ++swatch) {
      figure.add_shape(RectShape{line_rect.take_left(4).with_height(9),
                                 (*legend.colormap)(std::lerp(legend.colormap->min, legend.colormap->max,
                                                              swatch / (kSwatchCount - 1.0)))});
    }
    line_rect.left += 4;
    append_label(line_rect,
                 format_value(legend.colormap_format, legend.colormap->max, legend.colormap_digits), 14);
  }
  bool is_last_line = rect.get_height() < kLineHeight;
  for (std::size_t index = 0; index < legend.items.size(); ++index) {
    const LegendItem& item = legend.items[index];
    const float item_width = 15 + measure_label(item.name);
    if (!is_last_line && item_width > line_rect.get_width()) {
      line_rect = rect.take_top(kLineHeight);
      is_last_line = !figure.is_export || rect.get_height() < kMinPlotHeight;
    }
    if (is_last_line &&
        item_width + (index + 1 < legend.items.size() ? kOverflowLabelWidth : 0) > line_rect.get_width()) {
      std::vector<LocalizedText> hidden_names;
      for (const LegendItem& hidden : std::span(legend.items).subspan(index))
        hidden_names.push_back(hidden.name);
      figure.add_label(line_rect, "legend.more"_t(hidden_names.size()), kTickStyle);
      figure.hit_regions.push_back(
          {HitRegion::Kind::Cell, 0, line_rect, LocalizedText::join(hidden_names, "text.list"_t)});
      break;
    }
    const Point center = line_rect.take_left(11, 4).get_center();
    if (item.is_hatched) {
      figure.add_shape(RectShape{Rect::from_center(center, 11, 11), kSubtleFillColor, kFaintColor});
      figure.add_line({center.x - 5, center.y + 5}, {center.x + 5, center.y - 5}, kFaintColor, 1.5F);
    } else {
      add_marker(figure, make_marker(item.style, center, 4.2F * item.style.scale), item.style);
    }
    append_label(line_rect, item.name, 12);
  }
}

}  // namespace coppice
