#include "figures/heatmap.h"

namespace coppice {
namespace {

// Downsamples by nearest neighbor when there are more cells than pixels, except for an export.
std::shared_ptr<const Raster> rasterize_heatmap(const Heatmap& heatmap, const Rect& rect, bool is_export) {
  constexpr float kMaxRasterHeight = 160;
  Raster raster{std::clamp<std::size_t>(rect.get_width(), 1, heatmap.column_count),
                std::clamp<std::size_t>(std::min(rect.get_height(), kMaxRasterHeight), 1, heatmap.row_count)};
  if (is_export) raster = {heatmap.column_count, heatmap.row_count};
  for (std::size_t y = 0; y < raster.height; ++y) {
    for (std::size_t x = 0; x < raster.width; ++x)
      raster.pixels.push_back(heatmap.get_color(y * heatmap.row_count / raster.height,
                                                std::uint64_t{x} * heatmap.column_count / raster.width));
  }
  return std::make_shared<Raster>(std::move(raster));
}

}  // namespace

Rect add_heatmap(Figure& figure, Rect rect, const Heatmap& heatmap) {
  constexpr float kLabelHeight = 15;
  constexpr std::size_t kMaxRects = 2500;
  const Rect header_rect = rect.take_top(heatmap.get_column_name ? kLabelHeight : 0);
  const std::size_t row_label_stride =
      std::ceil(heatmap.row_count * kLabelHeight / std::max(rect.get_height(), kLabelHeight));
  float name_width = 0;
  for (std::size_t row = 0; row < heatmap.row_count; row += row_label_stride)
    name_width =
        std::max(name_width, figure.text_layout->measure_width(heatmap.get_row_name(row), kTickStyle));
  const Rect names_rect = rect.take_left(std::min(name_width, 0.3F * rect.get_width()), 6);
  rect = {rect.left, rect.top, std::max(rect.right, rect.left + 1),
          rect.top + std::clamp(rect.get_height(), 1.0F, 44.0F * heatmap.row_count)};
  const Point cell_size{rect.get_width() / heatmap.column_count, rect.get_height() / heatmap.row_count};
  const auto get_cell_rect = [&](std::size_t row, std::size_t column) {
    return Rect::from_size({rect.left + cell_size.x * column, rect.top + cell_size.y * row}, cell_size.x,
                           cell_size.y);
  };

  for (std::size_t row = 0; row < heatmap.row_count; row += row_label_stride)
    figure.add_label(
        {names_rect.left, get_cell_rect(row, 0).top, names_rect.right, get_cell_rect(row, 0).bottom},
        heatmap.get_row_name(row), kTickStyle);
  const std::size_t column_label_stride = std::ceil(30 / cell_size.x);
  for (std::size_t column = 0; heatmap.get_column_name && column < heatmap.column_count;
       column += column_label_stride) {
    figure.add_label(Rect::from_center({get_cell_rect(0, column).get_center().x, header_rect.get_center().y},
                                       column_label_stride * cell_size.x, 0),
                     heatmap.get_column_name(column), {11, kMutedColor}, Align::Center);
  }
  if (std::uint64_t{heatmap.row_count} * heatmap.column_count > kMaxRects) {
    figure.add_shape(ImageShape{rect, rasterize_heatmap(heatmap, rect, figure.is_export)});
    return rect;
  }
  for (std::size_t row = 0; row < heatmap.row_count; ++row) {
    for (std::size_t column = 0; column < heatmap.column_count; ++column) {
      Rect cell_rect = get_cell_rect(row, column);
      cell_rect.right -= cell_size.x >= 5 ? 1 : 0;
      cell_rect.bottom -= cell_size.y >= 5 ? 1 : 0;
      const Color fill = heatmap.get_color(row, column);
      figure.add_shape(RectShape{cell_rect, fill});
      if (heatmap.get_text && cell_size.x >= 34 && cell_size.y >= 14)
        figure.add_label(cell_rect, heatmap.get_text(row, column),
                         {11, fill.red + fill.green + fill.blue < 400 ? kSurfaceColor : kTextColor},
                         Align::Center);
    }
  }
  return rect;
}

}  // namespace coppice
