#include "experiment/cross_validation.h"

namespace coppice {

std::vector<ScoreKind> get_score_kinds(const Dataset& data) {
  std::vector score_kinds{ScoreKind::Train};
  if (data.validation.has_targets()) score_kinds.push_back(ScoreKind::Validation);
  if (data.test.has_targets()) score_kinds.push_back(ScoreKind::Test);
  score_kinds.push_back(ScoreKind::CrossValidated);
  return score_kinds;
}

LocalizedText format_score_kind(ScoreKind score_kind) {
  return std::array{"part.train"_t, "part.validation"_t, "part.test"_t,
                    "compare.cross_validated"_t}[std::to_underlying(score_kind)];
}

FoldPlan FoldPlan::limit_to(std::size_t row_count) const {
  if (row_count < 2) return {};
  return fold_count >= row_count ? FoldPlan{static_cast<std::uint32_t>(row_count), 1} : *this;
}

std::vector<EvaluationTask> make_cross_validation_tasks(std::size_t model_count, FoldPlan folds,
                                                        std::size_t row_count, bool keeps_outputs) {
  using enum EvaluationTask::Kind;
  const auto [fold_count, repeat_count] = folds.limit_to(row_count);
  std::vector<EvaluationTask> tasks;
  tasks.reserve(model_count * (1 + fold_count * repeat_count));
  for (std::uint32_t model = 0; model < model_count; ++model)
    tasks.push_back({.kind = Full, .model_index = model, .keeps_outputs = keeps_outputs});
  for (std::uint32_t model = 0; model < model_count; ++model) {
    for (std::uint32_t index = 0; index < fold_count * repeat_count; ++index)
      tasks.push_back({Fold, model, index % fold_count, fold_count, index / fold_count,
                       fold_count == row_count || (keeps_outputs && index < fold_count)});
  }
  return tasks;
}

ModelScores::ModelScores(const ComparisonRun* run, std::size_t model_index) {
  static const EvaluationResult pending_fit{.fit_time_ms = kMissing};
  full_fit_ = &pending_fit;
  if (run == nullptr || model_index >= run->get_completed_count()) return;
  schema_ = &run->get_schema();
  full_fit_ = &run->get_results()[model_index];
  const std::size_t model_count = run->get_plan().models.size();
  const std::size_t fold_count = run->get_task_count() / model_count - 1;
  if (model_count + (model_index + 1) * fold_count > run->get_completed_count()) return;
  folds_ = std::span(run->get_results()).subspan(model_count + model_index * fold_count, fold_count);
  folds_per_repeat_ = run->get_plan().tasks.back().count;
}

bool ModelScores::is_pooled(Metric metric) const {
  using enum Metric;
  return !folds_.empty() && !std::ranges::contains(std::array{Accuracy, Error, LogLoss, Mse, Mae}, metric) &&
         folds_.front().targets.size() == 1 && folds_.back().targets.size() == 1;
}

EvaluationResult ModelScores::pool_first_repeat() const {
  EvaluationResult pooled;
  for (const EvaluationResult& fold : folds_.first(folds_per_repeat_)) {
    pooled.outputs.append_range(fold.outputs);
    pooled.predictions.append_range(fold.predictions);
    pooled.targets.append_range(fold.targets);
  }
  return pooled;
}

std::vector<double> ModelScores::get_fold_scores(Metric metric) const {
  std::vector<double> scores;
  for (const EvaluationResult& fold : folds_)
    scores.push_back(is_pooled(metric) ? kMissing : fold.held_out[metric]);
  return scores;
}

double ModelScores::get_score(ScoreKind score_kind, Metric metric) const {
  if (score_kind == ScoreKind::CrossValidated && is_pooled(metric)) {
    const EvaluationResult pooled = pool_first_repeat();
    return Metrics(*schema_, pooled.outputs, pooled.predictions, pooled.targets)[metric];
  }
  if (score_kind == ScoreKind::CrossValidated) return compute_mean_std_dev(get_fold_scores(metric)).mean;
  return (score_kind == ScoreKind::Train  ? full_fit_->train
          : score_kind == ScoreKind::Test ? full_fit_->held_out
                                          : full_fit_->validation)[metric];
}

PairedTTest ModelScores::run_t_test(const ModelScores& other, Metric metric) const {
  return run_corrected_t_test(get_fold_scores(metric), other.get_fold_scores(metric),
                              1 / (folds_per_repeat_ - 1.0));
}

double ModelScores::run_mcnemar_test(const ModelScores& other) const {
  if (schema_ == nullptr || schema_->is_regression()) return kMissing;
  return compute_mcnemar_p_value(full_fit_->predictions, other.full_fit_->predictions, full_fit_->targets);
}

RankingCurve ModelScores::make_ranking_curve() const {
  if (schema_ == nullptr) return {};
  const EvaluationResult scored = full_fit_->targets.empty() ? pool_first_repeat() : *full_fit_;
  return {select_class_outputs(scored.outputs, schema_->classes.size(), schema_->positive_class),
          scored.targets, schema_->positive_class};
}

LocalizedText describe_t_test(const PairedTTest& test, Metric metric, const LocalizedText& first_name,
                              const LocalizedText& second_name) {
  constexpr double kSignificanceLevel = 0.05;
  const MetricInfo& info = get_info(metric);
  if (is_missing(test.p)) return "pair.untested"_t(first_name, second_name);
  if (test.mean_difference == 0) return "pair.equal"_t(first_name, second_name);
  const bool is_first_better = (test.mean_difference < 0) == info.is_lower_better;
  const double magnitude = std::abs(test.mean_difference);
  return (test.p < kSignificanceLevel ? "pair.significant"_t : "pair.chance"_t)(
      is_first_better ? first_name : second_name, is_first_better ? second_name : first_name,
      info.is_percentage ? "pair.points"_t(format_significant(100 * magnitude, 2))
                         : format_significant(magnitude, 2));
}

std::string format_p_value(double p) {
  return is_missing(p) ? "–" : p < 0.001 ? "< 0.001" : format_fixed(p, 3);
}

}  // namespace coppice
