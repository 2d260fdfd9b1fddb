#include "ensemble/bagging.h"

#include <numeric>

#include "ensemble/sampling.h"
#include "experiment/model_spec.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE("a bagging member equals a tree fitted on its materialized bootstrap sample") {
  for (const std::size_t class_count : {0, 2, 3}) {
    const PreparedDataPtr data = make_random_data({50, class_count, 0.1});
    const std::string base = R"({"type": "cart", "min_leaf": 3, "min_split": 8})";
    const std::string model = R"({"type": "bagging", "size": 3, "base": )" + base + "}";
    const Bagging bagging(make_test_request(data, model));
    const Ensemble ensemble = fit_test_ensemble(data, model);
    for (std::size_t index = 0; index < ensemble.members.size(); ++index) {
      Dataset bag{.schema = data->schema, .train = {.feature_count = data->train.feature_count}};
      for (const std::uint32_t row : bagging.sample_member_rows(index)) {
        std::ranges::copy(data->train.get_row(row), std::back_inserter(bag.train.values));
        bag.train.targets.push_back(data->train.targets[row]);
      }
      CHECK(are_all_close(get_member_tree(ensemble.members[index]).predict_outputs(data->test),
                          fit_test_tree(make_prepared_data(bag), base).predict_outputs(data->test)));
    }
  }
}

TEST_CASE("a bagging sample has the requested row and feature counts") {
  const PreparedDataPtr data = make_random_data({50});
  const Bagging bagging(make_test_request(
      data, R"({"type": "bagging", "sample": 0.3, "replace": false, "feature_sample": 0.4})"));
  const RowSample bag = get_row_sample(bagging.make_member_task(7, 0, {}));
  CHECK(std::ranges::count(bag.counts, 1U) == 15);
  CHECK(std::ranges::max(bag.counts) == 1);
  CHECK(bag.features.size() == 2);
  CHECK(is_close(bagging.compute_expected_oob_fraction(), 0.7));
  CHECK(Bagging(make_test_request(data, R"({"type": "extra_trees"})")).compute_draw_counts(0) ==
        std::vector<std::uint32_t>(50, 1));
  CHECK(Bagging(make_test_request(data, R"({"type": "bagging", "sample": 0.001})"))
            .sample_member_rows(0)
            .size() == 1);
}

TEST_CASE("features per split are rounded down, to at least one") {
  using namespace std::string_literals;
  CHECK(resolve_max_features("sqrt"s, 15) == 3);
  CHECK(resolve_max_features("third"s, 11) == 3);
  CHECK(resolve_max_features("third"s, 2) == 1);
  CHECK(resolve_max_features("log2"s, 8) == 3);
  CHECK(resolve_max_features("log2"s, 1) == 1);
  CHECK(resolve_max_features("all"s, 7) == 7);
}

TEST_CASE("rows are sampled in proportion to their weights") {
  const RowSample source{.counts = {2500, 2500, 2500, 2500}};
  Random random(1);
  const RowSample sample = sample_rows_weighted(source, Doubles{0, 0.8, 0.2, 0}, random);
  CHECK(sample.counts[1] + sample.counts[2] == 10'000);
  CHECK(is_close(sample.counts[1], 8000, 0.02));
}

TEST_CASE("a member depends only on the seed and its index") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({60, class_count, 0.1});
    for (const std::string model :
         {R"("bagging", "feature_sample": 0.6)", R"("random_forest")", R"("extra_trees")",
          R"("adaboost", "resample": true, "base": {"type": "cart", "max_depth": 3})",
          R"("gradient_boosting", "subsample": 0.5)",
          R"("xgboost", "subsample": 0.8, "feature_sample": 0.5)"}) {
      CAPTURE(model);
      const auto fit_with_size = [&](int size, Seed seed) {
        return fit_test_ensemble(data, R"({"type": )" + model + R"(, "size": )" + std::to_string(size) + "}",
                                 seed);
      };
      const Doubles expected = fit_with_size(2, 5).predict_outputs(data->test);
      CHECK(truncate_ensemble(fit_with_size(4, 5), 2).predict_outputs(data->test) == expected);
      CHECK(fit_with_size(2, 6).predict_outputs(data->test) != expected);
    }
  }
}

TEST_CASE("bagged AdaBoost averages boosters that are each fitted on one bootstrap sample") {
  const PreparedDataPtr data = make_random_data({60, 2});
  const std::string model = R"({"type": "bagging", "size": 3, "base": {"type": "adaboost", "size": 4}})";
  const Bagging bagging(make_test_request(data, model));
  const Ensemble ensemble = fit_test_ensemble(data, model);
  Doubles mean(2 * data->test.size());
  for (std::size_t index = 0; index < 3; ++index) {
    const Ensemble& booster = *as_ensemble(*ensemble.members[index].models[0]);
    const Doubles outputs = booster.predict_outputs(data->test);
    for (std::size_t output_index = 0; output_index < mean.size(); ++output_index)
      mean[output_index] += outputs[output_index] / 3;

    const Tree& stump = get_member_tree(booster.members[0]);
    double error_count = 0;
    for (const std::uint32_t row : bagging.sample_member_rows(index))
      error_count += static_cast<double>(
          stump.select_class(stump.predict_outputs({data->train.get_row(row), data->train.feature_count})) !=
          data->train.targets[row]);
    CHECK(is_close(booster.members[0].error, error_count / 60));
  }
  CHECK(are_all_close(ensemble.predict_outputs(data->test), mean));
}

TEST_CASE("nested ensembles predict finite values or valid probabilities, even with one class") {
  for (const std::size_t class_count : {0, 1, 2, 4}) {
    const PreparedDataPtr data = make_random_data({16, class_count, 0.2});
    for (const std::string outer : {R"("bagging", "sample": 0.3)", R"("adaboost", "learning_rate": 40)"}) {
      for (const std::string inner :
           {"bagging", "random_forest", "extra_trees", "adaboost", "gradient_boosting", "xgboost"}) {
        std::string model = R"({"size": 3, "type": )" + outer;
        model += R"(, "base": {"size": 2, "type": ")" + inner + "\"}}";
        CAPTURE(model);
        const Doubles outputs = fit_test_ensemble(data, model).predict_outputs(data->test);
        const double total = std::accumulate(outputs.begin(), outputs.end(), 0.0);
        CHECK((class_count == 0 ? std::isfinite(total)
                                : is_close(total, 16) && std::ranges::min(outputs) >= 0));
      }
    }
  }
}

}  // namespace coppice
