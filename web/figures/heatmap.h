// A grid of colored cells. Large grids are drawn as one raster image instead of one rectangle per cell.
#pragma once

#include <functional>

#include "figures/figure.h"

namespace coppice {

struct Heatmap {
  std::size_t row_count = 0;
  std::size_t column_count = 0;
  std::function<Color(std::size_t row, std::size_t column)> get_color;
  std::function<LocalizedText(std::size_t row)> get_row_name;
  std::function<LocalizedText(std::size_t column)> get_column_name;  // optional
  std::function<LocalizedText(std::size_t row, std::size_t column)>
      get_text;  // optional; drawn if the cell is large enough
};

// Returns the rectangle of the cells, excluding labels.
Rect add_heatmap(Figure& figure, Rect rect, const Heatmap& heatmap);

}  // namespace coppice
