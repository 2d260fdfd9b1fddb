// Plans the fits that score a list of models, and reads their results. The Compare screen and `coppice
// compare` both use it.
#pragma once

#include "evaluation/significance.h"
#include "experiment/comparison_run.h"

namespace coppice {

enum class ScoreKind : std::uint8_t { Train, Validation, Test, CrossValidated };
std::vector<ScoreKind> get_score_kinds(const Dataset& data);
LocalizedText format_score_kind(ScoreKind score_kind);

struct FoldPlan {
  std::uint32_t fold_count = 0;
  std::uint32_t repeat_count = 0;

  bool operator==(const FoldPlan&) const = default;
  // There are at most `row_count` folds. That is leave-one-out, whose repeats would be identical.
  [[nodiscard]] FoldPlan limit_to(std::size_t row_count) const;
};

// One fit of each model on all training rows, and then each model's folds.
std::vector<EvaluationTask> make_cross_validation_tasks(std::size_t model_count, FoldPlan folds,
                                                        std::size_t row_count, bool keeps_outputs);

// The model that ignores the features: a tree without a split.
inline ModelSpec make_baseline_spec() { return {.overrides = {{Setting::MaxDepth, 0.0}}}; }

// One model's part of a run of those tasks. A score that is undefined or not yet computed is kMissing.
class ModelScores {
 public:
  // `run` may be null.
  ModelScores(const ComparisonRun* run, std::size_t model_index);

  [[nodiscard]] const EvaluationResult& get_full_fit() const { return *full_fit_; }
  // Whether `metric` has no meaning on these folds, which have one row each. It is then computed once, from
  // all their predictions.
  [[nodiscard]] bool is_pooled(Metric metric) const;
  // Empty until every fold has finished.
  [[nodiscard]] std::vector<double> get_fold_scores(Metric metric) const;
  // CrossValidated is the mean over the folds on which `metric` is defined.
  [[nodiscard]] double get_score(ScoreKind score_kind, Metric metric) const;

  // These need `keeps_outputs`, except for the t-test. The differences are this model's scores minus
  // `other`'s.
  [[nodiscard]] PairedTTest run_t_test(const ModelScores& other, Metric metric) const;
  [[nodiscard]] double run_mcnemar_test(const ModelScores& other) const;
  // On the test rows or, without any, on the out-of-fold probabilities of the first repeat.
  [[nodiscard]] RankingCurve make_ranking_curve() const;

 private:
  [[nodiscard]] EvaluationResult pool_first_repeat() const;

  const Schema* schema_ = nullptr;
  const EvaluationResult* full_fit_;
  std::span<const EvaluationResult> folds_;
  std::size_t folds_per_repeat_ = 0;
};

// Says in one sentence which model is better, and whether that could be chance.
LocalizedText describe_t_test(const PairedTTest& test, Metric metric, const LocalizedText& first_name,
                              const LocalizedText& second_name);
std::string format_p_value(double p);

}  // namespace coppice
