#include "features/compare/compare_charts.h"

namespace coppice {
namespace {

using Evaluation = CompareViewModel::Evaluation;

std::vector<BiasVariance> compute_decompositions(const CompareViewModel& view_model) {
  const DataMatrix evaluation_rows =
      select_evaluation_rows(view_model.get_data().train, view_model.get_data().test);
  std::vector<BiasVariance> decompositions;
  for (const auto& evaluation : view_model.get_evaluations())
    decompositions.push_back(decompose_bias_variance(evaluation->run.get_results(), evaluation_rows.targets,
                                                     view_model.get_data().schema));
  return decompositions;
}

// Fills each grid cell with a light tint of the majority class across the bootstrap fits, then draws each
// fit's decision boundary on top.
DecisionSurface render_overlaid_boundaries(const Evaluation& evaluation, const Schema& schema) {
  const EvaluationGrid& grid = evaluation.run.get_plan().grid;
  const std::size_t width = grid.xs.size();
  const std::size_t height = grid.ys.size();
  Raster raster{width, height, std::vector<Color>(width * height)};
  for (std::size_t cell = 0; cell < width * height; ++cell) {
    std::vector<double> votes(schema.get_output_count());
    double boundary_count = 0;
    for (const EvaluationResult& fit : evaluation.run.get_results()) {
      if (fit.grid_predictions[cell] >= 0) ++votes[static_cast<std::size_t>(fit.grid_predictions[cell])];
      boundary_count += static_cast<double>(
          (cell % width > 0 && fit.grid_predictions[cell - 1] != fit.grid_predictions[cell]) ||
          (cell >= width && fit.grid_predictions[cell - width] != fit.grid_predictions[cell]));
    }
    raster.pixels[(height - 1 - cell / width) * width + cell % width] =
        mix_colors(make_tint(get_class_color(argmax(votes)), 0.24), kTextColor,
                   0.85 * std::pow(boundary_count / evaluation.run.get_completed_count(), 0.7));
  }
  return {std::make_shared<Raster>(std::move(raster))};
}

void add_overlaid_curves(Figure& figure, const PlotArea& area, const Evaluation& evaluation) {
  constexpr std::size_t kMaxCurves = 40;
  const std::vector<EvaluationResult>& fits = evaluation.run.get_results();
  std::vector<double> mean(evaluation.run.get_plan().grid.xs.size());
  for (std::size_t index = 0; index < fits.size(); ++index) {
    for (std::size_t cell = 0; cell < mean.size(); ++cell)
      mean[cell] += fits[index].grid_predictions[cell] / fits.size();
    if (index < kMaxCurves || figure.is_export)
      figure.add_shape(LineShape{make_step_points(area, fits[index].grid_predictions),
                                 get_class_color(1).with_opacity(0.28F), 1});
  }
  if (!fits.empty()) figure.add_shape(LineShape{make_step_points(area, mean), kTextColor, 2});
}

}  // namespace

TableModel make_bias_variance_table(const CompareViewModel& view_model) {
  const Metric metric = get_error_metric(view_model.get_data().schema.task);
  std::vector<std::vector<TableCell>> table_rows;
  for (const auto [bias, variance] : compute_decompositions(view_model)) {
    table_rows.push_back({{format_evaluation_name(view_model, table_rows.size())},
                          make_metric_cell(metric, bias),
                          make_metric_cell(metric, variance),
                          make_metric_cell(metric, bias + variance)});
  }
  for (const std::size_t column : {1, 2, 3}) highlight_best(table_rows, column, true);
  return TableModel::from_rows(
      {{"model.heading"_t, Align::Left, true}, {"compare.bias"_t}, {"compare.variance"_t}, {"card.error"_t}},
      std::move(table_rows));
}

void add_bias_variance_bars(Figure& figure, Rect rect, const CompareViewModel& view_model) {
  const std::vector<BiasVariance> decompositions = compute_decompositions(view_model);
  double high = 0;
  for (const auto [bias, variance] : decompositions) high = std::fmax(high, bias + variance);
  add_legend(figure, rect,
             {.items = {{"compare.bias"_t, {get_class_color(0), 1}},
                        {"compare.variance"_t, {get_class_color(1), 1}}}});
  const PlotArea area = add_model_axes(figure, rect, view_model,
                                       get_error_metric(view_model.get_data().schema.task), 0, 1.05 * high);
  const float half_height = std::min(12.0F, 0.35F * area.rect.get_height() / decompositions.size());
  for (std::size_t index = 0; index < decompositions.size(); ++index) {
    const auto [bias, variance] = decompositions[index];
    if (is_missing(bias)) continue;
    figure.add_shape(RectShape{{area.to_pixel_x(0), area.to_pixel_y(index) - half_height,
                                area.to_pixel_x(bias), area.to_pixel_y(index) + half_height},
                               get_class_color(0)});
    figure.add_shape(RectShape{{area.to_pixel_x(bias), area.to_pixel_y(index) - half_height,
                                area.to_pixel_x(bias + variance), area.to_pixel_y(index) + half_height},
                               get_class_color(1)});
  }
}

void add_overlaid_fits(Figure& figure, const Rect& rect, const CompareViewModel& view_model) {
  constexpr std::size_t kMaxPoints = 200;
  const Dataset& data = view_model.get_data();
  const FeatureSlice& slice = *view_model.get_slice();
  ScatterPlot points{
      .data = &data, .slice = &slice, .override_style = [](RowId, PointStyle& style) { style.scale = 0.6F; }};
  for (RowId row = 0; row < data.train.size();
       row += figure.compute_draw_stride(data.train.size(), kMaxPoints))
    points.row_subset.push_back(row);
  const std::vector<Rect> tiles = compute_tile_rects(rect, view_model.get_evaluations().size(), 10);
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    Evaluation& evaluation = *view_model.get_evaluations()[index];
    Rect tile = tiles[index];
    figure.add_label(tile.take_top(18), format_evaluation_name(view_model, index),
                     kCaptionStyle.with_color(kTextColor).with_bold(), Align::Center);
    const PlotArea area = add_axes(figure, tile, slice.x_axis, slice.y_axis, false);
    figure.add_shape(RectShape{area.rect, kSubtleFillColor});
    if (!data.schema.is_regression() && evaluation.run.is_finished() && evaluation.run.get_status() &&
        !evaluation.overlay.raster)
      evaluation.overlay = render_overlaid_boundaries(evaluation, data.schema);
    if (evaluation.overlay.raster) add_surface(figure, area, evaluation.overlay);
    add_scatter_points(figure, area, points);
    if (data.schema.is_regression()) add_overlaid_curves(figure, area, evaluation);
  }
}

}  // namespace coppice
