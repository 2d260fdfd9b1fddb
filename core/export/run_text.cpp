#include <algorithm>

#include "ensemble/adaboost.h"
#include "evaluation/out_of_bag.h"
#include "experiment/tree_format.h"
#include "export/evaluation_json.h"
#include "export/run_report.h"
#include "export/text_output.h"
#include "export/tree_export.h"

namespace coppice {
namespace {

void print_scores(const Sink& sink, const Run& run) {
  const Dataset& data = run.get_data();
  const bool is_regression = data.schema.is_regression();
  TextGrid grid{{"", "report.rows"_t.to_english(),
                 (is_regression ? "score.mse"_t : "score.accuracy"_t).to_english(),
                 "metric.baseline"_t.to_english()}};
  const auto format_error = [&](double error) {
    return is_regression ? format_metric(error) : format_percent(1 - error);
  };
  const auto add_row = [&](const LocalizedText& name, std::size_t row_count, const Score& score,
                           const DataMatrix& rows) {
    grid.push_back({name.to_english(), std::to_string(row_count), format_error(score.get_error()),
                    format_error(run.get_data().get_baseline_error(rows))});
  };
  for (const auto& [name, rows] :
       {std::pair("part.train"_t, &data.train), std::pair("part.validation"_t, &data.validation),
        std::pair("part.test"_t, &data.test)}) {
    if (!rows->empty()) add_row(name, rows->size(), score_model(run.get_model(), data.schema, *rows), *rows);
  }
  if (const Bagging* bagging =
          run.get_ensemble_run() != nullptr ? as_bagging(run.get_ensemble_run()->get_trainer()) : nullptr) {
    const Score score = estimate_out_of_bag(*bagging, run.get_ensemble_run()->get_ensemble()).score;
    if (score.row_count > 0) add_row("part.out_of_bag"_t, score.row_count, score, data.train);
  }
  print_grid(sink, grid, true);
}

void print_metrics(const Sink& sink, const Run& run, bool full) {
  const Dataset& data = run.get_data();
  const Schema& schema = data.schema;
  const DataMatrix& rows = data.get_scored_rows();
  const std::string rows_name = (&rows == &data.test    ? "part.test"_t
                                 : &rows == &data.train ? "part.train"_t
                                                        : "part.validation"_t)
                                    .to_english();
  const std::vector<double> outputs = run.get_model().predict_outputs(rows);
  const std::vector<double> predictions = outputs_to_predictions(run.get_model(), schema, outputs);
  const Metrics metrics(schema, outputs, predictions, rows.targets);
  TextGrid grid{{"metric.heading"_t.to_english(), rows_name}};
  for (const MetricInfo& metric : get_metric_infos()) {
    if (metric.task == schema.task && !is_class_metric(metric.id) && metric.id != Metric::Error &&
        metric.id != get_headline_metric(schema.task))
      grid.push_back({metric.label.to_english(), metric.format_value(metrics[metric.id])});
  }
  print_grid(sink, grid, true);
  if (schema.is_regression()) return;
  const ConfusionMatrix confusion(schema.classes.size(), predictions, rows.targets);
  grid = {{rows_name, "report.rows"_t.to_english(), "metric.precision"_t.to_english(),
           "metric.recall"_t.to_english(), "F1"}};
  for (std::size_t k = 0; k < schema.classes.size(); ++k)
    grid.push_back({schema.classes[k], format_significant(confusion.get_support(k)),
                    get_info(Metric::Precision).format_value(confusion.compute_precision(k)),
                    get_info(Metric::Recall).format_value(confusion.compute_recall(k)),
                    get_info(Metric::F1).format_value(confusion.compute_f1(k))});
  print_grid(sink, grid, full);
}

void print_mean_contributions(const Sink& sink, const Run& run, bool full) {
  const Result<ShapExplainer> explainer = explain_rows(run.get_model(), run.get_data());
  if (!explainer) return print_line(sink, "report.notice"_t(explainer.error()));
  const std::vector<Feature>& features = run.get_data().schema.features;
  const std::vector<double>& contributions = explainer->get_contributions();
  TextGrid grid{{"report.feature"_t.to_english(), "shap.mean_magnitude"_t.to_english()}};
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    Moments magnitudes;
    for (std::size_t index = feature; index < contributions.size(); index += features.size())
      magnitudes.add(std::abs(contributions[index]), 1);
    grid.push_back({features[feature].name, format_metric(magnitudes.mean)});
  }
  print_grid(sink, grid, full);
  print_line(sink, "text.pair"_t("shap.expected"_t, format_metric(explainer->get_expected_value())));
}

void print_tree(const Sink& sink, const TreeFitInput& fit_input, const Tree& tree, bool full) {
  sink("\n");
  print_line(sink, "report.tree_size"_t(tree.get_leaf_count(), tree.compute_depth()));
  const std::vector<LocalizedText> lines =
      format_tree_outline(fit_input, tree, full ? SIZE_MAX : kMaxSummaryLines);
  for (const LocalizedText& line : lines) print_line(sink, line);
  const std::size_t total_line_count =
      std::max<std::size_t>(tree.get_leaf_count() + tree.get_split_count() - 1, 1);
  if (lines.size() < total_line_count)
    print_line(sink, "report.more_lines"_t(total_line_count - lines.size()));
  if (has_fractional_counts(fit_input, tree)) print_line(sink, "tree.fractional_counts"_t);
}

void print_pruning_path(const Sink& sink, const PruningResult& pruning, bool full) {
  const bool has_held_out_error = !is_missing(pruning.path.front().held_out_error);
  TextGrid grid{{"", "α", "report.path_leaves"_t.to_english(), "report.path_training"_t.to_english()}};
  if (has_held_out_error) {
    grid[0].push_back(
        (pruning.fold_count > 0 ? "report.path_cv"_t(pruning.fold_count) : "report.path_validation"_t)
            .to_english());
    grid[0].push_back("report.path_standard_error"_t.to_english());
  }
  // List the smallest trees first, so that truncation keeps the likeliest candidates.
  for (std::size_t index = pruning.path.size(); index-- > 0;) {
    const PathPoint& point = pruning.path[index];
    grid.push_back({index == pruning.selected_index ? "→" : "", format_significant(point.alpha),
                    std::to_string(point.leaf_count), format_metric(point.training_error)});
    if (has_held_out_error)
      grid.back().insert(grid.back().end(),
                         {format_metric(point.held_out_error), format_metric(point.standard_error)});
  }
  print_line(sink, "report.alpha"_t(format_significant(pruning.alpha)));
  print_grid(sink, grid, full);
}

void print_pruning(const Sink& sink, const Run& run, const Tree& tree, bool full) {
  const PruningResult& pruning = *run.get_pruning();
  sink("\n");
  print_line(sink, "report.pruned"_t(run.get_unpruned_tree().get_leaf_count(), tree.get_leaf_count()));
  if (!pruning.path.empty()) return print_pruning_path(sink, pruning, full);
  const std::size_t printed_count =
      full ? pruning.steps.size() : std::min(pruning.steps.size(), kMaxSummaryLines);
  for (const PruningStep& step : std::span(pruning.steps).first(printed_count))
    print_line(
        sink, format_pruning_step(std::get<TreeFitInput>(run.get_fit_task()), run.get_unpruned_tree(), step));
  if (printed_count < pruning.steps.size())
    print_line(sink, "report.more_lines"_t(pruning.steps.size() - printed_count));
}

void print_rounds(const Sink& sink, const EnsembleRun& run, bool full) {
  const bool is_adaboost = as_adaboost(run.get_trainer()) != nullptr;
  TextGrid grid{{"report.round"_t.to_english(), "report.train_loss"_t.to_english()}};
  if (is_adaboost) grid[0] = {grid[0][0], "e", "α", "Z"};
  for (const Member& member : run.get_ensemble().members) {
    const std::string round = std::to_string(grid.size());
    grid.push_back(is_adaboost ? std::vector{round, format_metric(member.error), format_metric(member.weight),
                                             format_metric(member.z)}
                               : std::vector{round, format_metric(member.train_loss)});
  }
  if (grid.size() > 1) print_grid(sink, grid, full);
  if (run.get_ensemble().early_stop) print_line(sink, run.get_ensemble().early_stop.format_message());
}

void print_importance(const Sink& sink, const Run& run, bool full) {
  const std::vector<Feature>& features = run.get_data().schema.features;
  const std::vector<double> importances = run.get_model().compute_feature_importances(features.size());
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t feature = 0; feature < importances.size(); ++feature) {
    if (importances[feature] > 0) order.emplace_back(-importances[feature], feature);
  }
  std::ranges::sort(order);
  TextGrid grid{{"report.feature"_t.to_english(), "report.importance"_t.to_english()}};
  for (const auto& [negated_importance, feature] : order)
    grid.push_back({features[feature].name, format_percent(-negated_importance)});
  if (!order.empty()) print_grid(sink, grid, full);
}

