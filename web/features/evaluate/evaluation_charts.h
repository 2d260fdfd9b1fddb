// The Evaluate screen's tables and charts.
#pragma once

#include "features/common/common_charts.h"
#include "features/evaluate/evaluation_view_model.h"

namespace coppice {

// A row for each of list_displayed_metrics(), beside the baseline's value.
TableModel make_metric_table(const Schema& schema, const SplitEvaluation& evaluation);
// The precision, recall, F1 and row count of each class.
TableModel make_class_table(const Schema& schema, const ConfusionMatrix& confusion);

enum class CurveKind : std::uint8_t { Roc, PrecisionRecall, Calibration };

// The x and y of `point` on a ROC or precision-recall curve.
std::pair<double, double> get_curve_position(CurveKind kind, const RankingCurve& curve,
                                             const RankingCurve::Point& point);
// A chart with the axes of `kind`, and the line of random guessing or of perfect calibration.
LineChart make_empty_curve_chart(CurveKind kind, double positive_fraction);
Series make_curve_series(CurveKind kind, const RankingCurve& curve);
// Marks the model's own predictions, under its cut-off.
LineChart make_curve_chart(CurveKind kind, const Schema& schema, const SplitEvaluation& evaluation,
                           std::optional<Cutoff> cutoff);
// Every distinct probability with its counts and rates. `curve` must outlive the result.
TableModel make_curve_table(const RankingCurve& curve);

// Such as "P(Yes)", or the target's name.
LocalizedText format_output_name(const Schema& schema, OutputKind kind);
// The expected value, and then each feature's SHAP value for the `row` that `explainer` has explained.
TableModel make_contribution_table(const Schema& schema, std::span<const double> row,
                                   const ShapExplainer& explainer);
// `row_curve` is the individual curve of the explained row.
LineChart make_dependence_chart(const Schema& schema, std::size_t feature,
                                const PartialDependence& dependence, std::vector<double> row_curve);

}  // namespace coppice
