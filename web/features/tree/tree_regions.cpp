#include "features/tree/tree_regions.h"

namespace coppice {
namespace {

constexpr std::size_t kExactResolution = 420;
constexpr std::size_t kLinearResolution = 200;

// Returns each run of cells that end in the same leaf.
std::vector<Tree::LeafRegion> find_leaf_runs(const Tree& tree, const SliceGrid& grid) {
  const PredictionInput inputs = grid.get_inputs();
  const std::size_t width = grid.get_prediction_grid().xs.size();
  std::vector<Tree::LeafRegion> runs;
  std::vector<WeightedNode> pending;
  for (std::size_t cell = 0; cell < inputs.size(); ++cell) {
    WeightedNode leaf{kRoot, 0};
    tree.traverse_row(inputs.get_row(cell), {kRoot, 1}, pending, [&](WeightedNode reached, bool is_terminal) {
      if (is_terminal && reached.fraction > leaf.fraction) leaf = reached;
      return true;
    });
    const std::size_t x = cell % width;
    if (x == 0 || runs.back().weighted_node.node != leaf.node)
      runs.push_back({leaf, {x, x, cell / width, cell / width + 1}});
    ++runs.back().rect.x_end;
  }
  return runs;
}

}  // namespace

TreeRegions::TreeRegions(const Tree& tree, const std::shared_ptr<const FeatureSlice>& slice,
                         const PredictionColormap& colormap)
    : grid(slice, kExactResolution),
      leaves(slice->cell_rows.empty() ? tree.compute_leaf_regions(grid.get_prediction_grid())
                                      : find_leaf_runs(tree, grid)) {
  if (!slice->cell_rows.empty() || (tree.has_linear_leaves() && slice->y_feature)) {
    const SliceGrid surface_grid(slice, kLinearResolution);
    surface = render_surface(surface_grid, tree.predict_outputs(surface_grid.get_inputs()), colormap);
  } else if (colormap.select_class) {
    const PredictionGrid cells = grid.get_prediction_grid();
    std::vector<double> labels(cells.xs.size() * cells.ys.size());
    for (const auto& [leaf, rect] : leaves) {
      const double label = colormap.select_class(tree.get_value(leaf.node));
      for (std::size_t y = rect.y_begin; y < rect.y_end; ++y)
        std::fill_n(&labels[y * cells.xs.size() + rect.x_begin], rect.x_end - rect.x_begin, label);
    }
    surface.boundaries = trace_boundaries(labels, cells.xs.size());
  }
}

}  // namespace coppice