void print_test_predictions(const Sink& sink, const Run& run, bool full) {
  const Dataset& data = run.get_data();
  const std::vector<double> outputs = run.get_model().predict_outputs(data.test);
  const std::vector<double> predictions = outputs_to_predictions(run.get_model(), data.schema, outputs);
  const std::vector<std::string>& classes = data.schema.classes;
  TextGrid grid{{"report.test_row"_t.to_english(), "report.prediction"_t.to_english()}};
  for (const std::string& name : classes) grid[0].push_back("column.probability"_t(name).to_english());
  if (!data.test.identifiers.empty()) grid[0].push_back(data.schema.identifier);
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    grid.push_back({std::to_string(data.test.row_numbers[row]),
                    format_prediction(data.schema, predictions[row]).to_english()});
    for (std::size_t k = 0; k < classes.size(); ++k)
      grid.back().push_back(format_fixed(outputs[row * classes.size() + k], 3));
    if (!data.test.identifiers.empty()) grid.back().push_back(data.test.identifiers[row]);
  }
  print_grid(sink, grid, full);
}

}  // namespace

void write_run_text(const Run& run, RunReportOptions options, const Sink& sink) {
  const bool full = options.is_full;
  const Dataset& data = run.get_data();
  print_line(sink, "report.heading"_t(get_model_label(run.get_model_type(), data.schema.task),
                                      data.schema.target, data.schema.features.size(),
                                      format_significant(run.get_fit_milliseconds(), 2)));
  for (const LocalizedText& notice : run.collect_notices()) print_line(sink, "report.notice"_t(notice));
  print_scores(sink, run);
  print_metrics(sink, run, full);
  if (const Tree* tree = as_tree(run.get_model())) {
    print_tree(sink, std::get<TreeFitInput>(run.get_fit_task()), *tree, full);
    if (run.get_pruning() != nullptr) print_pruning(sink, run, *tree, full);
  } else if (run.is_boosting()) {
    print_rounds(sink, *run.get_ensemble_run(), full);
  }
  print_importance(sink, run, full);
  if (options.explains) print_mean_contributions(sink, run, full);
  // An unlabeled test set has no score, so print its predictions even without --full.
  if (!data.test.empty() && (full || is_missing(data.test.targets[0])))
    print_test_predictions(sink, run, full);
}

}  // namespace coppice
