#include "tree/pruning/pruning.h"

#include "core/tree/pruning_data.h"
#include "experiment/tree_format.h"
#include "tree/pruning/cost_complexity.h"
#include "tree/tree_fitter.h"

namespace coppice {
namespace {

struct PruningFixture {
  explicit PruningFixture(TreeFitInput fit_input)
      : input(std::move(fit_input)), full_tree(unwrap(build_tree(input))) {
    Pruner pruner(input, full_tree);
    while (!pruner.run_until(make_expired_deadline())) ++yield_count;
    CHECK(pruner.get_status().has_value());
    result = pruner.take_result();
  }
  PruningFixture(const PreparedDataPtr& data, const std::string& model_json)
      : PruningFixture(make_test_tree_input(data, model_json)) {}

  [[nodiscard]] Tree get_pruned_tree(std::size_t step_count = SIZE_MAX) const {
    return full_tree.copy_pruned_at(result.get_pruned_nodes(step_count));
  }

  TreeFitInput input;
  Tree full_tree;
  PruningResult result;
  std::size_t yield_count = 0;
};

// The smallest minimum-cost subtree at `alpha`, by dynamic programming.
Tree find_min_cost_subtree(const Tree& tree, double alpha) {
  Doubles best(tree.size());
  std::vector<NodeId> pruned_nodes;
  for (NodeId node = tree.size(); node-- > 0;) {
    const double leaf_cost = tree.get_weight(node) / tree.get_weight(kRoot) * tree.get_impurity(node) + alpha;
    double subtree_cost = tree.is_leaf(node) ? kInfinity : 0;
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch)
      subtree_cost += best[tree.get_child(node, branch)];
    if (leaf_cost <= subtree_cost + 1e-13) pruned_nodes.push_back(node);
    best[node] = std::min(leaf_cost, subtree_cost);
  }
  return tree.copy_pruned_at(pruned_nodes);
}

}  // namespace

TEST_CASE("pessimistic pruning merges leaves of 6, 9 and 1 rows into one leaf with one error") {
  std::string csv = "v,y\nc,R\n";
  for (int row = 0; row < 15; ++row) csv += row < 6 ? "a,D\n" : "b,D\n";
  const PreparedDataPtr data = load_csv_data(csv);
  TreeFitInput input = make_test_tree_input(data, R"({"type": "c45", "prune": "pessimistic"})");
  SUBCASE("with whole rows") {}
  SUBCASE("with weights that add up to 1") { normalize(input.sample.weights); }
  const PruningFixture pruned(input);
  REQUIRE(pruned.result.steps.size() == 1);
  const PruningStep& step = pruned.result.steps[0];
  // U(0, N) = 1 − 0.25^(1/N), and U(1, 16) solves (1 − p)¹⁶ + 16 p (1 − p)¹⁵ = 0.25.
  CHECK(is_close(step.subtree_cost, 6 * 0.2062994740159 + 9 * 0.1427560171469 + 0.75));
  CHECK(is_close(step.leaf_cost, 16 * 0.1596107137218));
  CHECK(step.is_pruned);
  CHECK(format_pruning_step(input, pruned.get_pruned_tree(), step).to_english() ==
        "The subtree at v has 3 leaves. Its estimated errors are 3.273, and a leaf's are 2.554. So it is "
        "pruned.");
  CHECK(format_pruning_calculation(input, step)[1].to_english() ==
        "As a leaf: 16 × U(1, 16) = 16 × 0.160 = 2.554");
}

TEST_CASE("pessimistic pruning keeps the weather tree") {
  const PreparedDataPtr data = make_weather_data();
  const PruningFixture pruned(data, R"({"type": "c45", "prune": "pessimistic"})");
  REQUIRE(pruned.result.steps.size() == 3);
  CHECK(is_close(pruned.result.steps[0].leaf_cost, 5 * 0.6405638352104));
  CHECK(is_close(pruned.result.steps[2].leaf_cost, 14 * 0.4835131458872));
  CHECK(is_close(pruned.result.steps[2].subtree_cost,
                 4 * (1 - std::sqrt(0.5)) + 6 * (1 - std::cbrt(0.25)) + 4 * 0.5));
  CHECK(pruned.result.get_pruned_nodes().empty());
}

