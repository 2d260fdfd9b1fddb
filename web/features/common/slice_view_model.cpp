#include "features/common/slice_view_model.h"

#include "document/dataset_defaults.h"
#include "figures/nearest_rows.h"

namespace coppice {
namespace {

// Returns whether the slice through `base` intersects the region of `node`.
bool slice_intersects_node(const Tree& tree, NodeId node, const PlotAxes& axes,
                           std::span<const double> base) {
  for (NodeId child = node; child != kRoot; child = tree.get_parent(child)) {
    const NodeId parent = tree.get_parent(child);
    const Split split = tree.get_split(parent);
    if (split.feature == axes.x || split.feature == axes.y) continue;
    if (split.get_branch(base[split.feature]) != static_cast<int>(child - tree.get_child(parent, 0)))
      return false;
  }
  return true;
}

}  // namespace

PlotAxes SliceViewModel::get_axes(const Dataset& data, const ViewState& view) {
  if (view.axes) return *view.axes;
  if (!default_axes_) default_axes_ = select_plot_features(data);
  return *default_axes_;
}

void SliceViewModel::refresh(const Dataset& data, const Document& document, TreeViewModel* tree) {
  const Selection& selection = document.view.selection;
  if (median_row_.empty()) median_row_ = compute_median_row(data);
  const PlotAxes axes = get_axes(data, document.view);
  const auto make_base_row = [&](std::span<const double> point) {
    std::vector<double> base = median_row_;
    for (std::size_t feature = 0; feature < point.size(); ++feature) {
      if (!is_missing(point[feature]) && feature != axes.x && feature != axes.y)
        base[feature] = point[feature];
    }
    return base;
  };
  // A typed row is no real row, so the slice goes through it.
  const bool uses_nearest_rows = document.view.options.region_method == RegionMethod::NearestRows && axes.y &&
                                 median_row_.size() > 2 && (selection.row || selection.custom_row.empty());
  const bool has_same_axes = slice_ && slice_->x_feature == axes.x && slice_->y_feature == axes.y &&
                             uses_nearest_rows == (anchor_ == SliceAnchor::NearestRows);
  if (uses_nearest_rows) {
    if (has_same_axes) return;
    auto slice = std::make_shared<FeatureSlice>(data, axes.x, axes.y, median_row_);
    fill_from_nearest_rows(*slice, data);
    slice_ = std::move(slice);
    anchor_ = SliceAnchor::NearestRows;
    return;
  }

  const std::span<const double> row = get_selected_values(data, selection);
  std::vector<double> base = make_base_row(row);
  SliceAnchor anchor = row.empty() ? SliceAnchor::Median : SliceAnchor::Row;
  if (tree != nullptr && row.empty()) {
    const Tree& displayed_tree = tree->get_displayed_tree();
    const NodeId focus = tree->get_focused_node(selection, document.get_playhead());
    if (!slice_intersects_node(displayed_tree, focus, axes, base) && displayed_tree.get_weight(focus) > 0) {
      if (has_same_axes && slice_intersects_node(displayed_tree, focus, axes, slice_->base_row)) return;
      base = make_base_row(compute_median_row(data, tree->get_node_rows(focus)));
      anchor = SliceAnchor::Node;
    }
  }
  anchor_ = anchor;
  const auto is_same_value = [](double a, double b) { return a == b || (is_missing(a) && is_missing(b)); };
  if (has_same_axes && std::ranges::equal(base, slice_->base_row, is_same_value)) return;
  slice_ = std::make_shared<FeatureSlice>(data, axes.x, axes.y, std::move(base));
}

}  // namespace coppice
