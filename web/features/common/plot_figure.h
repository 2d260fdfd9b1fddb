// A scatter plot of the rows over a model's decision surface, with axes and a legend.
#pragma once

#include "features/common/slice_view_model.h"

namespace coppice {

struct PlotOptions {
  std::function<void(Figure&, const PlotArea&)> draw_background;
  std::function<void(RowId, PointStyle&)> restyle;
  std::optional<Legend> legend;  // overrides the target legend
  std::vector<LegendItem> extra_legend;
  std::optional<Axis> y_axis;  // overrides the target axis if the slice has no y feature
  bool shows_held_out_rows = true;
  bool is_slice = true;  // the background depends on the features that are not on an axis
};

void add_plot(Figure& figure, Rect rect, const Dataset& data, const FeatureSlice& slice,
              const PlotOptions& options, const Selection& selection);

// Background callbacks: `surface` (skipped if null), or a tree's leaf regions with `focus` highlighted.
std::function<void(Figure&, const PlotArea&)> make_surface_background(const DecisionSurface* surface);
std::function<void(Figure&, const PlotArea&)> make_tree_background(
    TreeViewModel& view_model, const std::shared_ptr<const FeatureSlice>& slice, NodeId focus);

// Says how the features that are not on an axis are set, with the values of up to `max_count`. Empty if there
// is none.
LocalizedText describe_slice(const Schema& schema, const FeatureSlice& slice, SliceAnchor anchor,
                             std::size_t max_count);

}  // namespace coppice
