#include "evaluation/evaluation.h"

#include "data/folds.h"
#include "ensemble/sampling.h"
#include "support/deadline.h"
#include "support/indices.h"
#include "tree/tree.h"

namespace coppice {
namespace {

double count_model_leaves(const Model& model) {
  double leaf_count = as_tree(model) != nullptr ? as_tree(model)->get_leaf_count() : 0;
  if (const Ensemble* ensemble = as_ensemble(model)) {
    for (const Member& member : ensemble->members) {
      for (const auto& member_model : member.models) leaf_count += count_model_leaves(*member_model);
    }
  }
  return leaf_count;
}

std::vector<std::uint32_t> select_evaluation_indices(std::size_t row_count) {
  constexpr std::size_t kMaxEvaluationRows = 2000;
  std::vector<std::uint32_t> row_indices;
  for (std::size_t row = 0; row < row_count; row += 1 + (row_count - 1) / kMaxEvaluationRows)
    row_indices.push_back(row);
  return row_indices;
}

RowSample make_task_sample(const EvaluationTask& task, const FitRequest& request, Seed seed) {
  const Seed shared_seed = derive_seed(seed, SeedUse::Evaluation);
  Random random(Random::derive_seed(shared_seed, task.index));
  if (task.kind == EvaluationTask::Kind::Fold)
    return exclude_rows(
        request.sample,
        make_stratified_folds(*request.data, request.sample, task.count,
                              task.repeat == 0
                                  ? shared_seed
                                  : Random::derive_seed(shared_seed, kFoldStream + task.repeat))[task.index]);
  const std::size_t row_count = request.sample.counts.size();
  if (task.kind == EvaluationTask::Kind::Resample) {
    const double fraction = task.count > 0 ? static_cast<double>(task.count) / row_count : 1;
    return make_sample_from_draws(request.sample, sample_rows(request.sample, fraction, true, random));
  }
  if (task.kind == EvaluationTask::Kind::Full) return request.sample;
  const std::vector<std::uint32_t> order = make_subset_order(row_count, task.index, seed);
  return exclude_rows(request.sample, std::span(order).subspan(task.count));
}

}  // namespace

std::vector<std::uint32_t> make_subset_order(std::size_t row_count, std::uint32_t index, Seed seed) {
  std::vector<std::uint32_t> order = make_index_range(row_count);
  Random(Random::derive_seed(derive_seed(seed, SeedUse::Evaluation), index)).shuffle(std::span(order));
  return order;
}

DataMatrix select_evaluation_rows(const DataMatrix& train, const DataMatrix& test) {
  const DataMatrix& rows = test.has_targets() ? test : train;
  return select_rows(rows, select_evaluation_indices(rows.size()));
}

Result<EvaluationResult> fit_and_score(const EvaluationTask& task, FitRequest request, const DataMatrix& test,
                                       const EvaluationGrid& grid, Seed seed) {
  const TrainingSet& data = *request.data;
  const Schema& schema = data.get_schema();
  request.sample = make_task_sample(task, request, seed);
  // Vary the seed per resample: the algorithm's own randomness is part of its variance.
  if (task.kind == EvaluationTask::Kind::Resample)
    request.seed = Random::derive_seed(request.seed, task.index);
  const Stopwatch stopwatch;
  const auto fitted = fit_model(make_fit_task(request));
  COPPICE_TRY(fitted);
  const Model& model = **fitted;
  EvaluationResult result{.fit_time_ms = stopwatch.get_elapsed_ms(), .leaf_count = count_model_leaves(model)};

  if (task.kind == EvaluationTask::Kind::Resample) {
    result.predictions = outputs_to_predictions(
        model, schema, model.predict_outputs(select_evaluation_rows(data.get_rows(), test)));
    const std::vector<std::uint32_t> row_indices = select_evaluation_indices(data.get_rows().size());
    for (std::size_t index = 0; !test.has_targets() && index < row_indices.size(); ++index) {
      if (request.sample.counts[row_indices[index]] > 0) result.predictions[index] = kMissing;
    }
    if (!grid.xs.empty())
      result.grid_predictions = outputs_to_predictions(model, schema, model.predict_outputs(grid.get_view()));
    return result;
  }
  std::array<std::vector<std::uint32_t>, 2> rows_by_usage;
  for (std::uint32_t row = 0; row < data.get_rows().size(); ++row)
    rows_by_usage[request.sample.counts[row] > 0 ? 1 : 0].push_back(row);
  const bool is_fold = task.kind == EvaluationTask::Kind::Fold;
  if (!is_fold) result.train = compute_metrics(model, schema, select_rows(data.get_rows(), rows_by_usage[1]));
  if (task.kind == EvaluationTask::Kind::Full && data.get_validation_rows() != nullptr)
    result.validation = compute_metrics(model, schema, *data.get_validation_rows());

  const bool uses_test = !is_fold && test.has_targets();
  const DataMatrix unused_rows = uses_test ? DataMatrix() : select_rows(data.get_rows(), rows_by_usage[0]);
  const DataMatrix& held_out = uses_test ? test : unused_rows;
  if (held_out.empty()) return result;
  std::vector<double> outputs = model.predict_outputs(held_out);
  std::vector<double> predictions = outputs_to_predictions(model, schema, outputs);
  result.held_out = {schema, outputs, predictions, held_out.targets};
  if (!task.keeps_outputs) return result;
  result.predictions = std::move(predictions);
  result.outputs = std::move(outputs);
  result.targets = held_out.targets;
  return result;
}

BiasVariance decompose_bias_variance(std::span<const EvaluationResult> resamples,
                                     std::span<const double> targets, const Schema& schema) {
  Moments bias, variance;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    Moments prediction_moments;
    std::vector<double> probabilities(schema.classes.size() + 1);  // the last element is for kRejected
    for (const EvaluationResult& resample : resamples) {
      const double prediction = resample.predictions[row];
      if (is_missing(prediction)) continue;
      prediction_moments.add(prediction, 1);
      if (!schema.is_regression())
        ++probabilities[prediction >= 0 ? static_cast<std::size_t>(prediction) : schema.classes.size()];
    }
    if (prediction_moments.weight == 0) continue;
    double row_variance = prediction_moments.get_variance();
    double error =
        row_variance + (prediction_moments.mean - targets[row]) * (prediction_moments.mean - targets[row]);
    if (!schema.is_regression()) {
      normalize(probabilities);
      row_variance = 0.5;
      for (const double probability : probabilities) row_variance -= probability * probability / 2;
      error = 1 - (targets[row] >= 0 ? probabilities[static_cast<std::size_t>(targets[row])] : 0);
    }
    variance.add(row_variance, 1);
    bias.add(error - row_variance, 1);
  }
  return bias.weight > 0 ? BiasVariance{bias.mean, variance.mean} : BiasVariance{};
}

}  // namespace coppice
