#include "tree/explain.h"

#include "experiment/tree_format.h"
#include "support/learning.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

TreeFitInput make_first_tree_input(const PreparedDataPtr& data, const std::string& model_json) {
  const FitRequest request = make_test_request(data, model_json);
  if (request.params->algorithm == Algorithm::Tree) return make_test_tree_input(data, model_json);
  const auto trainer = make_trainer(request);
  return std::get<TreeFitInput>(trainer->make_member_task(0, 0, trainer->make_initial_state()));
}

void check_explains_split(NodeExplanation& explanation, const TreeFitInput& input, const Split& split) {
  const SplitCandidate& best = explanation.get_ranking().front().candidate;
  CHECK(best.split.feature == split.feature);
  CHECK(best.split.threshold == split.threshold);

  const bool is_second_order = input.params.criterion == Criterion::SecondOrder;
  const auto compute_cost = [&](const NodeStats& stats) {
    return stats.impurity * (is_second_order ? 1 : stats.weight / explanation.get_decision().node.weight);
  };
  const GainBreakdown breakdown = explanation.compute_gain_breakdown(split);
  double gain = compute_cost(breakdown.parent);
  for (const NodeStats& branch : breakdown.branches) gain -= compute_cost(branch);
  CHECK(is_close(gain, best.gain));

  if (split.kind != SplitKind::Threshold || std::isinf(split.threshold)) return;
  const std::vector<ThresholdGain> curve = explanation.compute_gain_curve(best);
  CHECK(std::ranges::is_sorted(curve, {}, &ThresholdGain::threshold));
  CHECK(std::ranges::contains(curve, split.threshold, &ThresholdGain::threshold));
  CHECK(is_close(std::ranges::max(curve, {}, &ThresholdGain::gain).gain, best.gain));
}

}  // namespace

TEST_CASE("every node's explanation agrees with its tree") {
  for (const std::size_t class_count : {0, 2, 3}) {
    const PreparedDataPtr data = make_random_data({40, class_count, 0.15}, class_count);
    for (const char* model_json :
         {R"({"type": "c45"})", R"({"type": "cart", "missing": "most_common", "max_leaves": 6})",
          R"({"type": "random_forest"})", R"({"type": "extra_trees"})", R"({"type": "adaboost"})",
          R"({"type": "gradient_boosting", "subsample": 0.7})",
          R"({"type": "xgboost", "max_bins": 6, "min_child_weight": 0.2})"}) {
      const TreeFitInput input = make_first_tree_input(data, model_json);
      const Tree tree = unwrap(build_tree(input));
      for (NodeId node = 0; node < tree.size(); ++node) {
        NodeExplanation explanation(input, tree, node);
        CHECK(explanation.get_depth() == tree.get_path_to(node).size() - 1);
        CHECK(explanation.get_decision().node.weight == tree.get_weight(node));
        CHECK(explanation.get_decision().node.impurity == tree.get_impurity(node));
        CHECK(format_stop_reason(input, explanation).empty() == !tree.is_leaf(node));
        if (!tree.is_leaf(node)) check_explains_split(explanation, input, tree.get_split(node));
      }
    }
  }
}

