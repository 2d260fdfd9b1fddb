#include "features/common/plot_figure.h"

#include "experiment/tree_format.h"
#include "figures/charts.h"
#include "support/text_lists.h"

namespace coppice {

void add_plot(Figure& figure, Rect rect, const Dataset& data, const FeatureSlice& slice,
              const PlotOptions& options, const Selection& selection) {
  const ScatterPlot scatter{&data,
                            &slice,
                            make_target_colormap(data),
                            options.restyle,
                            selection.row,
                            selection.custom_row,
                            options.shows_held_out_rows};
  Legend legend = options.legend ? *options.legend : Legend::from_target(data, slice, scatter.colormap);
  if (!data.test.empty() && options.shows_held_out_rows)
    legend.items.push_back({"legend.test_row"_t, {.color = kMutedColor, .is_hollow = true}});
  if (!data.validation.empty() && options.shows_held_out_rows)
    legend.items.push_back(
        {"legend.validation_row"_t, {.color = kMutedColor, .is_hollow = true, .has_dot = true}});
  if (std::ranges::contains(data.corrupted_rows, true))
    legend.items.push_back({data.schema.is_regression() ? "legend.replaced"_t : "legend.flipped"_t,
                            {.color = kOutlineColor, .is_crossed = true}});
  legend.items.insert(legend.items.end(), options.extra_legend.begin(), options.extra_legend.end());
  if (const std::size_t stride = figure.compute_draw_stride(count_dataset_rows(data)); stride > 1)
    legend.items.push_back({"legend.one_in"_t(stride), {}});
  add_legend(figure, rect, legend);
  const PlotArea area = add_axes(figure, rect, slice.x_axis,
                                 !slice.y_feature && options.y_axis ? *options.y_axis : slice.y_axis, false);
  figure.add_shape(RectShape{area.rect, kTransparent, kBorderColor});
  options.draw_background(figure, area);
  add_scatter_points(figure, area, scatter);
}

std::function<void(Figure&, const PlotArea&)> make_surface_background(const DecisionSurface* surface) {
  return [surface](Figure& figure, const PlotArea& area) {
    if (surface == nullptr) return;
    add_surface(figure, area, *surface);
    add_boundaries(figure, area, surface->boundaries, kTextColor, surface->boundary_width);
  };
}

std::function<void(Figure&, const PlotArea&)> make_tree_background(
    TreeViewModel& view_model, const std::shared_ptr<const FeatureSlice>& slice, NodeId focus) {
  return [&view_model, slice, focus](Figure& figure, const PlotArea& area) {
    const Tree& tree = view_model.get_displayed_tree();
    const TreeRegions& regions = view_model.compute_regions(slice);
    if (regions.surface.raster) add_surface(figure, area, regions.surface);
    add_tree_regions(figure, area, regions.grid, tree, regions.leaves,
                     regions.surface.raster ? nullptr : &view_model.get_colormap(),
                     focus != kRoot ? std::optional(focus) : std::nullopt);
    if (!regions.surface.raster) add_boundaries(figure, area, regions.surface.boundaries, kTextColor, 1.5F);
    if (!slice->y_feature && !view_model.get_fit_input().has_classes())
      add_surface(figure, area, {.curve = tree.predict_outputs(regions.grid.get_inputs())});
  };
}

LocalizedText describe_slice(const Schema& schema, const FeatureSlice& slice, SliceAnchor anchor,
                             std::size_t max_count) {
  if (!slice.cell_rows.empty()) return "plot.as_nearest"_t;
  std::vector<LocalizedText> conditions;
  for (std::size_t index = 0; index < schema.features.size(); ++index) {
    if (index != slice.x_feature && index != slice.y_feature)
      conditions.push_back("condition.equals"_t(
          schema.features[index].name, format_feature_value(schema.features[index], slice.base_row[index])));
  }
  if (conditions.empty()) return {};
  if (max_count == 0) return "plot.slice"_t;
  return (anchor == SliceAnchor::Row ? "plot.slice_row"_t
          : anchor == SliceAnchor::Node
              ? "plot.slice_node"_t
              : "plot.slice_typical"_t)(format_truncated_list(conditions, max_count));
}

}  // namespace coppice
