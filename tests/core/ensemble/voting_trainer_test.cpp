#include "ensemble/learned_combiner.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE("Bayesian voting weights each member by the log odds of its out-of-fold accuracy") {
  const PreparedDataPtr data = load_csv_data("x,y\n0,a\n1,a\n3,a\n7,a\n50,b\n51,b\n");
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "voting", "combine": "bayesian", "folds": "loo",
      "members": [{"type": "cart", "max_depth": 0}, {"type": "cart", "max_depth": 0}, {"type": "knn", "k": 1}]})");
  CHECK(is_close(ensemble.members[0].oof_result.accuracy, (4 + 1) / 8.0));
  CHECK(is_close(ensemble.members[2].oof_result.accuracy, (6 + 1) / 8.0));
  // One vote with odds 7:1 outweighs two with odds 5:3.
  const double opposing_odds = 25.0 / 9;
  CHECK(are_all_close(ensemble.predict_outputs({Doubles{50}, 1}),
                      {opposing_odds / (opposing_odds + 7), 7 / (opposing_odds + 7)}));
  CHECK(is_close(compute_bayesian_weight(1.0 / 3, 3), 0));
}

TEST_CASE("dynamic selection uses the member with the highest local accuracy") {
  const PreparedDataPtr data =
      load_csv_data("x,y\n0,a\n1,a\n3,a\n20,a\n22,b\n25,a\n26,a\n50,b\n51,b\n70,a\n71,a\n");
  const Ensemble ensemble = fit_test_ensemble(data, R"({"type": "voting", "combine": "dynamic", "k": 2,
      "folds": "loo", "members": [{"type": "cart", "max_depth": 0}, {"type": "knn", "k": 1}]})");
  // Near 22 only the majority-class tree is correct, near 50 only 1-NN is, and near 0 they tie.
  CHECK(are_all_close(ensemble.predict_outputs({Doubles{21.5, 50, 0}, 1}),
                      {8.0 / 11, 3.0 / 11, 0, 1, 8.0 / 11, 3.0 / 11}));
}

TEST_CASE("a bagging member's accuracy uses only its out-of-bag rows") {
  const PreparedDataPtr data = make_random_data({});
  const FitRequest request =
      make_test_request(data, R"({"type": "bagging", "size": 3, "combine": "bayesian"})");
  const Ensemble ensemble = *as_ensemble(*unwrap(fit_model(request)));
  for (std::size_t index = 0; index < 3; ++index) {
    const RowSample bag = get_row_sample(make_trainer(request)->make_member_task(index, 0, {}));
    CHECK(std::ranges::equal(bag.counts, ensemble.members[index].oof_result.row_outcomes,
                             [](std::uint32_t draw_count, OutOfFoldResult::RowOutcome outcome) {
                               return (draw_count > 0) ==
                                      (outcome == OutOfFoldResult::RowOutcome::NotEvaluated);
                             }));
  }
}

TEST_CASE("stacking trains on out-of-fold outputs and predicts with members fitted on all rows") {
  const PreparedDataPtr data = load_csv_data("x,y\n0,1.5\n1,2.5\n3,4.5\n7,11.5\n");
  const Ensemble ensemble = fit_test_ensemble(
      data, R"({"type": "stacking", "folds": "loo", "members": [{"type": "knn", "k": 1}]})");
  CHECK(ensemble.members[0].oof_result.outputs == Doubles{2.5, 1.5, 2.5, 4.5});
  // Regressing the targets on these outputs gives means 5 and 2.75, and slope 15.5 / 4.75.
  CHECK(are_all_close(ensemble.predict_outputs({Doubles{7}, 1}), {5 + 15.5 / 4.75 * (11.5 - 2.75)}, 1e-8));
}

TEST_CASE("with passthrough the meta learner also receives the original features") {
  const PreparedDataPtr data = load_csv_data("x,y\n0,0.5\n1,2.5\n3,6.5\n7,14.5\n8,16.5\n");
  const Ensemble ensemble = fit_test_ensemble(
      data, R"({"type": "stacking", "passthrough": true, "members": [{"type": "knn", "k": 1}]})");
  CHECK(are_all_close(ensemble.predict_outputs({Doubles{100}, 1}), {200.5}, 1e-8));
}

TEST_CASE("test labels do not affect predictions under any combine method") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr original = make_random_data({14, class_count, 0.1});
    Dataset relabeled = *original;
    std::ranges::reverse(relabeled.test.targets);
    CHECK(relabeled.test.targets != original->test.targets);
    for (const Choice& method : get_info(Setting::Combine).choices) {
      if (method.task != original->schema.task) continue;
      for (const ModelType type : {ModelType::Voting, ModelType::Bagging}) {
        ModelSpec spec = make_small_model_spec(type);
        spec.overrides[Setting::Combine] = std::string(method.name);
        const auto fit_and_predict = [&](const PreparedDataPtr& data) {
          return unwrap(
                     fit_model(data->make_fit_request(unwrap(resolve_model_params(spec, data->schema)), 1)))
              ->predict_outputs(data->test);
        };
        CHECK(fit_and_predict(original) == fit_and_predict(make_prepared_data(relabeled)));
      }
    }
  }
}

}  // namespace coppice
