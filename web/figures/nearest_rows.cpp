#include "figures/nearest_rows.h"

#include "figures/scatter.h"

namespace coppice {
namespace {

struct NearestRow {
  RowId id = 0;
  double squared_distance = kInfinity;  // in cells
};

// One pass of a distance transform: each of `count` cells, `stride` apart, takes the nearest row of any of
// them.
void spread_nearest_rows(NearestRow* cells, std::size_t count, std::size_t stride) {
  std::vector<std::pair<double, NearestRow>> sources;
  for (std::size_t index = 0; index < count; ++index) {
    if (cells[index * stride].squared_distance < kInfinity)
      sources.emplace_back(index, cells[index * stride]);
  }
  for (std::size_t index = 0; index < count; ++index) {
    NearestRow& cell = cells[index * stride];
    for (const auto& [position, source] : sources) {
      const double squared_distance = source.squared_distance + (position - index) * (position - index);
      if (squared_distance < cell.squared_distance) cell = {source.id, squared_distance};
    }
  }
}

}  // namespace

void fill_from_nearest_rows(FeatureSlice& slice, const Dataset& data) {
  constexpr double kMaxValues = 600'000;
  const std::size_t resolution =
      std::clamp<std::size_t>(std::sqrt(kMaxValues / slice.base_row.size()), 24, 110);
  const SliceGrid slice_grid(std::make_shared<FeatureSlice>(slice), resolution);
  const PredictionGrid grid = slice_grid.get_prediction_grid();
  const std::size_t width = grid.xs.size();
  const std::size_t height = grid.ys.size();
  const auto to_cell = [](const Axis& axis, double value, std::size_t count) {
    return static_cast<std::size_t>(
        std::clamp((value - axis.min) / (axis.max - axis.min) * count, 0.0, count - 1.0));
  };
  std::vector<NearestRow> cells(width * height);
  for (RowId id = 0; id < count_dataset_rows(data); id += compute_stride(count_dataset_rows(data))) {
    const double x = RowRef(data, id).get_values()[grid.x_feature];
    const double y = RowRef(data, id).get_values()[grid.y_feature.value_or(0)];
    if (!is_missing(x + y))
      cells[to_cell(slice.y_axis, y, height) * width + to_cell(slice.x_axis, x, width)] = {id, 0};
  }
  for (std::size_t x = 0; x < width; ++x) spread_nearest_rows(&cells[x], height, width);
  for (std::size_t y = 0; y < height; ++y) spread_nearest_rows(&cells[y * width], width, 1);
  if (cells[0].squared_distance == kInfinity) return;

  slice.cell_resolution = resolution;
  slice.cell_rows.reserve(cells.size() * slice.base_row.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    // All cells of a category take the row of its middle cell, since a position within it is only jitter.
    const std::size_t cell = to_cell(slice.y_axis, grid.ys[index / width], height) * width +
                             to_cell(slice.x_axis, grid.xs[index % width], width);
    slice.cell_rows.append_range(RowRef(data, cells[cell].id).get_values());
    const std::span<double> row = std::span(slice.cell_rows).last(slice.base_row.size());
    row[grid.x_feature] = grid.xs[index % width];
    row[grid.y_feature.value_or(0)] = grid.ys[index / width];
  }
}

}  // namespace coppice
