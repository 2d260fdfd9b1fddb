#include "evaluation/metrics.h"

#include "support/indices.h"
#include "support/minimize_size.h"

namespace coppice {

COPPICE_MINIMIZE_SIZE std::span<const MetricInfo> get_metric_infos() {
  using enum Metric;
  constexpr Task kClasses = Task::Classification;
  static const std::array<MetricInfo, kMetricCount> infos{{
      {Accuracy, "accuracy", "score.accuracy"_t, kClasses, false, true},
      {Error, "error", "metric.error"_t, kClasses, true, true},
      {BalancedAccuracy, "balanced_accuracy", "metric.balanced_accuracy"_t, kClasses, false, true},
      {Precision, "precision", "metric.precision"_t, kClasses, false, true},
      {Recall, "recall", "metric.recall"_t, kClasses, false, true},
      {F1, "f1", "F1", kClasses},
      {MacroF1, "macro_f1", "metric.macro_f1"_t, kClasses},
      {Kappa, "kappa", "metric.kappa"_t, kClasses},
      {Mcc, "mcc", "metric.mcc"_t, kClasses},
      {LogLoss, "log_loss", "metric.log_loss"_t, kClasses, true},
      {Auc, "auc", "AUC", kClasses},
      {AveragePrecision, "average_precision", "metric.average_precision"_t, kClasses},
      {Mse, "mse", "MSE", Task::Regression, true},
      {Rmse, "rmse", "RMSE", Task::Regression, true},
      {Mae, "mae", "MAE", Task::Regression, true},
      {R2, "r2", "R²", Task::Regression},
  }};
  return infos;
}

const MetricInfo& get_info(Metric metric) { return get_metric_infos()[static_cast<std::size_t>(metric)]; }

std::vector<std::string_view> list_metric_names() {
  std::vector<std::string_view> names;
  for (const MetricInfo& metric : get_metric_infos()) names.push_back(metric.name);
  return names;
}

LocalizedText format_metric_name(Metric metric, const Schema& schema) {
  const LocalizedText& label = get_info(metric).label;
  if (schema.classes.size() > 2 && (metric == Metric::Auc || metric == Metric::AveragePrecision))
    return "metric.class_mean"_t(label);
  return is_class_metric(metric) ? "metric.of_class"_t(label, schema.classes[schema.positive_class]) : label;
}

std::string MetricInfo::format_value(double value) const {
  if (!std::isfinite(value)) return "–";
  if (is_percentage) return format_percent(value);
  return task == Task::Regression && is_lower_better ? format_significant(value) : format_fixed(value, 3);
}

Metrics::Metrics(const Schema& schema, std::span<const double> outputs, std::span<const double> predictions,
                 std::span<const double> targets)
    : Metrics() {
  if (targets.empty() || is_missing(targets[0])) return;
  if (schema.is_regression()) {
    set_regression_metrics(predictions, targets);
    return;
  }
  const std::size_t class_count = schema.classes.size();
  set_label_metrics({class_count, predictions, targets}, schema.positive_class);
  set_log_loss(outputs, targets);
  std::vector<RankingCurve> curves;
  for (const std::uint32_t k : list_ranked_classes(schema))
    curves.emplace_back(select_class_outputs(outputs, class_count, k), targets, k);
  set_ranking_metrics(curves);
}

void Metrics::set_regression_metrics(std::span<const double> predictions, std::span<const double> targets) {
  Moments target_moments;
  double absolute_error_sum = 0;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    target_moments.add(targets[row], 1);
    absolute_error_sum += std::abs(predictions[row] - targets[row]);
  }
  const double mse = score_predictions(Task::Regression, predictions, targets).get_error();
  (*this)[Metric::Mse] = mse;
  (*this)[Metric::Rmse] = std::sqrt(mse);
  (*this)[Metric::Mae] = absolute_error_sum / targets.size();
  (*this)[Metric::R2] = 1 - divide_or_missing(mse, target_moments.get_variance());
}

void Metrics::set_label_metrics(const ConfusionMatrix& confusion, std::size_t positive_class) {
  const double correct_count = confusion.count_correct_rows();
  (*this)[Metric::Accuracy] = divide_or_missing(correct_count, confusion.get_row_count());
  (*this)[Metric::Error] =
      divide_or_missing(confusion.get_row_count() - correct_count, confusion.get_row_count());
  (*this)[Metric::BalancedAccuracy] = confusion.compute_balanced_accuracy();
  (*this)[Metric::Precision] = confusion.compute_precision(positive_class);
  (*this)[Metric::Recall] = confusion.compute_recall(positive_class);
  (*this)[Metric::F1] = confusion.compute_f1(positive_class);
  (*this)[Metric::MacroF1] = confusion.compute_macro_f1();
  (*this)[Metric::Kappa] = confusion.compute_kappa();
  (*this)[Metric::Mcc] = confusion.compute_mcc();
}

void Metrics::set_log_loss(std::span<const double> outputs, std::span<const double> targets) {
  const std::size_t class_count = outputs.size() / targets.size();
  double total = 0;
  for (std::size_t row = 0; row < targets.size(); ++row)
    total += compute_log_loss(
        targets[row] >= 0 ? outputs[row * class_count + static_cast<std::size_t>(targets[row])] : 0);
  (*this)[Metric::LogLoss] = total / targets.size();
}

void Metrics::set_ranking_metrics(std::span<const RankingCurve> curves) {
  std::vector<double> aucs;
  std::vector<double> average_precisions;
  for (const RankingCurve& curve : curves) {
    aucs.push_back(curve.compute_auc());
    average_precisions.push_back(curve.compute_average_precision());
  }
  (*this)[Metric::Auc] = compute_mean_std_dev(aucs).mean;
  (*this)[Metric::AveragePrecision] = compute_mean_std_dev(average_precisions).mean;
}

std::vector<std::uint32_t> list_ranked_classes(const Schema& schema) {
  return schema.classes.size() == 2 ? std::vector{schema.positive_class}
                                    : make_index_range(schema.classes.size());
}

Metrics compute_metrics(const Model& model, const Schema& schema, const DataMatrix& rows) {
  if (!rows.has_targets()) return {};
  const std::vector<double> outputs = model.predict_outputs(rows);
  return {schema, outputs, outputs_to_predictions(model, schema, outputs), rows.targets};
}

std::vector<double> compute_baseline_output(const Schema& schema, const DataMatrix& train) {
  if (schema.is_regression()) return {compute_mean_std_dev(train.targets).mean};
  std::vector<double> frequencies(schema.classes.size());
  for (const double target : train.targets) ++frequencies[static_cast<std::size_t>(target)];
  normalize(frequencies);
  return frequencies;
}

double compute_baseline_error(const Schema& schema, const DataMatrix& train, const DataMatrix& rows) {
  const std::vector<double> output = compute_baseline_output(schema, train);
  const double prediction = schema.is_regression() ? output[0] : argmax(output);
  Score score;
  for (const double target : rows.targets) score.add(schema.task, prediction, target);
  return score.get_error();
}

}  // namespace coppice