TEST_CASE("each stop reason is identified and explained") {
  using enum StopReason;
  struct Example {
    StopReason reason;
    const char* expected_text;
    const char* model;
    const char* csv = "x,y\n1,a\n2,a\n3,a\n4,b\n";
    NodeId node = kRoot;
  };
  constexpr const char* kTwoFractionalRows = "x,z,y\n1,1,a\n2,1,b\n2,1,b\n2,1,b\n?,2,b\n?,2,c\n";
  const Example examples[] = {
      {Pure, "same class", R"({"type": "cart"})", "x,y\n1,a\n2,a\n"},
      {PurityThreshold, "75.0%", R"({"type": "cart", "purity": 0.75})"},
      {MaxDepth, "depth, 0", R"({"type": "cart", "max_depth": 0})"},
      {MinSplit, "4 rows", R"({"type": "cart", "min_split": 5})"},
      {MinLeaf, "3 rows", R"({"type": "cart", "min_leaf": 3})"},
      {MinGain, "0.375", R"({"type": "cart", "min_gain": 0.4})"},
      {MaxLeaves, "1 leaf", R"({"type": "cart", "max_leaves": 1})"},
      {NoUsableFeature, "same value of every available feature", R"({"type": "cart", "min_leaf": 2})",
       "x,y\n1,a\n1,b\n"},
      {MinChildWeight, "H = 0.75", R"({"type": "xgboost"})"},
      {Gamma, "γ = 9", R"({"type": "xgboost", "min_child_weight": 0, "gamma": 9})"},
      {Empty, "parent", R"({"type": "id3"})", "c,d,y\np,u,a\np,v,b\nq,u,c\nq,v,c\nq,w,c\n", 5},
      // A quarter of each of the last two rows goes left, and z then separates those fractions from the whole
      // row.
      {LessThanOneRow, "Only fractions of rows", R"({"type": "cart", "min_leaf": 0})", kTwoFractionalRows, 4},
      {AlmostPure, "Only 0.5 of a row", R"({"type": "cart"})", kTwoFractionalRows, 1},
      {KnownRowsPure, "all have the same target", R"({"type": "cart"})", "x,y\n1,a\n2,a\n?,b\n?,b\n"},
      {MinLeaf, "have the value", R"({"type": "cart", "min_leaf": 2})", "x,y\n1,a\n2,b\n3,b\n?,a\n?,a\n"},
  };
  for (const Example& example : examples) {
    CAPTURE(std::string(example.expected_text));
    const PreparedDataPtr data = load_csv_data(example.csv);
    const TreeFitInput input = make_first_tree_input(data, example.model);
    const Tree tree = unwrap(build_tree(input));
    const NodeExplanation explanation(input, tree, example.node);
    CHECK(explanation.get_decision().stop_reason == example.reason);
    CHECK(format_stop_reason(input, explanation).to_english().contains(example.expected_text));
  }
}

TEST_CASE("the ranking marks ties, and features below C4.5's mean gain") {
  const PreparedDataPtr data = load_csv_data("p,q,r,y\nu,u,u,a\nu,u,v,a\nv,v,u,b\nv,v,v,b\n");
  const TreeFitInput input = make_test_tree_input(data, R"({"type": "c45"})");
  const NodeExplanation explanation(input, unwrap(build_tree(input)), kRoot);
  std::string summary;
  for (const RankedCandidate& ranked : explanation.get_ranking()) {
    summary += data->schema.features[ranked.candidate.split.feature].name;
    summary += ranked.ties_best ? "=" : ranked.is_below_mean_gain ? "<" : " ";
  }
  CHECK(summary == "p=q=r<");
}

TEST_CASE("a rule includes the missing-value branch unless missing rows are fractional") {
  const auto format_rules = [](const char* csv, const char* model_json) {
    const PreparedDataPtr data = load_csv_data(csv);
    const TreeFitInput input = make_test_tree_input(data, model_json);
    const Tree tree = unwrap(build_tree(input));
    std::string rules;
    for (const NodeId leaf : collect_leaves(tree))
      rules += format_rule(input, tree, leaf).to_english() + ". ";
    return rules;
  };
  constexpr const char* kBestSide = R"({"type": "cart", "missing": "best_side"})";
  CHECK(format_rules("x,y\n1,a\n2,b\n?,a\n", kBestSide) ==
        "If (x ≤ 1.5 or missing) then a. If x > 1.5 then b. ");
  CHECK(format_rules("x,y\n1,a\n2,b\n?,a\n", R"({"type": "cart"})") ==
        "If x ≤ 1.5 then a. If x > 1.5 then b. ");
  CHECK(format_rules("x,y\n1,a\n1,a\n1,a\n2,b\n2,b\n?,c\n", kBestSide) ==
        "If x ≤ 1.5 then a. If x > 1.5 then b. If x is missing then c. ");
}

TEST_CASE("a rule merges its conditions on one feature") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,b\n3,b\n4,c\n");
  const TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
  const Tree tree = unwrap(build_tree(input));
  std::string rules;
  for (const NodeId leaf : collect_leaves(tree)) rules += format_rule(input, tree, leaf).to_english() + ". ";
  CHECK(rules == "If x ≤ 1.5 then a. If 1.5 < x ≤ 3.5 then b. If x > 3.5 then c. ");
}

}  // namespace coppice
