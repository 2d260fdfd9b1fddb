#include "evaluation/metrics.h"

#include "evaluation/significance.h"
#include "support/learning.h"

namespace coppice {
namespace {

Metrics compute_binary_metrics(const Doubles& probabilities, const Doubles& targets,
                               std::uint32_t positive_class = 1) {
  Doubles outputs;
  Doubles predictions;
  for (const double probability : probabilities) {
    outputs.insert(outputs.end(), {1 - probability, probability});
    predictions.push_back(probability > 0.5 ? 1 : 0);
  }
  Schema schema{.classes = {"no", "yes"}};
  schema.positive_class = positive_class;
  return {schema, outputs, predictions, targets};
}

}  // namespace

TEST_CASE("the metrics of five rows match a calculation by hand") {
  using enum Metric;
  const Doubles probabilities{0.9, 0.6, 0.6, 0.4, 0.1};
  const Doubles targets{1, 1, 0, 1, 0};
  const Metrics metrics = compute_binary_metrics(probabilities, targets);
  CHECK(are_all_close(Doubles{metrics[Accuracy], metrics[Precision], metrics[Recall],
                              metrics[BalancedAccuracy], metrics[Kappa], metrics[Mcc]},
                      {0.6, 2.0 / 3, 2.0 / 3, 7.0 / 12, 1.0 / 6, 1.0 / 6}));
  CHECK(is_close(metrics[Auc], 4.5 / 6));
  CHECK(is_close(metrics[AveragePrecision], (1 + 2.0 / 3 + 3.0 / 4) / 3));
  CHECK(is_close(metrics[LogLoss], -std::log(0.9 * 0.6 * 0.4 * 0.4 * 0.9) / 5));
  const Metrics reversed = compute_binary_metrics(probabilities, targets, 0);
  CHECK(are_all_close(Doubles{reversed[Precision], reversed[Recall], reversed[Auc]}, {0.5, 0.5, 4.5 / 6}));
}

TEST_CASE("an undefined metric is missing, and precision with no predicted row is 0") {
  using enum Metric;
  const Metrics one_class = compute_binary_metrics({0.2, 0.3}, {0, 0});
  for (const Metric metric : {Auc, AveragePrecision, Recall, Kappa}) CHECK(is_missing(one_class[metric]));
  CHECK(one_class[Precision] == 0);
  const Doubles predictions{0.1, 0.3, 0.1};
  const Metrics constant({.task = Task::Regression}, predictions, predictions, Doubles{0.1, 0.1, 0.1});
  CHECK(is_missing(constant[R2]));
  CHECK(is_close(constant[Mae], 0.2 / 3));
}

TEST_CASE("a cut-off selects the positive class only above it, whatever the rounding") {
  const Cutoff cutoff{1, 0.3};
  CHECK(cutoff.select_class(Doubles{0.7, 0.1 + 0.2}) == 0);
  CHECK(cutoff.select_class(Doubles{0.69, 0.31}) == 1);
  const RankingCurve curve(Doubles{0.1 + 0.2, 0.31, 0.9}, Doubles{1, 0, 1}, 1);
  const RankingCurve::Point& point = curve.find_point(cutoff.get_threshold());
  CHECK((point.true_positives == 1 && point.false_positives == 1));
}

TEST_CASE("the corrected t-test and McNemar's test match their formulas") {
  // The differences 1, 2 and 3 have variance 1. With two degrees of freedom, p = 1 − t ÷ √(2 + t²).
  const PairedTTest test = run_corrected_t_test(Doubles{1, 2, kMissing, 3}, Doubles{0, 0, 5, 0}, 0.5);
  const double t = 2 / std::sqrt(1.0 / 3 + 0.5);
  CHECK(are_all_close(Doubles{test.mean_difference, test.t, test.p}, {2, t, 1 - t / std::sqrt(2 + t * t)}));
  CHECK(is_missing(run_corrected_t_test(Doubles{1}, Doubles{0}, 0.5).p));
  const Doubles targets(7, 1);
  CHECK(is_close(compute_mcnemar_p_value(Doubles{1, 1, 1, 1, 1, 0, 0}, Doubles{0, 0, 0, 0, 0, 1, 0}, targets),
                 14.0 / 64));
  CHECK(compute_mcnemar_p_value(targets, targets, targets) == 1);
}

}  // namespace coppice
