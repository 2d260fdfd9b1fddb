#include "core/tree/pruning_data.h"
#include "evaluation/growth_curve.h"
#include "experiment/tree_format.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

constexpr const char* kModelTree = R"({"type": "cart", "leaf": "linear"})";
constexpr const char* kRegressionTask = R"("task": "regression")";

LocalizedText format_root_equation(const std::string& csv) {
  const PreparedDataPtr data = load_csv_data(csv, kRegressionTask);
  const TreeFitInput input =
      make_test_tree_input(data, R"({"type": "cart", "leaf": "linear", "max_depth": 0})");
  return format_node_prediction(input, unwrap(build_tree(input)), kRoot);
}

}  // namespace

TEST_CASE("a linear leaf is the least-squares line, and its impurity the mean squared residual") {
  // Sxy = 4 and Sxx = 5, which leaves 5 − 16/5 of Syy.
  const PreparedDataPtr data = load_csv_data("x,y\n0,1\n1,3\n2,2\n3,4\n", kRegressionTask);
  const Tree tree = fit_test_tree(data, R"({"type": "cart", "leaf": "linear", "max_depth": 0})");
  CHECK(is_close(tree.get_impurity(kRoot), 1.8 / 4));
  CHECK(format_leaf_equation(data->schema, tree, kRoot).to_english() == "1.3 + 0.8 × x");
  CHECK(are_all_close(tree.predict_outputs(PredictionInput(Doubles{10, kMissing}, 1)), {9.3, 2.5}));
}

TEST_CASE("a collinear or irrelevant feature gets no term") {
  CHECK(format_root_equation("a,b,y\n1,5,-14\n2,3,-6\n4,4,-5\n7,1,10\n").to_english() ==
        "-1 + 2 × a − 3 × b");
  CHECK(format_root_equation("a,b,y\n0.1,0.3,0.2\n0.2,0.6,0.4\n0.7,2.1,1.4\n0.9,2.7,1.8\n").to_english() ==
        "2 × a");
  CHECK(format_root_equation("a,b,y\n1,5,15\n2,3,9\n4,4,12\n7,1,3\n").to_english() == "3 × b");
  CHECK(format_root_equation("a,b,c,y\n1,5,2,3\n3,4,9,7\n").to_english() == "1 + 2 × a");
}

TEST_CASE("a model tree does not depend on a column's scale or offset") {
  for (const auto& [scale, offset] :
       {std::pair(1.0, 0.0), std::pair(1.0, 1e12), std::pair(1e-90, 0.0), std::pair(1e90, 0.0)}) {
    std::string csv = "x,y\n";
    for (int x = 0; x < 12; ++x)
      csv += format_round_trip(x * scale + offset) + "," + std::to_string(x < 5 ? 2 * x : 40 - x) + "\n";
    const PreparedDataPtr data = load_csv_data(csv, kRegressionTask);
    const Tree tree = fit_test_tree(data, kModelTree);
    CHECK(tree.get_leaf_count() == 2);
    CHECK(tree.get_weight(1) == 5);
    CHECK(are_all_close(tree.predict_outputs(data->train), data->train.targets));
  }
}

TEST_CASE("a model tree's incremental gains match those of refitted linear models") {
  const PreparedDataPtr data = make_random_data({60, 0, 0.1});
  for (const char* model_json :
       {R"({"type": "cart", "leaf": "linear", "max_depth": 2})",
        R"({"type": "id3", "leaf": "linear", "max_depth": 2, "missing": "most_common"})"}) {
    const TreeFitInput input = make_test_tree_input(data, model_json);
    const Tree tree = unwrap(build_tree(input));
    for (std::size_t split_index = 0; split_index < tree.get_split_count(); ++split_index) {
      NodeExplanation node(input, tree, tree.get_split_node(split_index));
      const auto compute_refit_gain = [&](const Split& split) {
        const GainBreakdown breakdown = node.compute_gain_breakdown(split);
        double error_reduction = breakdown.parent.weight * breakdown.parent.impurity;
        for (const NodeStats& branch : breakdown.branches) error_reduction -= branch.weight * branch.impurity;
        return error_reduction / node.get_decision().node.weight;
      };
      for (const SplitCandidate& candidate : node.get_decision().candidates) {
        CHECK(is_close(candidate.gain, compute_refit_gain(candidate.split)));
        if (input.params.missing_rule != MissingRule::Fractional) continue;
        for (const auto [threshold, gain, gain_ratio] : node.compute_gain_curve(candidate)) {
          CHECK(is_close(gain,
                         compute_refit_gain({.feature = candidate.split.feature, .threshold = threshold})));
        }
      }
    }
  }
}

TEST_CASE("a model tree's error curve and used features account for its linear leaves") {
  const PreparedDataPtr data = make_random_data({60, 0, 0.1});
  const Tree tree = fit_test_tree(data, R"({"type": "cart", "leaf": "linear", "min_leaf": 10})");
  GrowthCurve curve(tree, data->schema, data->test);
  curve.extend(Deadline::make_unlimited());
  for (std::size_t split_index = 0; split_index <= tree.get_split_count(); ++split_index)
    CHECK(is_close(curve.get_errors()[split_index] * 60,
                   compute_total_error(tree.copy_after_splits(split_index), data->test, false)));
  CHECK((tree.copy_after_splits(0).uses_feature(Continuous) &&
         !tree.copy_after_splits(0).uses_feature(LowCardinality)));
}

TEST_CASE("a model tree's grid predictions match its row predictions after serialization") {
  const PreparedDataPtr data = make_random_data({80, 0, 0.1});
  const Tree tree = fit_test_tree(data, R"({"type": "id3", "leaf": "linear", "min_leaf": 5})");
  const Doubles coordinates{0.1, 0.5, 1, 2.5};
  const Doubles base{0, 0, kMissing, 3, kMissing};
  Doubles rows;
  for (const double y : coordinates) {
    for (const double x : coordinates) rows.insert(rows.end(), {x, y, kMissing, 3, kMissing});
  }
  ByteWriter out;
  tree.serialize(out);
  const std::string bytes = out.take_bytes();
  ByteReader in(bytes);
  const Doubles grid_outputs =
      tree.predict_outputs(PredictionGrid{base, Continuous, Discrete, coordinates, coordinates});
  CHECK(std::ranges::none_of(grid_outputs, is_missing));
  CHECK(are_all_close(grid_outputs, Tree::deserialize(in).predict_outputs(PredictionInput(rows, 5))));
}

}  // namespace coppice
