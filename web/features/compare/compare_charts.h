// The Compare screen's tables and figures, built from a view model's active evaluations.
#pragma once

#include "experiment/model_format.h"
#include "features/common/common_charts.h"
#include "features/compare/compare_view_model.h"

namespace coppice {

// In compare_charts.cpp: what the modes share.
LocalizedText format_evaluation_name(const CompareViewModel& view_model, std::size_t index);
LocalizedText format_axis_label(const ParamGridAxis& axis, ModelType type);
// Highlights the best value in `column`.
void highlight_best(std::vector<std::vector<TableCell>>& table_rows, std::size_t column,
                    bool lower_is_better);
// Adds axes with model names on y and `metric` on x.
PlotArea add_model_axes(Figure& figure, Rect rect, const CompareViewModel& view_model, Metric metric,
                        double low, double high);

// In score_charts.cpp. If `shows_settings` is true, each name's tooltip lists the model's settings.
TableModel make_comparison_table(const CompareViewModel& view_model, bool shows_settings);
// Plots each fold's score with the mean and standard deviation, one row per model.
void add_fold_plot(Figure& figure, Rect rect, const CompareViewModel& view_model);
TableModel make_fold_table(const CompareViewModel& view_model);
// Says on how many folds the metric is undefined, and why; empty if on none.
LocalizedText explain_undefined_folds(const CompareViewModel& view_model);
LineChart make_overlaid_roc_chart(const CompareViewModel& view_model);
struct PairComparison {
  std::size_t first;
  std::size_t second;
  PairedTTest t_test;
  double mcnemar_p;
};
// The pairs of pinned models whose evaluations have finished.
std::vector<PairComparison> compare_pairs(const CompareViewModel& view_model);
TableModel make_pair_table(const CompareViewModel& view_model, std::span<const PairComparison> pairs);

// In study_charts.cpp.
TableModel make_grid_search_table(const CompareViewModel& view_model);
// Explains why some grid points have no score. Empty if none failed.
LocalizedText explain_grid_search_failures(const CompareViewModel& view_model);
// With one axis, one series per score kind; with two, one `score_kind` series per value of the second axis.
LineChart make_grid_search_chart(const CompareViewModel& view_model, ScoreKind score_kind);
TableModel make_learning_curve_table(const CompareViewModel& view_model);
LineChart make_learning_curve_chart(const CompareViewModel& view_model);

// In bias_variance_charts.cpp.
TableModel make_bias_variance_table(const CompareViewModel& view_model);
void add_bias_variance_bars(Figure& figure, Rect rect, const CompareViewModel& view_model);
// Overlays each model's bootstrap fits in one plot per model.
void add_overlaid_fits(Figure& figure, const Rect& rect, const CompareViewModel& view_model);

}  // namespace coppice
