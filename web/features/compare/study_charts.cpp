// The grid search and the learning curves.
#include "features/compare/compare_charts.h"

namespace coppice {
namespace {

LocalizedText format_axis_title(const CompareViewModel& view_model, const ParamGridAxis& axis) {
  return format_axis_label(axis, view_model.get_grid().models[0].type);
}

double get_grid_score(const CompareViewModel& view_model, const ParamGrid::Point& point,
                      ScoreKind score_kind) {
  return ModelScores(view_model.find_grid_run(point), point.model_index)
      .get_score(score_kind, view_model.get_metric());
}

// Empty unless the model of `point` failed to fit.
LocalizedText find_grid_error(const CompareViewModel& view_model, const ParamGrid::Point& point) {
  const ComparisonRun* run = view_model.find_grid_run(point);
  return run != nullptr && run->get_model_errors().contains(point.model_index)
             ? run->get_model_errors().at(point.model_index)
             : LocalizedText();
}

LineChart make_metric_chart(const CompareViewModel& view_model, const LocalizedText& x_title, double x_max) {
  const MetricInfo& metric = get_info(view_model.get_metric());
  return {.x = {0, x_max, x_title, Axis::TickFormat::Integers},
          .y_title = format_metric_name(metric.id, view_model.get_data().schema),
          .y_tick_format = metric.is_percentage ? Axis::TickFormat::Percent : Axis::TickFormat::Numbers,
          .includes_zero = metric.is_lower_better};
}

struct LearningCurve {
  std::vector<double> sizes, train_scores, held_out_scores;