TEST_CASE("MDL code lengths for the weather tree match the closed-form values") {
  const PreparedDataPtr data = make_weather_data();
  const PruningFixture pruned(data, R"({"type": "id3", "prune": "mdl"})");
  REQUIRE(pruned.result.steps.size() == 3);
  // Rainy: a split on one of three features left, and pure leaves of 2 and 3 rows at 2 bits each.
  const PruningStep& rainy = pruned.result.steps[0];
  CHECK(is_close(rainy.subtree_terms.penalty, 1 + std::log2(3) + 2 * 2));
  CHECK(is_close(rainy.subtree_terms.fit, 1 + 1));
  // As a leaf it has 0, 1 or 2 exceptions, and there are 10 ways to place 2 among 5 rows.
  CHECK(is_close(rainy.leaf_cost, 2 + std::log2(3 * 10)));
  const PruningStep& root = pruned.result.steps[2];
  CHECK(is_close(root.subtree_cost, 1 + 2 + 3 * 2 + std::log2(3 * 30 * 30)));
  CHECK(is_close(root.leaf_cost, 2 + std::log2(8 * 2002)));
  CHECK(pruned.result.get_pruned_nodes().size() == 3);
}

TEST_CASE("MDL code lengths include thresholds, subsets and the classes of exceptions") {
  std::string numeric_csv = "x,y\n";
  std::string categorical_csv = "x,y\n";
  for (int row = 0; row < 12; ++row) {
    const std::string label = std::string(",") + "ABC"[row / 4] + "\n";
    numeric_csv += std::to_string(row / 2) + label;
    categorical_csv += "pqr"[row / 4] + label;
  }
  const PreparedDataPtr numeric_data = load_csv_data(numeric_csv);
  const PreparedDataPtr categorical_data = load_csv_data(categorical_csv);
  const double leaf = 1 + std::log2(3);
  // Five thresholds at the root and three below it; three partitions of three categories, then one.
  for (const auto& [data, split_choice_count] :
       {std::pair(numeric_data, 5 * 3), std::pair(categorical_data, 3 * 1)}) {
    const PruningStep root = PruningFixture(data, R"({"type": "cart", "prune": "mdl"})").result.steps.back();
    CHECK(is_close(root.subtree_terms.penalty, 2 + std::log2(split_choice_count) + 3 * leaf));
    CHECK(is_close(root.subtree_terms.fit, 3 * std::log2(3)));
    CHECK(is_close(root.leaf_cost, leaf + std::log2(9 * 495) + 8));
    CHECK(!root.is_pruned);
  }
}

TEST_CASE("each reduced-error step compares the whole tree's validation errors") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_data_with_validation({50, class_count, 0.2});
    for (const std::string model_json : {R"({"type": "id3")", R"({"type": "cart", "prune_on_tie": false)"}) {
      const PruningFixture pruned(data, model_json + R"(, "prune": "reduced_error"})");
      CHECK(pruned.result.steps.size() == pruned.full_tree.get_split_count());
      for (std::size_t index = 0; index < pruned.result.steps.size(); ++index) {
        const PruningStep& step = pruned.result.steps[index];
        const Tree before = pruned.get_pruned_tree(index);
        const Tree if_pruned = before.copy_pruned_at({&step.node, 1});
        const double error_increase = compute_total_error(if_pruned, data->validation, class_count > 0) -
                                      compute_total_error(before, data->validation, class_count > 0);
        CHECK(is_close(step.leaf_cost - step.subtree_cost, error_increase));
        CHECK(step.is_pruned ==
              (is_close(error_increase, 0) ? pruned.input.params.prune.prune_on_tie : error_increase < 0));
        CHECK(step.leaf_count == before.get_leaf_count() - if_pruned.get_leaf_count() + 1);
      }
    }
  }
}

TEST_CASE("each path point is the minimum-cost subtree for its interval of alpha") {
  for (const std::size_t class_count : {0, 2, 3}) {
    const PreparedDataPtr data = make_data_with_validation({70, class_count, class_count == 2 ? 0 : 0.15});
    for (const std::string model_json :
         {R"({"type": "id3")", class_count == 0 ? R"({"type": "cart", "leaf": "linear", "min_leaf": 6)"
                                                : R"({"type": "cart", "criterion": "error")"}) {
      const PruningFixture pruned(data,
                                  model_json + R"(, "prune": "cost_complexity", "alpha": "validation"})");
      const std::vector<PathPoint>& path = pruned.result.path;
      CHECK((path.front().alpha == 0 && path.back().leaf_count == 1));
      for (std::size_t point_index = 0; point_index < path.size(); ++point_index) {
        const Tree tree = pruned.full_tree.copy_pruned_at(pruned.result.get_pruned_nodes_at(point_index));
        CHECK(tree.get_leaf_count() == path[point_index].leaf_count);
        CHECK(find_min_cost_subtree(pruned.full_tree, path[point_index].alpha).get_leaf_count() ==
              path[point_index].leaf_count);
        if (point_index > 0)
          CHECK(
              find_min_cost_subtree(pruned.full_tree, path[point_index].alpha * 0.999999).get_leaf_count() ==
              path[point_index - 1].leaf_count);
        CHECK(is_close(path[point_index].training_error * 70,
                       compute_total_error(tree, data->train, class_count > 0)));
        CHECK(is_close(path[point_index].held_out_error * 70,
                       compute_total_error(tree, data->validation, class_count > 0)));
        const double excess_error =
            path[point_index].held_out_error - path[pruned.result.selected_index].held_out_error;
        CHECK((point_index > pruned.result.selected_index ? excess_error > 0 : excess_error > -1e-12));
      }
      CHECK(pruned.get_pruned_tree().get_leaf_count() == path[pruned.result.selected_index].leaf_count);
    }
  }
}

