#include "features/evaluate/evaluation_charts.h"

#include "features/evaluate/metric_explanation.h"

namespace coppice {

TableModel make_metric_table(const Schema& schema, const SplitEvaluation& evaluation) {
  std::vector<std::vector<TableCell>> rows;
  for (const Metric metric : list_displayed_metrics(schema)) {
    rows.push_back({{format_metric_name(metric, schema)},
                    make_metric_cell(metric, evaluation.metrics[metric]),
                    make_metric_cell(metric, evaluation.baseline_metrics[metric])});
    rows.back()[1].is_bold = true;
    rows.back()[2].color = kMutedColor;
    if (rows.back()[1].has_no_value) rows.back()[1].tooltip = explain_undefined_metric(metric, schema);
  }
  return TableModel::from_rows(
      {{"metric.heading"_t, Align::Left, true}, {"model.heading"_t}, {"metric.baseline"_t}}, std::move(rows));
}

TableModel make_class_table(const Schema& schema, const ConfusionMatrix& confusion) {
  std::vector<std::vector<TableCell>> rows;
  for (std::size_t k = 0; k < schema.classes.size(); ++k) {
    rows.push_back({make_prediction_cell(schema, k),
                    make_metric_cell(Metric::Precision, confusion.compute_precision(k)),
                    make_metric_cell(Metric::Recall, confusion.compute_recall(k)),
                    make_metric_cell(Metric::F1, confusion.compute_f1(k)),
                    TableCell::from_count(confusion.get_support(k))});
    if (confusion.get_support(k) == 0)
      rows.back()[2].tooltip = "undefined.no_positive_row"_t(schema.classes[k]);
  }
  return TableModel::from_rows({{schema.target, Align::Left, true},
                                {"metric.precision"_t},
                                {"metric.recall"_t},
                                {"F1"},
                                {"report.rows"_t}},
                               std::move(rows));
}

std::pair<double, double> get_curve_position(CurveKind kind, const RankingCurve& curve,
                                             const RankingCurve::Point& point) {
  const double recall = point.true_positives / curve.get_positive_count();
  if (kind == CurveKind::Roc) return {point.false_positives / curve.get_negative_count(), recall};
  return {recall, divide_or_missing(point.true_positives, point.true_positives + point.false_positives)};
}

LineChart make_empty_curve_chart(CurveKind kind, double positive_fraction) {
  const std::size_t index = std::to_underlying(kind);
  const bool is_flat = kind == CurveKind::PrecisionRecall;
  return {
      .x = {0, 1, std::array{"curve.false_positive_rate"_t, "metric.recall"_t, "curve.predicted"_t}[index],
            Axis::TickFormat::Percent},
      .y_title = std::array{"curve.true_positive_rate"_t, "metric.precision"_t, "curve.observed"_t}[index],
      .y_tick_format = Axis::TickFormat::Percent,
      .series = {{{},
                  {is_flat ? positive_fraction : 0, is_flat ? positive_fraction : 1},
                  kFaintColor,
                  4,
                  {0, 1},
                  1,
                  "metric.baseline"_t}}};
}

Series make_curve_series(CurveKind kind, const RankingCurve& curve) {
  constexpr std::size_t kMaxPoints = 2000;
  Series series{.color = get_class_color(0), .has_markers = kind == CurveKind::Calibration};
  if (kind == CurveKind::Calibration) {
    for (const RankingCurve::CalibrationBin& bin : curve.compute_calibration()) {
      series.xs.push_back(bin.mean_probability);
      series.ys.push_back(bin.positive_fraction);
    }
    return series;
  }
  const std::vector<RankingCurve::Point>& points = curve.get_points();
  const std::size_t stride = 1 + points.size() / kMaxPoints;
  for (std::size_t index = 0; index < points.size() + stride - 1; index += stride) {
    const auto [x, y] = get_curve_position(kind, curve, points[std::min(index, points.size() - 1)]);
    if (is_missing(y)) continue;
    // Precision is not linear in recall, so its curve has steps, whose area is the average precision.
    if (kind == CurveKind::PrecisionRecall) {
      series.xs.push_back(series.xs.empty() ? 0 : series.xs.back());
      series.ys.push_back(y);
    }
    series.xs.push_back(x);
    series.ys.push_back(y);
  }
  return series;
}

LineChart make_curve_chart(CurveKind kind, const Schema& schema, const SplitEvaluation& evaluation,
                           std::optional<Cutoff> cutoff) {
  const RankingCurve& curve = evaluation.get_positive_curve(schema);
  LineChart chart = make_empty_curve_chart(kind, curve.get_positive_count() / evaluation.predictions.size());
  chart.series.push_back(make_curve_series(kind, curve));
  if (kind == CurveKind::Calibration && schema.classes.size() == 2)
    chart.cursor_x = cutoff.value_or(Cutoff()).probability;
  if (kind == CurveKind::Calibration || !evaluation.confusion) return chart;
  chart.make_table = [&curve] { return make_curve_table(curve); };
  const double true_positives = evaluation.confusion->get_correct_count(schema.positive_class);
  const auto [x, y] = get_curve_position(
      kind, curve,
      {0, true_positives, evaluation.confusion->get_predicted_count(schema.positive_class) - true_positives});
  chart.marks = {
      {x, y, cutoff ? "curve.at_cutoff"_t(format_significant(100 * cutoff->probability)) : "curve.model"_t}};
  return chart;
}

TableModel make_curve_table(const RankingCurve& curve) {
  const auto get_number = [&curve](std::size_t row, std::size_t column) {
    const RankingCurve::Point& point = curve.get_points()[row + 1];
    const auto [false_positive_rate, recall] = get_curve_position(CurveKind::Roc, curve, point);
    return std::array{point.probability,
                      point.true_positives,
                      point.false_positives,
                      false_positive_rate,
                      recall,
                      get_curve_position(CurveKind::PrecisionRecall, curve, point).second}[column];
  };
  return {{{"curve.at_least"_t},
           {"TP"},
           {"FP"},
           {"curve.false_positive_rate"_t},
           {"metric.recall"_t},
           {"metric.precision"_t}},
          curve.get_points().size() - 1,
          [get_number](std::size_t row, std::size_t column) {
            return TableCell::from_rounded(get_number(row, column));
          },
          std::nullopt,
          get_number};
}

LocalizedText format_output_name(const Schema& schema, OutputKind kind) {
  if (kind == OutputKind::Value) return schema.target;
  return (kind == OutputKind::Probability ? "column.probability"_t
          : kind == OutputKind::LogOdds   ? "shap.log_odds"_t
                                          : "shap.score"_t)(schema.classes[schema.positive_class]);
}

TableModel make_contribution_table(const Schema& schema, std::span<const double> row,
                                   const ShapExplainer& explainer) {
  std::vector<std::vector<TableCell>> rows{
      {{"shap.expected"_t}, {}, TableCell::from_metric(explainer.get_expected_value())}};
  for (std::size_t index = 0; index < row.size(); ++index)
    rows.push_back({{schema.features[index].name},
                    make_feature_cell(schema.features[index], row[index]),
                    TableCell::from_metric(explainer.get_contributions()[index])});
  return TableModel::from_rows(
      {{"report.feature"_t}, {"column.value"_t}, {format_output_name(schema, explainer.get_output_kind())}},
      std::move(rows));
}

LineChart make_dependence_chart(const Schema& schema, std::size_t feature,
                                const PartialDependence& dependence, std::vector<double> row_curve) {
  const Feature& info = schema.features[feature];
  const std::vector<double>& grid = dependence.get_grid();
  LineChart chart{
      .x = Axis::from_values(grid, info.name, 0).with_value_format(info.format),
      .y_title =
          format_output_name(schema, schema.is_regression() ? OutputKind::Value : OutputKind::Probability),
      .y_tick_format = schema.is_regression() ? Axis::TickFormat::Numbers : Axis::TickFormat::Percent,
      .includes_zero = !schema.is_regression()};
  if (info.categorical)
    chart.x_labels.assign(info.categories.begin(), info.categories.begin() + std::ssize(grid));
  for (const std::vector<double>& curve : dependence.get_individual_curves())
    chart.series.push_back({chart.series.empty() ? "series.individual"_t : LocalizedText(), curve,
                            kMutedColor.with_opacity(0.3F), 0, grid, 1,
                            "dependence.sample_row"_t(chart.series.size() + 1), "individual"});
  chart.series.push_back(
      {"series.this_row"_t, std::move(row_curve), get_class_color(1), 0, grid, 2, {}, "row"});
  chart.series.push_back({"series.mean"_t, dependence.get_means(), kTextColor, 0, grid, 3, {}, "mean"});
  return chart;
}

}  // namespace coppice
