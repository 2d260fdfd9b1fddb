#include "tree/tree_builder.h"

#include "evaluation/scores.h"
#include "support/learning.h"
#include "tree/explain.h"

namespace coppice {
namespace {

// The terminal node ids of all `rows`, which identify both the partition and the node numbering.
std::vector<NodeId> collect_terminal_node_ids(const Tree& tree, const DataMatrix& rows) {
  std::vector<NodeId> nodes;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const WeightedNode& terminal : tree.find_terminal_nodes(rows.get_row(row)))
      nodes.push_back(terminal.node);
  }
  return nodes;
}

Dataset make_single_feature_dataset(Feature feature, Doubles values, Doubles classes) {
  return {.schema = {.features = {std::move(feature)}, .classes = {"a", "b"}},
          .train = {1, std::move(values), std::move(classes)}};
}

}  // namespace

TEST_CASE("a tree does not depend on the scale or offset of a feature or of the target") {
  const std::pair<double, double> transforms[] = {{1e-100, 0}, {1e100, 0}, {3, -7}, {0.1, 0}};
  for (Seed seed = 0; seed < 12; ++seed) {
    const Dataset original = make_random_dataset({50, seed % 2 == 0 ? 0U : 3U, 0.1 * (seed % 3)}, seed);
    const std::string model_json = seed < 6 ? R"({"type": "cart"})" : R"({"type": "cart", "min_leaf": 2})";
    const auto expected =
        collect_terminal_node_ids(fit_test_tree(make_prepared_data(original), model_json), original.train);
    for (const auto& [scale, offset] : transforms) {
      CAPTURE(seed);
      CAPTURE(scale);  // NOLINT(modernize-type-traits): misfires on a captured binding
      Dataset transformed = original;
      for (std::size_t row = 0; row < transformed.train.size(); ++row) {
        for (const std::size_t feature : {Continuous, Discrete}) {
          double& cell = transformed.train.values[row * transformed.train.feature_count + feature];
          cell = cell * scale + offset * 1e6;
        }
        if (original.schema.is_regression())
          transformed.train.targets[row] = original.train.targets[row] * scale + offset;
      }
      CHECK(collect_terminal_node_ids(fit_test_tree(make_prepared_data(transformed), model_json),
                                      transformed.train) == expected);
    }
  }
}

TEST_CASE("categories with equal means are partitioned identically at any target scale") {
  for (const char* csv : {"c,y\np,1\np,7\nq,2\nq,6\nr,3\nr,5\n", "c,y\np,.1\np,.7\nq,.2\nq,.6\nr,.3\nr,.5\n",
                          "c,y\np,1.1\np,7.7\nq,2.2\nq,6.6\nr,3.3\nr,5.5\n"}) {
    const Split split = fit_test_tree(load_csv_data(csv), R"({"type": "cart"})").get_split(kRoot);
    CHECK(std::vector{split.get_branch(0), split.get_branch(1), split.get_branch(2)} == std::vector{0, 1, 1});
  }
}

TEST_CASE("a tree does not depend on the scale of the row weights") {
  for (const std::size_t classes : {0, 2, 3}) {
    const PreparedDataPtr data = make_random_data({60, classes});
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
    const auto expected = collect_terminal_node_ids(unwrap(build_tree(input)), data->train);
    for (const double weight : {1e-3, 1e-90, 1e-290}) {
      std::ranges::fill(input.sample.weights, weight);
      CHECK(collect_terminal_node_ids(unwrap(build_tree(input)), data->train) == expected);
    }
  }
}

TEST_CASE("a threshold lies between adjacent values at the limits of double precision") {
  const auto fit_threshold = [](double low, double high) {
    return fit_test_tree(make_prepared_data(make_single_feature_dataset({"x"}, {high, low}, {1, 0})),
                         R"({"type": "cart"})")
        .get_split(kRoot)
        .threshold;
  };
  CHECK(fit_threshold(1.5e308, 1.7e308) == 1.6e308);
  CHECK(fit_threshold(-1.7e308, 1.7e308) == 0);
  CHECK(fit_threshold(0, 5e-324) == 0);
  CHECK(fit_threshold(0.3, std::nextafter(0.3, 1)) == 0.3);
}