TEST_CASE("a fixed alpha prunes the weakest links and records the first link that is kept") {
  // Squared errors over 4 rows: 2 and 8 in the halves, and 131 at the root.
  const PreparedDataPtr data = load_csv_data("x,y\n1,0\n2,2\n3,10\n4,14\n");
  const PruningFixture pruned(data, R"({"type": "cart", "prune": "cost_complexity", "alpha": 0.5})");
  REQUIRE(pruned.result.steps.size() == 2);
  CHECK(pruned.get_pruned_tree().predict_outputs(data->train) == Doubles{1, 1, 10, 14});
  CHECK(is_close(pruned.result.path.back().alpha, 121.0 / 4));
  CHECK(is_missing(pruned.result.path[0].held_out_error));
  const PruningStep& kept_step = pruned.result.steps[1];
  CHECK((!kept_step.is_pruned && kept_step.subtree_cost == 1 && kept_step.leaf_cost == 2.5));
  CHECK(format_pruning_calculation(pruned.input, kept_step).back().to_english() ==
        "g(t) = (2 − 0) / (2 − 1) = 2");
}

TEST_CASE("the cross-validation error matches trees built without each fold") {
  const PreparedDataPtr data = make_random_data({60, 3, 0.1});
  const PruningFixture pruned(data, R"({"type": "cart", "prune": "cost_complexity", "alpha": "cv"})");
  const std::vector<PathPoint>& path = pruned.result.path;
  const std::vector<std::uint32_t> row_folds = make_pruning_folds(pruned.input);
  Doubles error_counts(path.size());
  for (std::uint32_t fold = 0; fold < 10; ++fold) {
    TreeFitInput train_input = pruned.input;
    DataMatrix held_out{.feature_count = data->train.feature_count};
    for (std::size_t row = 0; row < row_folds.size(); ++row) {
      if (row_folds[row] != fold) continue;
      train_input.sample.weights[row] = train_input.sample.counts[row] = 0;
      std::ranges::copy(data->train.get_row(row), std::back_inserter(held_out.values));
      held_out.targets.push_back(data->train.targets[row]);
    }
    CHECK(held_out.size() == 6);
    const Tree tree = unwrap(build_tree(train_input));
    for (std::size_t point_index = 0; point_index < path.size(); ++point_index) {
      const double alpha = point_index + 1 < path.size()
                               ? std::sqrt(path[point_index].alpha * path[point_index + 1].alpha)
                               : 9;
      error_counts[point_index] += compute_total_error(find_min_cost_subtree(tree, alpha), held_out, true);
    }
  }
  for (std::size_t point_index = 0; point_index < path.size(); ++point_index) {
    const double error = error_counts[point_index] / 60;
    CHECK(is_close(path[point_index].held_out_error, error));
    CHECK(is_close(path[point_index].standard_error, std::sqrt(error * (1 - error) / 60)));
  }
  CHECK(error_counts[pruned.result.selected_index] == std::ranges::min(error_counts));
  CHECK(pruned.yield_count > 10 * pruned.result.fold_count);
}

