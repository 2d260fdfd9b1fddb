#include "evaluation/out_of_bag.h"

#include "evaluation/permutation.h"
#include "evaluation/staged.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE("the out-of-bag estimate predicts each row with only the members that did not sample it") {
  for (const auto& [class_count, method] :
       {std::pair<std::size_t, std::string>(3, "soft"), {3, "unanimous"}, {0, "mean"}, {0, "median"}}) {
    CAPTURE(method);  // NOLINT(modernize-type-traits): misfires on a captured binding
    const PreparedDataPtr data = make_random_data({40, class_count, 0.1});
    const std::string model = R"({"type": "bagging", "size": 4, "combine": ")" + method + "\"}";
    const Bagging bagging(make_test_request(data, model));
    const Ensemble ensemble = fit_test_ensemble(data, model);
    Doubles outputs;
    double oob_count = 0;
    for (std::uint32_t row = 0; row < 40; ++row) {
      Ensemble oob_ensemble(ensemble.combiner);
      for (std::size_t index = 0; index < 4; ++index) {
        if (!std::ranges::contains(bagging.sample_member_rows(index), row))
          oob_ensemble.members.push_back(ensemble.members[index]);
      }
      oob_count += oob_ensemble.members.size();
      std::ranges::copy(oob_ensemble.predict_outputs({data->train.get_row(row), data->train.feature_count}),
                        std::back_inserter(outputs));
    }
    const Score expected = score_predictions(
        data->schema.task, outputs_to_predictions(ensemble, data->schema, outputs), data->train.targets);
    const OutOfBagEstimate estimate = estimate_out_of_bag(bagging, ensemble);
    CHECK(expected.row_count < 40);
    CHECK(estimate.score.row_count == expected.row_count);
    CHECK(is_close(estimate.score.get_error(), expected.get_error()));
    CHECK(is_close(estimate.mean_fraction, oob_count / 160));

    StagedPredictions staged({&ensemble.members, ensemble.combiner, data->train, &bagging});
    while (!staged.seek(4, make_expired_deadline())) {
    }
    CHECK(are_all_close(staged.get_outputs(), outputs));
  }
}

TEST_CASE(
    "permutation importance is 0.5 for the feature that determines two balanced classes, and 0 for the "
    "others") {
  Dataset dataset = make_random_dataset({300, 2}, 1);
  for (std::size_t row = 0; row < 300; ++row)
    dataset.train.targets[row] = static_cast<double>(dataset.train.get_value(row, Continuous) > 0.5);
  const PreparedDataPtr data = make_prepared_data(dataset);
  const std::string model = R"({"type": "bagging", "size": 10})";
  const Bagging bagging(make_test_request(data, model));
  const Ensemble ensemble = fit_test_ensemble(data, model);

  PermutationImportance single_pass(bagging, ensemble.members);
  CHECK(single_pass.extend(10, Deadline::make_unlimited()));
  const Doubles increases = single_pass.compute_mean_increases(10);
  CHECK(is_close(increases[Continuous], 0.5, 0.05));
  CHECK(std::ranges::count(increases, 0.0) == 4);

  PermutationImportance incremental(bagging, ensemble.members);
  while (!incremental.extend(4, make_expired_deadline())) {
  }
  CHECK(incremental.compute_mean_increases(10) == single_pass.compute_mean_increases(4));
}

TEST_CASE("out-of-bag estimates are undefined when every member samples every row") {
  const PreparedDataPtr data = make_random_data({20});
  const std::string model = R"({"type": "extra_trees", "size": 2})";
  const Bagging bagging(make_test_request(data, model));
  const Ensemble ensemble = fit_test_ensemble(data, model);
  CHECK(is_missing(estimate_out_of_bag(bagging, ensemble).score.get_accuracy()));
  PermutationImportance importance(bagging, ensemble.members);
  CHECK(importance.extend(2, Deadline::make_unlimited()));
  CHECK(importance.compute_mean_increases(2).empty());
}

}  // namespace coppice
