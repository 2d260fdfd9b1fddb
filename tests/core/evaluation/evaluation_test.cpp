#include "evaluation/evaluation.h"

#include "data/folds.h"
#include "experiment/comparison_run.h"
#include "support/indices.h"
#include "support/learning.h"

namespace coppice {
namespace {

EvaluationResult evaluate_test_model(const PreparedDataPtr& data, const std::string& model,
                                     const EvaluationTask& task) {
  return unwrap(fit_and_score(task, make_test_request(data, model), data->test, {}, 1));
}

}  // namespace

TEST_CASE("folds partition the rows and are stratified by class") {
  const PreparedDataPtr data = make_random_data({43, 3});
  const RowSample full_sample = RowSample::from_all_rows(data->training);
  std::vector<std::uint32_t> fold_rows;
  for (const auto& fold : make_stratified_folds(data->training, full_sample, 5, 1)) {
    CHECK((fold.size() == 8 || fold.size() == 9));
    fold_rows.insert(fold_rows.end(), fold.begin(), fold.end());
    for (const double label : {0, 1, 2}) {
      CHECK(std::abs(std::ranges::count(select_rows(data->train, fold).targets, label) -
                     std::ranges::count(data->train.targets, label) / 5.0) < 1);
    }
  }
  std::ranges::sort(fold_rows);
  CHECK(fold_rows == make_index_range(43));
  CHECK(make_stratified_folds(data->training, exclude_rows(full_sample, make_index_range(3)), kNoLimit, 1)
            .size() == 40);
  CHECK(make_stratified_folds(data->training, full_sample, 5, 1) !=
        make_stratified_folds(data->training, full_sample, 5, 2));
}

TEST_CASE("fold and subset tasks are scored on the rows excluded from training") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,0.5\n2,3.5\n3,9.5\n");
  const std::string mean_model = R"({"type": "cart", "max_depth": 0})";
  Doubles errors;
  for (const std::uint32_t fold : {0, 1, 2})
    errors.push_back(evaluate_test_model(data, mean_model, {EvaluationTask::Kind::Fold, 0, fold, 3})
                         .held_out[Metric::Mse]);
  std::ranges::sort(errors);
  CHECK(are_all_close(errors, {1.5 * 1.5, 6 * 6, 7.5 * 7.5}));
  CHECK(is_close(evaluate_test_model(data, mean_model, {}).train[Metric::Mse], (16 + 1 + 25) / 3.0));
  const EvaluationResult subset =
      evaluate_test_model(data, mean_model, {EvaluationTask::Kind::Subset, 0, 0, 2});
  // Each pair of training rows has its own training error, and leaves one row with its own test error.
  CHECK(std::ranges::contains(
      std::array{std::pair(1.5 * 1.5, 7.5 * 7.5), std::pair(4.5 * 4.5, 1.5 * 1.5), std::pair(9.0, 36.0)},
      std::pair(subset.train[Metric::Mse], subset.held_out[Metric::Mse])));
  const MeanStdDev summary = compute_mean_std_dev(Doubles{1, 2, 6});
  CHECK(are_all_close(Doubles{summary.mean, summary.std_dev}, {3, std::sqrt(7)}));
}

TEST_CASE("bias and variance sum to the mean error, and bagging reduces the variance") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({30, class_count});
    Doubles variances;
    for (const char* model : {R"({"type": "cart"})", R"({"type": "bagging", "size": 8})"}) {
      std::vector<EvaluationResult> resamples;
      Moments error;
      for (std::uint32_t index = 0; index < 8; ++index) {
        resamples.push_back(evaluate_test_model(data, model, {EvaluationTask::Kind::Resample, 0, index}));
        error.add(score_predictions(data->schema.task, resamples.back().predictions, data->test.targets)
                      .get_error(),
                  1);
      }
      const auto [bias, variance] = decompose_bias_variance(resamples, data->test.targets, data->schema);
      CHECK(is_close(bias + variance, error.mean));
      variances.push_back(variance);
    }
    CHECK(variances[1] < variances[0]);
  }
  // Predictions 1 and 3 for a target of 5. The row is in-bag for the third resample.
  const std::vector<EvaluationResult> three_resamples{
      {.predictions = {1}}, {.predictions = {3}}, {.predictions = {kMissing}}};
  const BiasVariance decomposition =
      decompose_bias_variance(three_resamples, Doubles{5}, {.task = Task::Regression});
  CHECK(are_all_close(Doubles{decomposition.bias, decomposition.variance}, {9, 1}));
}

TEST_CASE("evaluation tasks run on workers in any order match those run locally") {
  using enum EvaluationTask::Kind;
  const PreparedDataPtr data = make_random_data({30, 0});
  const ComparisonPlan plan{
      .models = {make_test_request(data, R"({"type": "cart"})").params,
                 make_test_request(data, R"({"type": "extra_trees", "size": 2})").params},
      .tasks = {{Full, 1}, {Fold, 0, 1, 3}, {Subset, 1, 2, 10}, {Resample, 1, 4}},
      .grid = {.base_row = Doubles(5), .xs = {0.2, 0.8}, .ys = {0}}};
  ComparisonRun local_run(*data, plan);
  local_run.run_locally(Deadline::make_unlimited());
  ComparisonRun worker_run(*data, plan);
  worker_run.merge_result(deserialize_job(worker_run.serialize())->run_tasks(2, 2));
  CHECK(worker_run.get_completed_count() == 0);
  worker_run.merge_result(deserialize_job(worker_run.serialize())->run_tasks(0, 2));
  const auto list_numbers = [](const ComparisonRun& run) {
    Doubles numbers;
    for (const EvaluationResult& result : run.get_results()) {
      numbers.insert(numbers.end(),
                     {result.train[Metric::Mse], result.held_out[Metric::Mse], result.leaf_count});
      numbers.append_range(result.predictions);
      numbers.append_range(result.grid_predictions);
    }
    return numbers;
  };
  CHECK(worker_run.get_completed_count() == 4);
  CHECK(are_all_close(list_numbers(local_run), list_numbers(worker_run), 0));
}

}  // namespace coppice