  LearningCurve(const ComparisonRun& run, Metric metric) {
    for (std::size_t first = 0; first + kLearningCurveRepeats <= run.get_completed_count();
         first += kLearningCurveRepeats) {
      const auto compute_mean = [&](Metrics EvaluationResult::* part) {
        std::vector<double> scores;
        for (const EvaluationResult& result :
             std::span(run.get_results()).subspan(first, kLearningCurveRepeats))
          scores.push_back((result.*part)[metric]);
        return compute_mean_std_dev(scores).mean;
      };
      sizes.push_back(run.get_plan().tasks[first].count);
      train_scores.push_back(compute_mean(&EvaluationResult::train));
      held_out_scores.push_back(compute_mean(&EvaluationResult::held_out));
    }
  }
};

}  // namespace

TableModel make_grid_search_table(const CompareViewModel& view_model) {
  const MetricInfo& metric = get_info(view_model.get_metric());
  const std::vector<ParamGridAxis>& axes = view_model.get_grid_axes();
  const std::vector<ScoreKind> score_kinds = get_score_kinds(view_model.get_data());
  std::vector<TableColumn> columns;
  columns.reserve(axes.size() + score_kinds.size());
  for (const ParamGridAxis& axis : axes)
    columns.push_back({format_axis_title(view_model, axis), Align::Left});
  for (const ScoreKind score_kind : score_kinds)
    columns.push_back({"text.pair"_t(format_score_kind(score_kind), metric.label)});
  std::vector<std::vector<TableCell>> table_rows;
  for (const ParamGrid::Point& point : view_model.get_grid().points) {
    std::vector<TableCell>& table_row = table_rows.emplace_back();
    for (const SettingValue& value : point.values) {
      const auto* number = std::get_if<double>(&value);
      table_row.push_back({format_setting_value(axes[table_row.size()].get_info(), value),
                           number != nullptr ? *number : kMissing});
    }
    for (const ScoreKind score_kind : score_kinds)
      table_row.push_back(make_metric_cell(metric.id, get_grid_score(view_model, point, score_kind)));
    const LocalizedText error = find_grid_error(view_model, point);
    for (TableCell& cell : table_row) {
      if (!error.empty()) cell.color = kErrorColor;
      cell.tooltip = error;
    }
  }
  for (std::size_t column = axes.size() + 1; column < columns.size(); ++column)
    highlight_best(table_rows, column, metric.is_lower_better);
  return TableModel::from_rows(std::move(columns), std::move(table_rows));
}

LocalizedText explain_grid_search_failures(const CompareViewModel& view_model) {
  std::vector<LocalizedText> errors;
  for (const ParamGrid::Point& point : view_model.get_grid().points) {
    if (LocalizedText error = find_grid_error(view_model, point); !error.empty())
      errors.push_back(std::move(error));
  }
  return errors.empty() ? LocalizedText() : "compare.failed_models"_t(errors.size(), errors.front());
}

LineChart make_grid_search_chart(const CompareViewModel& view_model, ScoreKind score_kind) {
  const std::vector<ParamGridAxis>& axes = view_model.get_grid_axes();
  const std::size_t x_count = axes[0].values.size();
  LineChart chart = make_metric_chart(view_model, format_axis_title(view_model, axes[0]), 1);
  for (const SettingValue& value : axes[0].values)
    chart.x_labels.push_back(format_setting_value(axes[0].get_info(), value));
  const auto add_series = [&](LocalizedText name, std::size_t first, ScoreKind series_kind, Color color,
                              float dash) {
    Series& series = chart.series.emplace_back(std::move(name), std::vector<double>(x_count), color, dash);
    for (std::size_t index = 0; index < x_count; ++index)
      series.ys[index] = get_grid_score(view_model, view_model.get_grid().points[first + index], series_kind);
  };
  if (axes.size() == 1) {
    for (const ScoreKind kind : get_score_kinds(view_model.get_data())) {
      add_series(
          format_score_kind(kind), 0, kind,
          std::array{kMutedColor, get_class_color(1), kTextColor, kAccentColor}[std::to_underlying(kind)],
          kind == ScoreKind::Train ? 3 : 0);
      chart.series.back().id =
          std::array{"train", "validation", "test", "cross_validated"}[std::to_underlying(kind)];
    }
    return chart;
  }
  for (std::size_t series_index = 0; series_index < axes[1].values.size(); ++series_index)
    add_series(format_setting_value(axes[1].get_info(), axes[1].values[series_index]), series_index * x_count,
               score_kind, get_class_color(series_index), 0);
  return chart;
}

TableModel make_learning_curve_table(const CompareViewModel& view_model) {
  const Metric metric = view_model.get_metric();
  std::vector<std::vector<TableCell>> table_rows;
  for (std::size_t index = 0; index < view_model.get_evaluations().size(); ++index) {
    const LearningCurve points(view_model.get_evaluations()[index]->run, metric);
    for (std::size_t point_index = 0; point_index < points.sizes.size(); ++point_index) {
      table_rows.push_back({{format_evaluation_name(view_model, index)},
                            TableCell::from_count(points.sizes[point_index]),
                            make_metric_cell(metric, points.train_scores[point_index]),
                            make_metric_cell(metric, points.held_out_scores[point_index])});
    }
  }
  return TableModel::from_rows(
      {{"model.heading"_t, Align::Left, true}, {"report.rows"_t}, {"part.train"_t}, {"compare.held_out"_t}},
      std::move(table_rows));
}

LineChart make_learning_curve_chart(const CompareViewModel& view_model) {
  LineChart chart = make_metric_chart(view_model, "compare.rows_learned"_t,
                                      view_model.get_evaluations()[0]->key.sizes.back());
  for (std::size_t index = 0; index < view_model.get_evaluations().size(); ++index) {
    const LearningCurve points(view_model.get_evaluations()[index]->run, view_model.get_metric());
    const LocalizedText name = format_evaluation_name(view_model, index);
    chart.series.push_back({{},
                            points.train_scores,
                            get_class_color(index),
                            3,
                            points.sizes,
                            1.25F,
                            "text.pair"_t(name, "part.train"_t),
                            format_model_letter(index)});
    chart.series.push_back({name,
                            points.held_out_scores,
                            get_class_color(index),
                            0,
                            points.sizes,
                            2,
                            {},
                            format_model_letter(index)});
  }
  return chart;
}

}  // namespace coppice
