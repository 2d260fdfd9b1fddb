// Every metric of a model on one set of rows. docs/evaluation.md defines them.
#pragma once

#include <array>

#include "evaluation/confusion_matrix.h"
#include "evaluation/ranking_curve.h"
#include "evaluation/scores.h"

namespace coppice {

// Precision, Recall and F1 are those of Schema::positive_class.
enum class Metric : std::uint8_t {
  Accuracy,
  Error,
  BalancedAccuracy,
  Precision,
  Recall,
  F1,
  MacroF1,
  Kappa,
  Mcc,
  LogLoss,
  Auc,
  AveragePrecision,
  Mse,
  Rmse,
  Mae,
  R2
};
inline constexpr std::size_t kMetricCount = static_cast<std::size_t>(Metric::R2) + 1;

inline bool is_class_metric(Metric metric) {
  return metric == Metric::Precision || metric == Metric::Recall || metric == Metric::F1;
}

struct MetricInfo {
  Metric id;
  std::string_view name;
  LocalizedText label;
  Task task;
  bool is_lower_better = false;
  bool is_percentage = false;

  [[nodiscard]] std::string format_value(double value) const;
};

std::span<const MetricInfo> get_metric_infos();
const MetricInfo& get_info(Metric metric);
std::vector<std::string_view> list_metric_names();
// Names the positive class if `metric` is about it.
LocalizedText format_metric_name(Metric metric, const Schema& schema);
inline Metric get_error_metric(Task task) { return task == Task::Regression ? Metric::Mse : Metric::Error; }
// Accuracy or the mean squared error.
inline Metric get_headline_metric(Task task) {
  return task == Task::Regression ? Metric::Mse : Metric::Accuracy;
}

// A metric that is undefined, or is for the other task, is kMissing.
class Metrics {
 public:
  Metrics() { values_.fill(kMissing); }
  // `predictions` are from outputs_to_predictions().
  Metrics(const Schema& schema, std::span<const double> outputs, std::span<const double> predictions,
          std::span<const double> targets);

  [[nodiscard]] auto& operator[](this auto&& self, Metric metric) {
    return self.values_[static_cast<std::size_t>(metric)];
  }

  // The constructor's steps, for a caller that spreads them over time or changes only the predictions.
  void set_regression_metrics(std::span<const double> predictions, std::span<const double> targets);
  void set_label_metrics(const ConfusionMatrix& confusion, std::size_t positive_class);
  void set_log_loss(std::span<const double> outputs, std::span<const double> targets);
  // `curves` are those of list_ranked_classes(). Their defined values are averaged.
  void set_ranking_metrics(std::span<const RankingCurve> curves);

 private:
  std::array<double, kMetricCount> values_;
};

// The positive class of two, or else every class.
std::vector<std::uint32_t> list_ranked_classes(const Schema& schema);

Metrics compute_metrics(const Model& model, const Schema& schema, const DataMatrix& rows);

// The output of the baseline, which ignores the features: the class frequencies or the mean of `train`.
std::vector<double> compute_baseline_output(const Schema& schema, const DataMatrix& train);
// Returns the baseline's error rate or mean squared error on `rows`.
double compute_baseline_error(const Schema& schema, const DataMatrix& train, const DataMatrix& rows);

}  // namespace coppice