TEST_CASE("row indices and ranks above 65,536 do not overflow") {
  constexpr std::uint32_t kRowCount = 70'000;
  Doubles values;
  Doubles classes;
  for (std::uint32_t row = 0; row < kRowCount; ++row) {
    values.push_back(row * 7919 % kRowCount);
    classes.push_back(static_cast<double>(values.back() >= 66'000 && values.back() < 69'000));
  }
  const PreparedDataPtr data = make_prepared_data(make_single_feature_dataset({"x"}, values, classes));
  for (const char* model_json : {R"({"type": "cart"})", R"({"type": "id3"})"}) {
    const Tree tree = fit_test_tree(data, model_json);
    CHECK(tree.get_leaf_count() == 3);
    CHECK(tree.get_split(kRoot).threshold == 65'999.5);
    CHECK(tree.get_split(tree.get_child(kRoot, 1)).threshold == 68'999.5);
    CHECK(score_model(tree, data->schema, data->train).get_error() == 0);
  }
}

TEST_CASE("the build order changes node ids but not predictions") {
  const PreparedDataPtr data = make_random_data({80, 3, 0.1});
  const Tree breadth_first = fit_test_tree(data, R"({"type": "c45"})");
  const Tree depth_first = fit_test_tree(data, R"({"type": "c45", "order": "depth_first"})");
  CHECK(collect_terminal_node_ids(breadth_first, data->train) !=
        collect_terminal_node_ids(depth_first, data->train));
  CHECK(breadth_first.predict_outputs(data->test) == depth_first.predict_outputs(data->test));
}

TEST_CASE("a tree truncated to k splits equals the builder's tree after k splits") {
  const PreparedDataPtr data = make_random_data({60, 3, 0.15});
  for (const char* model_json : {R"({"type": "id3"})", R"({"type": "cart", "max_leaves": 9})"}) {
    const TreeFitInput input = make_test_tree_input(data, model_json);
    const Tree finished = unwrap(build_tree(input));
    TreeBuilder builder(input);
    do {
      const Tree truncated = finished.copy_after_splits(builder.get_tree().get_split_count());
      CHECK(truncated.get_leaf_count() == builder.get_tree().get_leaf_count());
      CHECK(truncated.compute_depth() == builder.get_tree().compute_depth());
      CHECK(truncated.predict_outputs(data->test) == builder.get_tree().predict_outputs(data->test));
    } while (builder.split_next_node());
    CHECK(finished.copy_after_splits(1000).size() == finished.size());
  }
}

TEST_CASE("the best-only search selects exactly the same splits as the full search") {
  for (const std::size_t classes : {0, 2, 5}) {
    const PreparedDataPtr data = make_random_data({400, classes, classes == 2 ? 0.05 : 0}, classes);
    for (const char* model_json :
         {R"({"type": "random_forest"})", R"({"type": "extra_trees"})",
          R"({"type": "adaboost", "base": {"type": "cart", "max_depth": 5}})",
          R"({"type": "gradient_boosting"})", R"({"type": "xgboost", "max_bins": 32})"}) {
      const auto trainer = make_trainer(make_test_request(data, model_json));
      BoostingState state = trainer->make_initial_state();
      for (std::size_t index = 0; index < 3; ++index) {
        const auto input = std::get<TreeFitInput>(trainer->make_member_task(index, 0, state));
        BoostingState replayed = state;
        const Member member = unwrap(trainer->train_member(index, state)).member.value_or(Member{});
        if (member.models.empty()) break;
        trainer->update_state(member, replayed);
        CHECK(replayed == state);
        const Tree& tree = get_member_tree(member);
        const auto check_decision = [&](NodeId node, const SplitDecision& decision) {
          CHECK((decision.stop_reason != StopReason::None) == tree.is_leaf(node));
          if (tree.is_leaf(node) || decision.stop_reason != StopReason::None) return;
          CHECK(decision.get_best_candidate().split.feature == tree.get_split(node).feature);
          CHECK(decision.get_best_candidate().split.threshold == tree.get_split(node).threshold);
        };
        replay_tree(input, tree, check_decision, [](NodeId) {});
      }
    }
  }
}

TEST_CASE("an outlier's rounding error does not affect its sibling's histograms") {
  Doubles values;
  for (std::uint32_t row = 0; row < 200; ++row)
    values.insert(values.end(), {row < 4 ? 0.0 : 1.0, 1.0 * (row % 8)});
  const PreparedDataPtr data = make_prepared_data(
      {.schema = {.features = {{"a"}, {"b"}}, .task = Task::Regression}, .train = {2, values, Doubles(200)}});
  TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
  input.params = {.criterion = Criterion::SecondOrder, .missing_rule = MissingRule::BestSide, .max_depth = 2};
  input.hessians.assign(200, 1);
  for (std::uint32_t row = 0; row < 200; ++row) input.targets[row] = row < 4 ? 1e20 : row % 8 < 6 ? 1 : -1;
  const Tree tree = unwrap(build_tree(input));
  CHECK(tree.get_split(tree.get_child(kRoot, 1)).threshold == 5.5);
}

TEST_CASE("copying missing rows to thousands of branches fails before memory is exhausted") {
  constexpr std::uint32_t kCategoryCount = 7000;
  Doubles values;
  Doubles classes;
  for (std::uint32_t row = 0; row < 2 * kCategoryCount; ++row) {
    values.push_back(row < kCategoryCount ? row : kMissing);
    classes.push_back(row % 2);
  }
  const PreparedDataPtr data = make_prepared_data(make_single_feature_dataset(
      {.categorical = true, .train_category_count = kCategoryCount}, values, classes));
  const Result<Tree> tree = build_tree(make_test_tree_input(data, R"({"type": "id3"})"));
  CHECK((!tree && tree.error().to_english().contains("most_common")));
  CHECK(fit_test_tree(data, R"({"type": "id3", "missing": "most_common"})").get_leaf_count() ==
        kCategoryCount);
}

TEST_CASE("bins are contiguous, balanced and limited to max_bins") {
  const PreparedDataPtr data = make_random_data({200, 2, 0.1});
  const RankedColumn& column = data->training.get_ranked_column(Continuous, 8);
  CHECK(column.code_count == 8);
  std::vector<int> sizes(column.code_count);
  for (std::size_t row = 0; row < data->train.size(); ++row) {
    const double value = data->train.get_value(row, Continuous);
    const std::uint32_t code = column.codes[row];
    CHECK(is_missing(value) == (code == column.code_count));
    if (is_missing(value)) continue;
    CHECK((column.min_values[code] <= value && value <= column.get_max_value(code)));
    CHECK((code == 0 || column.get_max_value(code - 1) < value));
    ++sizes[code];
  }
  CHECK(std::ranges::max(sizes) - std::ranges::min(sizes) <= 1);
  CHECK(&data->training.get_ranked_column(Discrete, 4) == &data->training.get_ranked_column(Discrete));
}

}  // namespace coppice
