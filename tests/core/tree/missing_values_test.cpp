#include "experiment/tree_format.h"
#include "support/learning.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

// No value is missing, and the feature `Continuous` alone determines the target.
Dataset make_separable_dataset(std::size_t class_count, Seed seed) {
  Random random(seed);
  Dataset dataset = make_random_dataset({20 + random.next_int(60), class_count}, seed);
  const double threshold = 0.2 + 0.6 * random.next_uniform();
  for (std::size_t row = 0; row < dataset.train.size(); ++row)
    dataset.train.targets[row] = dataset.train.get_value(row, Continuous) > threshold ? 1 : 0;
  return dataset;
}

}  // namespace

TEST_CASE("a binary tree never has more leaves than training rows") {
  for (Seed seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedDataPtr data = make_random_data(
        {2 + random.next_int(80), std::size_t{random.next_int(3)} * 2, 0.6 * random.next_uniform()}, seed);
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
    input.params.missing_rule = static_cast<MissingRule>(seed % 4 % 3);
    input.params.random_thresholds = seed % 5 == 0;
    CHECK(unwrap(build_tree(input)).get_leaf_count() <= data->train.size());
  }
}

TEST_CASE("adding an all-missing row to a separable table adds no split") {
  for (Seed seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Dataset dataset = make_separable_dataset(seed % 3 == 0 ? 0 : 2, seed);
    const char* model_json = std::array{R"({"type": "cart"})", R"({"type": "id3"})", R"({"type": "c45"})",
                                        R"({"type": "cart"})"}[seed % 4];
    const std::size_t split_count = fit_test_tree(make_prepared_data(dataset), model_json).get_split_count();
    dataset.train.values.resize(dataset.train.values.size() + dataset.train.feature_count, kMissing);
    dataset.train.targets.push_back(seed / 4 % 2);
    CHECK(fit_test_tree(make_prepared_data(dataset), model_json).get_split_count() == split_count);
  }
}

TEST_CASE("best_side sends missing values to the child with more weight if training had none") {
  const auto get_missing_branch = [](const char* csv) {
    return fit_test_tree(load_csv_data(csv), R"({"type": "cart", "missing": "best_side"})")
        .get_split(kRoot)
        .missing_branch;
  };
  CHECK(get_missing_branch("x,y\n1,a\n2,a\n3,b\n") == 0);
  CHECK(get_missing_branch("x,y\n1,a\n2,b\n3,b\n") == 1);
  CHECK(get_missing_branch("x,y\np,a\nq,b\nq,b\n") == 1);
}

TEST_CASE("a random split draws the side for missing values") {
  const PreparedDataPtr data = make_random_data({60, 2, 0.3});
  const Ensemble forest =
      fit_test_ensemble(data, R"({"type": "extra_trees", "size": 40, "max_depth": 1, "max_features": 1})");
  const auto left_count = std::ranges::count(forest.members, 0, [](const Member& member) {
    return get_member_tree(member).get_split(kRoot).missing_branch;
  });
  CHECK((left_count > 10 && left_count < 30));
}

TEST_CASE("best_side is rejected for multiway splits") {
  const PreparedDataPtr data = make_random_data({});
  const auto params = resolve_model_params({ModelType::C45, {{Setting::Missing, "best_side"}}}, data->schema);
  CHECK((!params && params.error().to_english().contains("needs a binary tree")));
}

TEST_CASE("a forced split overrides the missing-value restrictions") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,a\n?,b\n?,b\n");
  CHECK(fit_test_tree(data, R"({"type": "cart"})").get_leaf_count() == 1);
  CHECK(
      fit_test_tree(data, R"({"type": "cart", "splits": [{"path": [], "feature": "x"}]})").get_leaf_count() ==
      2);
}

}  // namespace coppice
