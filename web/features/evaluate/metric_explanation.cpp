#include "features/evaluate/metric_explanation.h"

#include "support/text_lists.h"

namespace coppice {
namespace {

std::string format_count(double count) { return format_significant(count, 15); }

// "a + b + c", with a term for each class where `get_term` is defined, and their count.
std::pair<LocalizedText, std::size_t> format_class_sum(std::size_t class_count,
                                                       const std::function<double(std::size_t)>& get_term) {
  constexpr std::size_t kMaxTerms = 8;
  std::vector<LocalizedText> terms;
  for (std::size_t k = 0; k < class_count; ++k) {
    if (const double term = get_term(k); !is_missing(term)) terms.emplace_back(format_fixed(term, 3));
  }
  const std::size_t count = terms.size();
  if (count > kMaxTerms) {
    terms.resize(kMaxTerms);
    terms.back() = "…";
  }
  return {LocalizedText::join(terms, " + "), count};
}

CalculationStep explain_regression_metric(Metric metric, const DataMatrix& rows, const Metrics& metrics,
                                          const std::string& value) {
  const double squared_error_sum = metrics[Metric::Mse] * rows.size();
  if (metric == Metric::Mse)
    return {{"worked.mse"_t(format_significant(squared_error_sum, 6), rows.size(), value)}, "about.mse"_t};
  if (metric == Metric::Rmse)
    return {{"worked.rmse"_t(format_significant(metrics[Metric::Mse], 6), value)}, "about.rmse"_t};
  if (metric == Metric::Mae)
    return {{"worked.mae"_t(format_significant(metrics[Metric::Mae] * rows.size(), 6), rows.size(), value)},
            "about.mae"_t};
  Moments moments;
  for (const double target : rows.targets) moments.add(target, 1);
  return {{"worked.r2"_t(format_significant(squared_error_sum, 6),
                         format_significant(moments.squared_deviation_sum, 6), value)},
          "about.r2"_t};
}

CalculationStep explain_label_metric(Metric metric, const Schema& schema, const ConfusionMatrix& confusion,
                                     const std::string& value) {
  const std::size_t positive = schema.positive_class;
  const std::string& class_name = schema.classes[positive];
  const std::string tp = format_count(confusion.get_correct_count(positive));
  const std::string fp =
      format_count(confusion.get_predicted_count(positive) - confusion.get_correct_count(positive));
  const std::string fn =
      format_count(confusion.get_support(positive) - confusion.get_correct_count(positive));
  const std::string tn =
      format_count(confusion.get_row_count() + confusion.get_correct_count(positive) -
                   confusion.get_support(positive) - confusion.get_predicted_count(positive));
  const LocalizedText counts = "worked.counts"_t(class_name, tp, fp, fn, tn);
  const std::string accuracy = format_fixed(confusion.count_correct_rows() / confusion.get_row_count(), 4);
  const std::string chance = format_fixed(confusion.compute_chance_agreement(), 4);
  const auto explain_mean = [&](const LocalizedText& format,
                                double (ConfusionMatrix::*compute_ratio)(std::size_t) const) {
    const auto [sum, count] =
        format_class_sum(schema.classes.size(), [&](std::size_t k) { return (confusion.*compute_ratio)(k); });
    return format(sum, count, value);
  };
  switch (metric) {
    case Metric::Precision:
      return {{counts, confusion.get_predicted_count(positive) > 0 ? "worked.precision"_t(tp, fp, value)
                                                                   : "worked.no_precision"_t},
              "about.precision"_t(class_name)};
    case Metric::Recall:
      return {{counts, "worked.recall"_t(tp, fn, value)}, "about.recall"_t(class_name)};
    case Metric::F1:
      return {{counts, "worked.f1"_t(tp, fp, fn, value)}, "about.f1"_t};
    case Metric::BalancedAccuracy:
      return {{explain_mean("worked.balanced_accuracy"_t, &ConfusionMatrix::compute_recall)},
              "about.balanced_accuracy"_t};
    case Metric::MacroF1:
      return {{explain_mean("worked.macro_f1"_t, &ConfusionMatrix::compute_f1)}, "about.macro_f1"_t};
    case Metric::Kappa:
      return {{"worked.chance"_t(chance), "worked.kappa"_t(accuracy, chance, value)}, "about.kappa"_t};
    case Metric::Mcc:
      return {{"worked.chance"_t(chance),
               "worked.mcc"_t(accuracy, chance, format_fixed(confusion.compute_target_gini(), 4),
                              format_fixed(confusion.compute_prediction_gini(), 4), value)},
              "about.mcc"_t};
    default:
      return {{"worked.accuracy"_t(format_count(confusion.count_correct_rows()),
                                   format_count(confusion.get_row_count()), value)},
              "about.accuracy"_t};
  }
}

CalculationStep explain_ranking_metric(Metric metric, const Schema& schema,
                                       std::span<const RankingCurve> curves, const std::string& value) {
  const LocalizedText note = (metric == Metric::Auc ? "about.auc"_t : "about.average_precision"_t);
  if (curves.size() > 1) {
    const auto [sum, count] = format_class_sum(curves.size(), [&](std::size_t k) {
      return metric == Metric::Auc ? curves[k].compute_auc() : curves[k].compute_average_precision();
    });
    return {{"worked.one_against_rest"_t(sum, count, value)}, note};
  }
  const RankingCurve& curve = curves.front();
  if (metric == Metric::Auc)
    return {{"worked.auc"_t(schema.classes[schema.positive_class], format_count(curve.count_ordered_pairs()),
                            format_count(curve.get_positive_count()),
                            format_count(curve.get_negative_count()), value)},
            note};
  constexpr std::size_t kMaxTerms = 3;
  std::vector<LocalizedText> terms;
  double previous_count = 0;
  for (const RankingCurve::Point& point : curve.get_points()) {
    const double new_count = point.true_positives - std::exchange(previous_count, point.true_positives);
    if (new_count == 0) continue;
    terms.emplace_back(terms.size() == kMaxTerms
                           ? "…"
                           : format_count(new_count) + "/" + format_count(curve.get_positive_count()) +
                                 " × " + format_count(point.true_positives) + "/" +
                                 format_count(point.true_positives + point.false_positives));
    if (terms.size() > kMaxTerms) break;
  }
  return {{"worked.average_precision"_t(LocalizedText::join(terms, " + "), value)}, note};
}

}  // namespace

std::vector<Metric> list_displayed_metrics(const Schema& schema) {
  using enum Metric;
  if (schema.is_regression()) return {Mse, Rmse, Mae, R2};
  return {Accuracy,         Precision, Recall, F1,  Auc,    AveragePrecision,
          BalancedAccuracy, MacroF1,   Kappa,  Mcc, LogLoss};
}

LocalizedText explain_undefined_metric(Metric metric, const Schema& schema) {
  if (schema.is_regression()) return "undefined.constant_target"_t;
  return is_class_metric(metric) ? "undefined.no_positive_row"_t(schema.classes[schema.positive_class])
                                 : "undefined.one_class"_t;
}

CalculationStep explain_metric(Metric metric, const Schema& schema, const DataMatrix& rows,
                               const SplitEvaluation& evaluation) {
  const double number = evaluation.metrics[metric];
  const std::string value = get_info(metric).format_value(number);
  CalculationStep step =
      !evaluation.confusion ? explain_regression_metric(metric, rows, evaluation.metrics, value)
      : metric == Metric::LogLoss
          ? CalculationStep{{"worked.log_loss"_t(format_significant(number * rows.size(), 6), rows.size(),
                                                 value)},
                            "about.log_loss"_t}
      : metric == Metric::Auc || metric == Metric::AveragePrecision
          ? explain_ranking_metric(metric, schema, evaluation.curves, value)
          : explain_label_metric(metric, schema, *evaluation.confusion, value);
  if (is_missing(number))
    step.lines = {
        "text.pair"_t(format_metric_name(metric, schema), explain_undefined_metric(metric, schema))};
  return step;
}

}  // namespace coppice
