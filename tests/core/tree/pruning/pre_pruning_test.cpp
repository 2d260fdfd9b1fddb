#include "core/tree/pruning_data.h"
#include "experiment/tree_format.h"
#include "tree/tree_builder.h"

namespace coppice {

TEST_CASE("the chi-square test on the weather dataset matches the closed-form values") {
  // Outlook against play is (0, 4), (2, 3), (3, 2), so χ² = 20/9 + 2/45 + 32/25.
  constexpr double kStatistic = 20.0 / 9 + 2.0 / 45 + 32.0 / 25;
  const PreparedDataPtr data = make_weather_data();
  TreeFitInput input = make_test_tree_input(data, R"({"type": "id3", "chi2_p": 0.05})");
  SUBCASE("with whole rows") {}
  SUBCASE("with weights that add up to 1") { normalize(input.sample.weights); }
  const Tree stump = unwrap(build_tree(input));
  const NodeExplanation root(input, stump, kRoot);
  const ChiSquareTest test = root.get_decision().chi_square.value_or(ChiSquareTest{});
  CHECK(stump.size() == 1);
  CHECK(is_close(test.statistic, kStatistic));
  CHECK(test.degrees_of_freedom == 2);
  CHECK(is_close(test.p, std::exp(-kStatistic / 2)));
  CHECK(format_stop_reason(input, root).to_english() ==
        "The best split is not significant: χ² = 3.547 with 2 degrees of freedom, p = 0.17, above 0.05.");

  // A perfect split of five rows has χ² = 5.
  input.params.chi2_p = 0.2;
  const Tree tree = unwrap(build_tree(input));
  CHECK(tree.get_leaf_count() == 5);
  const NodeExplanation sunny(input, tree, tree.get_child(kRoot, 2));
  CHECK(is_close(sunny.get_decision().chi_square.value_or(ChiSquareTest{}).p, std::erfc(std::sqrt(2.5))));
}

TEST_CASE("the chi-square test excludes empty branches, absent classes and missing values") {
  const PreparedDataPtr data =
      load_csv_data("u,v,y\np,a,A\np,a,A\np,b,B\np,b,B\np,?,A\nq,a,C\nq,b,C\nq,c,C\nq,a,C\n");
  const TreeFitInput input = make_test_tree_input(data, R"({"type": "id3", "chi2_p": 0.5})");
  const Tree tree = unwrap(build_tree(input));
  const NodeExplanation node(input, tree, tree.get_child(kRoot, 0));
  const ChiSquareTest test = node.get_decision().chi_square.value_or(ChiSquareTest{});
  CHECK(is_close(test.statistic, 4));
  CHECK(test.degrees_of_freedom == 1);
}

TEST_CASE("an accepted split reduces the validation error by the amount in its decision") {
  for (const auto& [class_count, model_json] :
       {std::pair(4U, R"({"type": "id3", "pre_prune": "validation"})"),
        std::pair(2U, R"({"type": "cart", "pre_prune": "validation", "missing": "most_common"})"),
        std::pair(0U, R"({"type": "cart", "pre_prune": "validation"})"),
        std::pair(0U, R"({"type": "cart", "pre_prune": "validation", "leaf": "linear", "min_leaf": 20})")}) {
    CAPTURE(std::string(model_json));  // NOLINT(modernize-type-traits): misfires on a captured binding
    const PreparedDataPtr data = make_data_with_validation({200, class_count, class_count == 2 ? 0.1 : 0});
    const TreeFitInput input = make_test_tree_input(data, model_json);
    const Tree tree = unwrap(build_tree(input));
    CHECK(tree.get_split_count() > 0);
    for (std::size_t split_index = 0; split_index < tree.get_split_count(); ++split_index) {
      const NodeExplanation node(input, tree, tree.get_split_node(split_index));
      const ValidationTest test = node.get_decision().validation.value_or(ValidationTest{});
      const double error_reduction =
          compute_total_error(tree.copy_after_splits(split_index), data->validation, class_count > 0) -
          compute_total_error(tree.copy_after_splits(split_index + 1), data->validation, class_count > 0);
      CHECK(error_reduction > 0);
      CHECK(is_close(error_reduction, test.errors_as_leaf - test.errors_as_split));
    }
  }
}

TEST_CASE("a split that does not improve validation accuracy is rejected") {
  const PreparedDataPtr data = make_data_with_validation({200, 3});
  const TreeFitInput input = make_test_tree_input(data, R"({"type": "id3", "pre_prune": "validation"})");
  const Tree tree = unwrap(build_tree(input));
  const NodeExplanation root(input, tree, kRoot);
  const ValidationTest test = root.get_decision().validation.value_or(ValidationTest{});
  const Tree stump = fit_test_tree(data, R"({"type": "id3", "max_depth": 1})");
  CHECK((tree.size() == 1 && root.get_decision().stop_reason == StopReason::Validation));
  CHECK(test.errors_as_leaf == compute_total_error(tree, data->validation, true));
  CHECK(test.errors_as_split == compute_total_error(stump, data->validation, true));
  CHECK(test.get_correct_as_split() <= test.get_correct_as_leaf());
}

TEST_CASE("a validation row with a missing value gets a blended prediction and a fractional weight") {
  const PreparedDataPtr data = make_data_with_validation({120, 0, 0.2});
  const TreeFitInput input = make_test_tree_input(data, R"({"type": "cart", "pre_prune": "validation"})");
  const Tree tree = unwrap(build_tree(input));
  const auto get_validation_test = [&](NodeId node) {
    return NodeExplanation(input, tree, node).get_decision().validation.value_or(ValidationTest{});
  };
  const Tree stump = tree.copy_after_splits(1);
  CHECK(is_close(get_validation_test(kRoot).errors_as_split,
                 compute_total_error(stump, data->validation, false)));
  double expected_row_count = 0;
  for (std::size_t row = 0; row < data->validation.size(); ++row) {
    for (const WeightedNode& terminal : stump.find_terminal_nodes(data->validation.get_row(row)))
      expected_row_count += terminal.node == 1 ? terminal.fraction : 0;
  }
  CHECK(is_close(get_validation_test(1).row_count, expected_row_count));
}

}  // namespace coppice
