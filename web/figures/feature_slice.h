// The slice of feature space that a plot shows, and a model's decision surface over it.
#pragma once

#include <functional>

#include "data/prediction_input.h"
#include "figures/axes.h"

namespace coppice {

// One or two features vary, and the others are fixed at `base_row`. Without `y_feature`, the y axis is the
// target.
struct FeatureSlice {
  std::size_t x_feature = 0;
  std::optional<std::size_t> y_feature;
  std::vector<double> base_row;
  Axis x_axis;
  Axis y_axis;
  // If not empty, a row per cell that replaces `base_row`; see nearest_rows.h.
  std::vector<double> cell_rows;
  std::size_t cell_resolution = 0;

  FeatureSlice(const Dataset& data, std::size_t x_feature_index, std::optional<std::size_t> y_feature_index,
               std::vector<double> fixed_values);
};

// A slice divided into about `resolution` cells per axis, or three times as many along x without a y feature.
class SliceGrid {
 public:
  SliceGrid(std::shared_ptr<const FeatureSlice> slice, std::size_t resolution);

  [[nodiscard]] const FeatureSlice& get_slice() const { return *slice_; }
  // What a model predicts for each cell.
  [[nodiscard]] PredictionInput get_inputs() const {
    if (slice_->cell_rows.empty()) return get_prediction_grid();
    return {slice_->cell_rows, slice_->base_row.size()};
  }
  [[nodiscard]] PredictionGrid get_prediction_grid() const {
    return {slice_->base_row, slice_->x_feature, slice_->y_feature, xs_, ys_};
  }

 private:
  std::shared_ptr<const FeatureSlice> slice_;
  std::vector<double> xs_;
  std::vector<double> ys_;
};

// A raster of predictions or, for regression on one feature, a curve sampled from left to right.
struct DecisionSurface {
  std::shared_ptr<const Raster> raster;
  std::vector<double> curve;
  std::vector<Rect> boundaries;  // see trace_boundaries()
  float boundary_width = 2;
};

// Maps model outputs to colors. Classification uses the color of the class from `select_class`, lighter at
// low confidence. If `select_class` is empty, `value_colormap` is used.
struct PredictionColormap {
  std::function<int(std::span<const double>)> select_class;
  Colormap value_colormap;

  [[nodiscard]] Color get_region_color(std::span<const double> outputs) const;
};

DecisionSurface render_surface(const SliceGrid& grid, std::span<const double> outputs,
                               const PredictionColormap& colormap);

// Returns the lines between cells with different `labels`, as rectangles without area in the unit square.
// `labels` is row-major, from the bottom left. Returns none if they are too many to read.
std::vector<Rect> trace_boundaries(std::span<const double> labels, std::size_t width);
void add_boundaries(Figure& figure, const PlotArea& area, std::span<const Rect> boundaries, Color color,
                    float width);

// Converts `curve` to a step polyline that spans `area`.
std::vector<Point> make_step_points(const PlotArea& area, std::span<const double> curve);
void add_surface(Figure& figure, const PlotArea& area, const DecisionSurface& surface, float opacity = 1);

}  // namespace coppice
