#include "export/comparison_report.h"

#include "experiment/model_format.h"
#include "export/evaluation_json.h"
#include "export/text_output.h"

namespace coppice {
namespace {

Metric get_study_metric(const ComparisonStudy& study) {
  return study.get_config().get_metric(study.get_data().schema.task);
}

void write_model_scores(JsonWriter& json, const ComparisonStudy& study, const ModelScores& scores) {
  const Dataset& data = study.get_data();
  const Metric metric = get_study_metric(study);
  const EvaluationResult& fit = scores.get_full_fit();
  for (const auto& [name, rows, metrics] : {std::tuple("train", &data.train, &fit.train),
                                            {"validation", &data.validation, &fit.validation},
                                            {"test", &data.test, &fit.held_out}}) {
    if (!rows->has_targets()) continue;
    const Metric headline = get_headline_metric(data.schema.task);
    json.write_key(name).begin_object();
    json.write_key(get_info(headline).name).write_value((*metrics)[headline]);
    json.write_key("score").write_value((*metrics)[metric]);
    json.write_key("metrics").begin_object();
    write_metric_fields(json, data.schema.task, *metrics);
    json.end_object();
    json.end_object();
  }
  const std::vector<double> fold_scores = scores.get_fold_scores(metric);
  json.write_key("cv").begin_object();
  json.write_key("scores").write_array(fold_scores);
  json.write_key("mean").write_value(scores.get_score(ScoreKind::CrossValidated, metric));
  json.write_key("std").write_value(compute_mean_std_dev(fold_scores).std_dev);
  json.end_object();
}

void write_pairs(JsonWriter& json, const ComparisonStudy& study) {
  const std::size_t model_count = study.get_config().pinned_models.size();
  json.write_key("pairs").begin_array();
  for (std::size_t first = 0; first < model_count; ++first) {
    for (std::size_t second = first + 1; second < model_count; ++second) {
      const ModelScores scores = study.get_model_scores(first);
      const PairedTTest test = scores.run_t_test(study.get_model_scores(second), get_study_metric(study));
      json.begin_object();
      json.write_key("models").write_array(std::array{first, second});
      json.write_key("difference").write_value(test.mean_difference);
      json.write_key("t").write_value(test.t);
      json.write_key("p").write_value(test.p);
      if (!study.get_data().schema.is_regression())
        json.write_key("mcnemar_p").write_value(scores.run_mcnemar_test(study.get_model_scores(second)));
      json.end_object();
    }
  }
  json.end_array();
}

// Appends the scores to the last row of `grid`, and their titles to its header if that row is the first.
void append_score_cells(TextGrid& grid, const ComparisonStudy& study, const ModelScores& scores) {
  const MetricInfo& metric = get_info(get_study_metric(study));
  for (const ScoreKind score_kind : get_score_kinds(study.get_data())) {
    if (grid.size() == 2) grid[0].push_back(format_score_kind(score_kind).to_english());
    grid.back().push_back(metric.format_value(scores.get_score(score_kind, metric.id)));
  }
  if (grid.size() == 2) grid[0].push_back("compare.spread"_t.to_english());
  grid.back().push_back(metric.format_value(compute_mean_std_dev(scores.get_fold_scores(metric.id)).std_dev));
}

void print_pairs(const Sink& sink, const ComparisonStudy& study) {
  const std::size_t model_count = study.get_config().pinned_models.size();
  for (std::size_t first = 0; first < model_count; ++first) {
    for (std::size_t second = first + 1; second < model_count; ++second) {
      const ModelScores scores = study.get_model_scores(first);
      const PairedTTest test = scores.run_t_test(study.get_model_scores(second), get_study_metric(study));
      sink("\n");
      print_line(sink, describe_t_test(test, get_study_metric(study), format_model_letter(first),
                                       format_model_letter(second)));
      print_line(
          sink, "pair.statistics"_t(format_metric(test.t), format_p_value(test.p),
                                    format_p_value(scores.run_mcnemar_test(study.get_model_scores(second)))));
    }
  }
}

}  // namespace

void write_comparison_json(const ComparisonStudy& study, const Sink& sink) {
  const Dataset& data = study.get_data();
  const std::vector<ModelSpec>& models = study.get_config().pinned_models;
  const FoldPlan folds = study.get_folds().limit_to(data.train.size());
  JsonWriter json(sink);
  json.begin_object();
  write_schema_fields(json, data.schema);
  json.write_key("notices").begin_array();
  for (const LocalizedText& notice : data.notices) json.write_value(notice.to_english());
  json.end_array();
  json.write_key("metric").write_value(get_info(get_study_metric(study)).name);
  json.write_key("folds").write_value(folds.fold_count);
  json.write_key("repeats").write_value(folds.repeat_count);
  json.write_key("models").begin_array();
  for (std::size_t index = 0; index < models.size(); ++index) {
    json.begin_object();
    json.write_key("name").write_value(format_model_name(models[index], data.schema.task).to_english());
    write_model_scores(json, study, study.get_model_scores(index));
    json.end_object();
  }
  json.end_array();
  json.write_key("baseline").begin_object();
  write_model_scores(json, study, study.get_model_scores(models.size()));
  json.end_object();
  write_pairs(json, study);
  json.write_key("sweep").begin_array();
  for (const ParamGrid::Point& point : study.get_grid_points()) {
    json.begin_object();
    json.write_key("values").begin_array();
    for (const SettingValue& value : point.values) write_setting_value(json, value);
    json.end_array();
    write_model_scores(json, study, study.get_grid_scores(point));
    json.end_object();
  }
  json.end_array();
  json.end_object();
}

void write_comparison_text(const ComparisonStudy& study, const Sink& sink) {
  const Dataset& data = study.get_data();
  const ComparisonConfig& config = study.get_config();
  const FoldPlan folds = study.get_folds().limit_to(data.train.size());
  print_line(sink, "compare.heading"_t(format_metric_name(get_study_metric(study), data.schema),
                                       data.schema.target, folds.fold_count, folds.repeat_count));
  for (const LocalizedText& notice : data.notices) print_line(sink, "report.notice"_t(notice));
  TextGrid grid{{""}};
  for (std::size_t index = 0; index <= config.pinned_models.size(); ++index) {
    grid.push_back({(index < config.pinned_models.size()
                         ? format_pinned_name(index, config.pinned_models[index], data.schema.task)
                         : format_baseline_name(data.schema))
                        .to_english()});
    append_score_cells(grid, study, study.get_model_scores(index));
  }
  print_grid(sink, grid, true);
  print_pairs(sink, study);

  grid = {{}};
  for (const ParamGridAxis& axis : config.grid_axes) grid[0].emplace_back(axis.get_info().name);
  for (const ParamGrid::Point& point : study.get_grid_points()) {
    grid.emplace_back();
    for (std::size_t axis = 0; axis < point.values.size(); ++axis)
      grid.back().push_back(
          format_setting_value(config.grid_axes[axis].get_info(), point.values[axis]).to_english());
    append_score_cells(grid, study, study.get_grid_scores(point));
  }
  if (grid.size() > 1) print_grid(sink, grid, true);
}

}  // namespace coppice
