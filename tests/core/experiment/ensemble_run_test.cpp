#include "experiment/ensemble_run.h"

#include "support/learning.h"

namespace coppice {
namespace {

void check_bitwise_equal(const EnsembleRun& run, const Ensemble& expected, const PreparedDataPtr& data) {
  CHECK(run.is_finished());
  CHECK(run.get_completed_count() == expected.members.size());
  CHECK(run.get_ensemble().early_stop.reason == expected.early_stop.reason);
  CHECK(run.get_ensemble().predict_outputs(data->test) == expected.predict_outputs(data->test));
  CHECK(run.get_ensemble().compute_feature_importances(data->train.feature_count) ==
        expected.compute_feature_importances(data->train.feature_count));
}

}  // namespace

TEST_CASE("members trained by executors in any order are bitwise equal to those trained locally") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({40, class_count, 0.15});
    for (const std::string settings :
         {R"("bagging", "feature_sample": 0.6, "base": {"type": "c45", "missing": "most_common"})",
          R"("random_forest", "sample": 0.5)", R"("extra_trees", "max_leaves": 5)",
          R"("bagging", "base": {"type": "adaboost", "size": 2})", R"("adaboost", "resample": true)",
          R"("adaboost", "learning_rate": 90)", R"("gradient_boosting", "subsample": 0.7, "start": "zero")",
          R"("xgboost", "max_bins": 5, "base_score": 0.3, "lambda": 2)"}) {
      CAPTURE(settings);
      const std::string model = R"({"size": 6, "type": )" + settings + "}";
      const Ensemble expected = fit_test_ensemble(data, model);

      EnsembleRun incremental_run(make_test_request(data, model));
      while (!incremental_run.run_locally(make_expired_deadline())) {
      }
      check_bitwise_equal(incremental_run, expected, data);

      EnsembleRun distributed_run(make_test_request(data, model));
      distributed_run.run_locally(make_expired_deadline());
      EnsembleExecutor first_executor(distributed_run.serialize());
      EnsembleExecutor second_executor(distributed_run.serialize());
      distributed_run.merge_result(first_executor.run_tasks(4, 2));
      CHECK(distributed_run.get_completed_count() <= 1);
      distributed_run.merge_result(second_executor.run_tasks(3, 1));
      distributed_run.merge_result(first_executor.run_tasks(1, 2));
      check_bitwise_equal(distributed_run, expected, data);
    }
  }
}

TEST_CASE("every model type is bitwise equal after a round trip through a job executor") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({12, class_count, 0.15});
    ModelSpec voting_spec{ModelType::Voting};
    for (const ModelDescriptor& type : get_model_descriptors())
      voting_spec.members.push_back(adapt_to_schema(make_small_model_spec(type.type), data->schema));
    for (const char* method : {"bayesian", "dynamic"}) {
      voting_spec.members.push_back(make_small_model_spec(ModelType::Voting));
      if (class_count > 0) voting_spec.members.back().overrides[Setting::Combine] = method;
    }
    const FitRequest request =
        data->make_fit_request(unwrap(resolve_model_params(voting_spec, data->schema)), 1);
    const Ensemble expected = *as_ensemble(*unwrap(fit_model(request)));
    EnsembleRun run(request);
    run.merge_result(deserialize_job(run.serialize())->run_tasks(0, run.get_task_count()));
    check_bitwise_equal(run, expected, data);
    for (std::size_t index = 0; index < run.get_completed_count(); ++index) {
      CAPTURE(index);
      CHECK(run.get_ensemble().members[index].models[0]->predict_outputs(data->test) ==
            expected.members[index].models[0]->predict_outputs(data->test));
    }
  }
}

}  // namespace coppice
