#include "core/tree/pruning_data.h"
#include "experiment/tree_format.h"
#include "tree/difference.h"
#include "tree/tree_builder.h"

namespace coppice {

TEST_CASE("a forced split is applied, and the algorithm builds the rest of the tree") {
  const PreparedDataPtr data = make_weather_data();
  const TreeFitInput input = make_test_tree_input(
      data, R"({"type": "id3", "splits": [{"path": [], "feature": "wind"}, {"path": [0], "leaf": true}]})");
  const Tree tree = unwrap(build_tree(input));
  CHECK(tree.get_split(kRoot).feature == 3);
  CHECK((tree.is_leaf(1) && !tree.is_leaf(2)));

  const NodeExplanation root(input, tree, kRoot);
  CHECK(root.get_decision().get_best_candidate().split.feature == 0);
  CHECK(is_close(root.get_decision().get_applied_candidate().gain, 0.048127, 1e-6));
  CHECK(!root.is_tied_with_best(root.get_decision().get_applied_candidate()));
  CHECK(format_stop_reason(input, NodeExplanation(input, tree, 1)).to_english() ==
        "It was made a leaf by hand.");
}

TEST_CASE("a forced split overrides the stopping rules") {
  const PreparedDataPtr data = make_data_with_validation({40, 2});
  for (const std::string rule :
       {R"("max_depth": 0)", R"("max_leaves": 1)", R"("min_split": 99)", R"("min_leaf": 30)",
        R"("min_gain": 9)", R"("purity": 0.1)", R"("chi2_p": 1e-30)"}) {
    const TreeFitInput input = make_test_tree_input(
        data,
        R"({"type": "cart", )" + rule +
            R"(, "splits": [{"path": [], "feature": "fine", "threshold": 0.7}, {"path": [0], "feature": "few"}]})");
    const Tree tree = unwrap(build_tree(input));
    CAPTURE(rule);
    CHECK(tree.get_split_count() == 2);
    CHECK((tree.get_split(kRoot).threshold == 0.7 && tree.get_split(1).feature == LowCardinality));
    replay_tree(
        input, tree,
        [&](NodeId node, const SplitDecision& decision) {
          CHECK(decision.forced_candidate.has_value() == !tree.is_leaf(node));
        },
        [](NodeId) {});
  }
}

TEST_CASE("an invalid forced split is ignored") {
  const PreparedDataPtr data = make_weather_data();
  TreeFitInput input = make_test_tree_input(data, R"({"type": "id3"})");
  const Tree unforced = unwrap(build_tree(input));
  // Cases: a pure node, an already used feature, a threshold on a categorical feature, an invalid path, an
  // invalid feature.
  input.forced_splits = {{{0}, 1}, {{1}, 0}, {{2}, 1, 0.5}, {{7, 7}, 1}, {{}, 99}};
  CHECK(!find_first_difference(unforced, unwrap(build_tree(input))));

  const PreparedDataPtr numeric_data = make_random_data({});
  const Tree out_of_range = fit_test_tree(
      numeric_data, R"({"type": "cart", "splits": [{"path": [], "feature": "fine", "threshold": 5}]})");
  CHECK(!find_first_difference(fit_test_tree(numeric_data, R"({"type": "cart"})"), out_of_range));
}

TEST_CASE("the gain at any threshold lies on the gain curve") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({41, class_count, 0.2});
    for (const char* model_json : {R"({"type": "c45"})", R"({"type": "cart", "missing": "most_common"})"}) {
      const TreeFitInput input = make_test_tree_input(data, model_json);
      NodeExplanation root(input, unwrap(build_tree(input)), kRoot);
      for (const std::uint32_t feature : {Continuous, Discrete}) {
        const SplitCandidate best = root.evaluate_forced_split(feature).value_or(SplitCandidate{});
        const SplitCandidate reevaluated =
            root.evaluate_forced_split(feature, best.split.threshold).value_or(SplitCandidate{});
        CHECK((best.gain > 0 && is_close(reevaluated.get_gain_ratio(), best.get_gain_ratio())));
        CHECK(reevaluated.split.missing_branch == best.split.missing_branch);
        for (const auto [threshold, gain, gain_ratio] : root.compute_gain_curve(best)) {
          CHECK(is_close(
              root.evaluate_forced_split(feature, threshold + 1e-9).value_or(SplitCandidate{.gain = -1}).gain,
              gain));
        }
        CHECK((!root.evaluate_forced_split(feature, -1) && !root.evaluate_forced_split(feature, 3)));
      }
    }
  }
}

TEST_CASE("the first difference is the shallowest, however the trees are numbered") {
  const PreparedDataPtr data = make_weather_data();
  const Tree id3 = fit_test_tree(data, R"({"type": "id3"})");
  const auto find_difference = [&](const std::string& model_json) {
    const NodePair nodes =
        find_first_difference(id3, fit_test_tree(data, model_json)).value_or(NodePair{99, 99});
    return std::pair(nodes.a, nodes.b);
  };
  CHECK(find_difference(R"({"type": "c45", "order": "depth_first"})") == std::pair(99U, 99U));
  CHECK(find_difference(R"({"type": "cart"})") == std::pair(0U, 0U));
  CHECK(find_difference(R"({"type": "id3", "max_depth": 1})") == std::pair(2U, 2U));
  CHECK(find_difference(R"({"type": "id3", "splits": [{"path": [2], "feature": "wind"}]})") ==
        std::pair(3U, 3U));
}

TEST_CASE("a multiway split on two categories equals a subset split") {
  const PreparedDataPtr data = load_csv_data("u,v,y\na,p,A\na,q,B\nb,p,B\nb,q,B\n");
  CHECK(!find_first_difference(fit_test_tree(data, R"({"type": "id3"})"),
                               fit_test_tree(data, R"({"type": "cart"})")));
}

}  // namespace coppice
