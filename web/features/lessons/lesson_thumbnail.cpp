#include "features/lessons/lesson_thumbnail.h"

#include "document/dataset_defaults.h"
#include "document/displayed_experiment.h"
#include "document/lesson_state.h"
#include "features/common/setting_format.h"
#include "import/builtin_datasets.h"

namespace coppice {

LessonThumbnail::LessonThumbnail(const Lesson& lesson) {
  Document document = load_authored_document(lesson, 0);
  if (is_dataset_pending(document.data.builtin_id)) document.data = Document().data;
  train_model(document);
}

// A test runs every lesson, so none of these steps can fail.
void LessonThumbnail::train_model(const Document& document) {
  constexpr std::size_t kResolution = 100;
  const Table table = load_builtin_table(document.data, document.seed);
  data_ = prepare_data({&table}, document.data, document.split, document.seed).value();
  const Schema& schema = data_->schema;
  const FitTask task = make_fit_task(data_->make_fit_request(
      resolve_or_default(adapt_to_schema(make_displayed_model_spec(document), schema), schema),
      document.seed));
  const std::shared_ptr<const Model> model = fit_model(task).value();
  if (as_tree(*model) != nullptr && schema.features[0].categorical) {
    tree_ = std::make_unique<TreeViewModel>(data_, std::get<TreeFitInput>(task), model);
    return tree_->display_step(tree_->get_step_count());
  }
  const PlotAxes axes = select_plot_features(*data_);
  slice_ = std::make_shared<FeatureSlice>(*data_, axes.x, axes.y, compute_median_row(*data_));
  const SliceGrid grid(slice_, kResolution);
  PredictionColormap colormap{.value_colormap = make_target_colormap(*data_)};
  if (!schema.is_regression())
    colormap.select_class = [&](std::span<const double> probabilities) {
      return model->select_class(probabilities);
    };
  surface_ = render_surface(grid, model->predict_outputs(grid.get_inputs()), colormap);
}

void LessonThumbnail::add_to(Figure& figure, const Rect& rect) const {
  constexpr std::size_t kMaxPoints = 100;
  figure.add_shape(RectShape{rect, kSurfaceColor, kBorderColor});
  if (tree_) {
    const Tree& tree = tree_->get_displayed_tree();
    // Nodes this wide are drawn as blocks, without text.
    const TreeLayout layout =
        compute_tree_layout(tree, std::vector<bool>(tree.size()), [](NodeId) { return 120.0F; });
    add_tree(figure, rect, tree_->make_diagram({}), layout, list_node_positions(layout),
             TreeCamera::fit_to_view(layout, rect));
  }
  if (!slice_) return;
  const PlotArea area{rect.inset(1), slice_->x_axis.min, slice_->x_axis.max, slice_->y_axis.min,
                      slice_->y_axis.max};
  add_surface(figure, area, surface_);
  add_boundaries(figure, area, surface_.boundaries, kTextColor, 1);
  ScatterPlot points{data_.get(), slice_.get(), make_target_colormap(*data_),
                     [](RowId, PointStyle& style) { style.scale = 0.75F; }};
  for (RowId row = 0; row < data_->train.size(); row += compute_stride(data_->train.size(), kMaxPoints))
    points.row_subset.push_back(row);
  add_scatter_points(figure, area, points);
}

}  // namespace coppice
