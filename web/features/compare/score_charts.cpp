#include "features/common/setting_format.h"
#include "features/compare/compare_charts.h"
#include "features/evaluate/evaluation_charts.h"
#include "features/evaluate/metric_explanation.h"

namespace coppice {
namespace {

// Per model, including the baseline.
std::vector<std::vector<double>> collect_fold_scores(const CompareViewModel& view_model) {
  std::vector<std::vector<double>> scores;
  while (scores.size() < view_model.get_evaluations().size())
    scores.push_back(view_model.get_model_scores(scores.size()).get_fold_scores(view_model.get_metric()));
  return scores;
}

}  // namespace

TableModel make_comparison_table(const CompareViewModel& view_model, bool shows_settings) {
  const Dataset& data = view_model.get_data();
  const Metric metric = view_model.get_metric();
  const std::vector<ScoreKind> score_kinds = get_score_kinds(data);
  std::vector<TableColumn> columns{{"model.heading"_t, Align::Left, true}};
  for (const ScoreKind score_kind : score_kinds) columns.push_back({format_score_kind(score_kind)});
  columns.insert(columns.end(), {{"compare.spread"_t}, {"compare.leaves"_t}, {"compare.milliseconds"_t}});
  std::vector<std::vector<TableCell>> table_rows;
  for (const auto& evaluation : view_model.get_evaluations()) {
    const ModelScores scores = view_model.get_model_scores(table_rows.size());
    const LocalizedText name = format_evaluation_name(view_model, table_rows.size());
    std::vector<TableCell>& table_row = table_rows.emplace_back(
        1, TableCell{.text = name,
                     .tooltip = !evaluation->run.get_status() ? evaluation->run.get_status().error()
                                : shows_settings ? describe_model(evaluation->key.models[0], data.schema)
                                                 : LocalizedText()});
    if (!evaluation->run.get_status()) table_row[0].color = kErrorColor;
    for (const ScoreKind score_kind : score_kinds) {
      TableCell& cell =
          table_row.emplace_back(make_metric_cell(metric, scores.get_score(score_kind, metric)));
      if (cell.has_no_value && evaluation->run.is_finished() && evaluation->run.get_status())
        cell.tooltip = explain_undefined_metric(metric, data.schema);
    }
    const EvaluationResult& full_fit = scores.get_full_fit();
    table_row.insert(table_row.end(),
                     {make_metric_cell(metric, compute_mean_std_dev(scores.get_fold_scores(metric)).std_dev),
                      TableCell::from_rounded(full_fit.leaf_count > 0 ? full_fit.leaf_count : kMissing),
                      TableCell::from_number(full_fit.fit_time_ms, format_fixed(full_fit.fit_time_ms, 1))});
  }
  for (std::size_t column = 2; column <= score_kinds.size(); ++column)
    highlight_best(table_rows, column, get_info(metric).is_lower_better);
  return TableModel::from_rows(std::move(columns), std::move(table_rows));
}

void add_fold_plot(Figure& figure, Rect rect, const CompareViewModel& view_model) {
  const std::vector<std::vector<double>> model_scores = collect_fold_scores(view_model);
  std::vector<double> all_scores;
  for (const std::vector<double>& scores : model_scores) all_scores.append_range(scores);
  const Axis range = Axis::from_values(all_scores, {});
  const PlotArea area =
      add_model_axes(figure, rect, view_model, view_model.get_metric(), range.min, range.max);
  for (std::size_t index = 0; index < model_scores.size(); ++index) {
    const std::vector<double>& scores = model_scores[index];
    const auto [mean, deviation] = compute_mean_std_dev(scores);
    if (is_missing(deviation)) continue;
    figure.add_shape(RectShape{Rect{area.to_pixel_x(mean - deviation), area.to_pixel_y(index) - 9,
                                    area.to_pixel_x(mean + deviation), area.to_pixel_y(index) + 9}
                                   .clip_to(area.rect),
                               kAccentColor.with_opacity(0.18F), kTransparent, 3});
    for (std::size_t fold = 0; fold < scores.size(); fold += figure.compute_draw_stride(scores.size(), 300)) {
      if (!is_missing(scores[fold]))
        figure.add_shape(
            MarkerShape{area.to_pixel(scores[fold], index), 3.5F, 0, kAccentColor.with_opacity(0.6F)});
    }
    figure.add_line({area.to_pixel_x(mean), area.to_pixel_y(index) - 11},
                    {area.to_pixel_x(mean), area.to_pixel_y(index) + 11}, kTextColor, 2);
  }
}

TableModel make_fold_table(const CompareViewModel& view_model) {
  std::vector<TableColumn> columns{{"compare.repeat"_t}, {"compare.fold"_t}};
  for (std::size_t index = 0; index < view_model.get_evaluations().size(); ++index)
    columns.push_back({format_evaluation_name(view_model, index)});
  const FoldPlan folds = view_model.get_folds();
  return {
      std::move(columns), static_cast<std::size_t>(folds.fold_count) * folds.repeat_count,
      [folds, metric = view_model.get_metric(), model_scores = collect_fold_scores(view_model)](
          std::size_t row, std::size_t column) {
        if (column < 2)
          return TableCell::from_count(1 + (column == 0 ? row / folds.fold_count : row % folds.fold_count));
        return make_metric_cell(metric,
                                model_scores[column - 2].empty() ? kMissing : model_scores[column - 2][row]);
      }};
}

LocalizedText explain_undefined_folds(const CompareViewModel& view_model) {
  if (view_model.get_model_scores(0).is_pooled(view_model.get_metric())) return "compare.pooled"_t;
  const std::vector<double> scores = view_model.get_model_scores(0).get_fold_scores(view_model.get_metric());
  const std::size_t count = std::ranges::count_if(scores, is_missing);
  return count == 0 ? LocalizedText()
                    : "compare.undefined_folds"_t(
                          count, scores.size(),
                          explain_undefined_metric(view_model.get_metric(), view_model.get_data().schema));
}

LineChart make_overlaid_roc_chart(const CompareViewModel& view_model) {
  LineChart chart = make_empty_curve_chart(CurveKind::Roc, 0);
  for (std::size_t index = 0; index + 1 < view_model.get_evaluations().size(); ++index) {
    CompareViewModel::Evaluation& evaluation = *view_model.get_evaluations()[index];
    if (!evaluation.run.is_finished()) continue;
    if (!evaluation.ranking_curve)
      evaluation.ranking_curve = view_model.get_model_scores(index).make_ranking_curve();
    if (!evaluation.ranking_curve->is_defined()) continue;
    Series& series = chart.series.emplace_back(make_curve_series(CurveKind::Roc, *evaluation.ranking_curve));
    series.id = format_model_letter(index);
    series.name = "compare.roc_series"_t(series.id, format_fixed(evaluation.ranking_curve->compute_auc(), 3));
    series.color = get_class_color(static_cast<int>(index));
  }
  chart.make_table = [all_series = chart.series, x_title = chart.x.title, y_title = chart.y_title] {
    std::vector<std::vector<TableCell>> rows;
    for (const Series& series : std::span(all_series).subspan(1)) {
      for (std::size_t index = 0; index < series.xs.size(); ++index)
        rows.push_back({{series.id},
                        TableCell::from_rounded(series.xs[index]),
                        TableCell::from_rounded(series.ys[index])});
    }
    return TableModel::from_rows({{"model.heading"_t}, {x_title}, {y_title}}, std::move(rows));
  };
  return chart;
}

std::vector<PairComparison> compare_pairs(const CompareViewModel& view_model) {
  const auto& evaluations = view_model.get_evaluations();
  std::vector<PairComparison> pairs;
  for (std::size_t first = 0; first + 1 < evaluations.size(); ++first) {
    for (std::size_t second = first + 1; second + 1 < evaluations.size(); ++second) {
      if (!evaluations[first]->run.is_finished() || !evaluations[second]->run.is_finished()) continue;
      const ModelScores scores = view_model.get_model_scores(first);
      const ModelScores other = view_model.get_model_scores(second);
      pairs.push_back(
          {first, second, scores.run_t_test(other, view_model.get_metric()), scores.run_mcnemar_test(other)});
    }
  }
  return pairs;
}

TableModel make_pair_table(const CompareViewModel& view_model, std::span<const PairComparison> pairs) {
  std::vector<TableColumn> columns{{"pair.models"_t, Align::Left, true}, {"pair.difference"_t}, {"t"}, {"p"}};
  if ((view_model.get_metric() == Metric::Accuracy || view_model.get_metric() == Metric::Error) &&
      view_model.get_data().test.has_targets())
    columns.push_back({"pair.mcnemar"_t});
  std::vector<std::vector<TableCell>> rows;
  for (const auto& [first, second, test, mcnemar_p] : pairs) {
    rows.push_back({{format_model_letter(first) + " − " + format_model_letter(second)},
                    make_metric_cell(view_model.get_metric(), test.mean_difference),
                    TableCell::from_metric(test.t),
                    TableCell::from_number(test.p, format_p_value(test.p)),
                    TableCell::from_number(mcnemar_p, format_p_value(mcnemar_p))});
  }
  return TableModel::from_rows(std::move(columns), std::move(rows));
}

}  // namespace coppice