TEST_CASE("a pruned tree predicts the same before and after compaction") {
  const PreparedDataPtr data = make_data_with_validation({80, 3, 0.15}, 2);
  const PruningFixture pruned(data, R"({"type": "cart", "prune": "reduced_error"})");
  const Tree uncompacted = pruned.get_pruned_tree();
  const Tree compact = unwrap(fit_tree(pruned.input));
  CHECK((uncompacted.size() == pruned.full_tree.size() && compact.size() < uncompacted.size() &&
         compact.size() > 1));
  CHECK(uncompacted.get_leaf_count() == collect_leaves(uncompacted).size());
  CHECK((uncompacted.get_leaf_count() == compact.get_leaf_count() &&
         uncompacted.compute_depth() == compact.compute_depth()));
  CHECK(uncompacted.compute_feature_importances(5) == compact.compute_feature_importances(5));
  CHECK(uncompacted.predict_outputs(data->test) == compact.predict_outputs(data->test));
  CHECK(uncompacted.copy_after_splits(1).predict_outputs(data->test) ==
        compact.copy_after_splits(1).predict_outputs(data->test));
  const Doubles coordinates{0.1, 0.5, 1, 2.5};
  const PredictionGrid grid{data->test.get_row(0), Continuous, Discrete, coordinates, coordinates};
  CHECK(uncompacted.predict_outputs(grid) == compact.predict_outputs(grid));

  std::size_t reachable_count = 0;
  for (NodeId node = 0; node < uncompacted.size(); ++node) {
    CHECK(uncompacted.get_path_to(node) == pruned.full_tree.get_path_to(node));
    reachable_count += uncompacted.is_pruned_descendant(node) ? 0 : 1;
    const NodeExplanation explanation(pruned.input, uncompacted, node);
    CHECK(is_close(explanation.get_decision().node.weight, uncompacted.get_weight(node)));
    CHECK((explanation.get_decision().stop_reason == StopReason::Pruned) == uncompacted.is_pruned(node));
  }
  CHECK(reachable_count == compact.size());

  ByteWriter out;
  uncompacted.serialize(out);
  const std::string bytes = out.take_bytes();
  ByteReader in(bytes);
  CHECK(Tree::deserialize(in).copy_compacted().predict_outputs(data->test) ==
        compact.predict_outputs(data->test));
}

TEST_CASE("every method prunes a chain thousands of nodes deep") {
  Dataset chain{.schema = {.features = {{"x"}}, .classes = {"a", "b"}}, .train = {.feature_count = 1}};
  for (int row = 0; row < 3000; ++row) {
    chain.train.values.push_back(row);
    chain.train.targets.push_back(row % 2);
  }
  chain.validation = chain.train;
  const PreparedDataPtr data = make_prepared_data(chain);
  const Tree full_tree = fit_test_tree(data, R"({"type": "cart"})");
  CHECK(full_tree.compute_depth() == 2999);
  // The root's split removes one error and its single-row leaf adds an estimated 0.999, so pessimistic
  // pruning keeps it.
  for (const auto& [method, leaf_count] :
       {std::pair(PruneMethod::ReducedError, 3000U), std::pair(PruneMethod::CostComplexity, 1U),
        std::pair(PruneMethod::Pessimistic, 2U), std::pair(PruneMethod::Mdl, 1U)}) {
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
    input.params.prune = {.method = method, .alpha = 0.01, .confidence = 0.001};
    Pruner pruner(input, full_tree);
    pruner.run_until(Deadline::make_unlimited());
    CHECK(full_tree.copy_pruned_at(pruner.get_result().get_pruned_nodes()).get_leaf_count() == leaf_count);
  }
}

TEST_CASE("pruning fails if it requires validation rows and there are none") {
  const PreparedDataPtr data = make_random_data({});
  for (const std::string setting : {R"("pre_prune": "validation")", R"("prune": "reduced_error")",
                                    R"("prune": "cost_complexity", "alpha": "validation")"}) {
    const auto tree = fit_model(make_fit_task(
        make_test_request(data, R"({"type": "bagging", "base": {"type": "cart", )" + setting + "}}")));
    REQUIRE(!tree);
    CHECK(tree.error().to_english().contains("needs a validation set"));
  }
}

TEST_CASE("ensembles prune their members") {
  const PreparedDataPtr data = make_data_with_validation({100, 2, 0.1});
  const auto leaf_count = [&](const std::string& model_json) {
    return get_member_tree(fit_test_ensemble(data, model_json).members.at(0)).get_leaf_count();
  };
  for (const std::string ensemble_json :
       {R"({"type": "bagging", "size": 2)", R"({"type": "adaboost", "size": 2)"}) {
    const std::size_t unpruned = leaf_count(ensemble_json + R"(, "base": {"type": "cart"}})");
    for (const char* setting :
         {R"("pre_prune": "validation")", R"("chi2_p": 0.01)", R"("prune": "reduced_error")",
          R"("prune": "pessimistic")", R"("prune": "mdl")", R"("prune": "cost_complexity")"}) {
      CAPTURE(setting);
      const std::size_t pruned =
          leaf_count(ensemble_json + R"(, "base": {"type": "cart", )" + setting + "}}");
      CHECK((pruned > 1 && pruned < unpruned));
    }
  }
  CHECK(leaf_count(R"({"type": "gradient_boosting", "size": 1, "prune": "cost_complexity", "alpha": 1})") ==
        1);
  CHECK(leaf_count(R"({"type": "random_forest", "size": 1, "prune": "cost_complexity", "alpha": 1})") == 1);
}

}  // namespace coppice
