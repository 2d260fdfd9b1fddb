// Expected values are from Quinlan (1986), Zhou Zhihua's chapter 4 and Li Hang's chapter 8, or worked by
// hand.
#include "features/tree/tree_explanation.h"

#include "experiment/tree_format.h"
#include "web/features/explanation_helpers.h"

namespace coppice {
namespace {

const RankedCandidate& find_root_candidate(TreeViewModel& view_model, const std::string& feature_name) {
  for (const RankedCandidate& ranked : view_model.explain_node(kRoot).explanation.get_ranking()) {
    if (view_model.get_data().schema.features[ranked.candidate.split.feature].name == feature_name)
      return ranked;
  }
  FAIL("no candidate for ", feature_name);
  std::abort();
}

std::vector<LocalizedText> format_root_gain(TreeViewModel& view_model, const std::string& feature_name) {
  const RankedCandidate& ranked = find_root_candidate(view_model, feature_name);
  const NodeExplanation& root = view_model.explain_node(kRoot).explanation;
  return format_gain_steps(view_model.get_fit_input(), root.get_decision(), ranked,
                           root.compute_gain_breakdown(ranked.candidate.split));
}

LocalizedText format_node_impurity(TreeViewModel& view_model, NodeId node = kRoot) {
  return format_impurity_steps(view_model.get_fit_input(),
                               view_model.explain_node(node).explanation.get_decision().node)
      .at(0);
}

LocalizedText explain_root_split(TreeViewModel& view_model) {
  return explain_split_decision(view_model.get_fit_input(), view_model.explain_node(kRoot).explanation);
}

void check_root_gains(TreeViewModel& view_model, const std::map<std::string, std::string>& expected_gains) {
  for (const auto& [feature_name, gain] : expected_gains)
    check_equation(format_root_gain(view_model, feature_name).at(1), gain);
}

LocalizedText narrate_step(TreeViewModel& view_model, std::optional<std::size_t> step) {
  view_model.display_step(step.value_or(view_model.get_step_count()));
  return narrate_tree(view_model, {.step = step});
}

}  // namespace

TEST_CASE("explanation: entropy and information gain on Quinlan's weather") {
  const auto tree = fit_tree_view_model(load_textbook_data("weather"), R"({"type": "id3"})");
  check_equation(format_node_impurity(*tree), "0.940");
  check_root_gains(
      *tree, {{"outlook", "0.247"}, {"temperature", "0.029"}, {"humidity", "0.152"}, {"windy", "0.048"}});
  check_lines(format_root_gain(*tree, "humidity"),
              {"working.gain"_t("Ent"), "working.equals"_t("0.940 − 7/14 × 0.985 − 7/14 × 0.592", "0.152")});
  check_text(explain_root_split(*tree), "story.wins_entropy"_t("outlook", "0.247"));
}

TEST_CASE("explanation: information gain on Zhou's watermelon") {
  const auto tree = fit_tree_view_model(load_textbook_data("watermelon"), R"({"type": "id3"})");
  check_equation(format_node_impurity(*tree), "0.998");
  // The book prints 0.109 for 色泽, because it rounds the entropies first.
  check_root_gains(*tree, {{"色泽", "0.108"},
                           {"根蒂", "0.143"},
                           {"敲声", "0.141"},
                           {"纹理", "0.381"},
                           {"脐部", "0.289"},
                           {"触感", "0.006"},
                           {"密度", "0.262"},
                           {"含糖率", "0.349"}});
}

TEST_CASE("explanation: gain ratio, with and without the mean gain requirement") {
  const PreparedDataPtr data = load_textbook_data("weather");
  const auto tree = fit_tree_view_model(data, R"({"type": "c45"})");
  const std::vector<LocalizedText> outlook = format_root_gain(*tree, "outlook");
  check_text(outlook.back(), "working.ratio"_t("0.247", "1.577", "0.156"));
  check_equation(outlook.back(), "0.156");
  const std::vector<LocalizedText> windy = format_root_gain(*tree, "windy");
  check_equation(windy.at(2), "0.049");
  check_text(windy.back(), "working.below_mean"_t("0.119"));
  check_text(explain_root_split(*tree), "story.wins_ratio_above_mean"_t("outlook", "0.156"));
  check_text(explain_textbook_difference(tree->get_fit_input()), "working.ratio_aside"_t);

  const auto plain = fit_tree_view_model(data, R"({"type": "c45", "require_mean_gain": false})");
  CHECK(format_root_gain(*plain, "windy").size() == 3);
  check_text(explain_root_split(*plain), "story.wins_ratio"_t("outlook", "0.156"));
  CHECK(explain_textbook_difference(plain->get_fit_input()).empty());
}

TEST_CASE("explanation: Gini index, error rate and a tie") {
  const PreparedDataPtr data = load_textbook_data("weather");
  const auto gini = fit_tree_view_model(data, R"({"type": "id3", "criterion": "gini"})");
  check_equation(format_node_impurity(*gini), "0.459");
  check_root_gains(*gini, {{"outlook", "0.116"}, {"humidity", "0.092"}});
  check_text(explain_root_split(*gini), "story.wins_gini"_t("outlook", "0.116"));

  // Both outlook and humidity reduce the errors from 5 to 4.
  const auto error = fit_tree_view_model(data, R"({"type": "id3", "criterion": "error"})");
  check_text(format_node_impurity(*error), "working.impurity"_t("Err", "1 − 9/14", "0.357"));
  check_root_gains(*error, {{"outlook", "0.071"}, {"humidity", "0.071"}, {"windy", "0.000"}});
  check_text(explain_root_split(*error),
             join_sentences({"story.wins_error"_t("outlook", "0.071"), "story.tie"_t("humidity")}));
}

TEST_CASE("explanation: squared error on Li Hang's ten values") {
  // The sum of squares falls from 19.114 to 1.930. The gain is that difference per row.
  const auto tree = fit_tree_view_model(load_textbook_data("ten-values"), R"({"type": "cart"})");
  check_text(format_node_impurity(*tree), "working.mse"_t("1.911"));
  check_root_gains(*tree, {{"x", "1.718"}});
  check_text(explain_root_split(*tree), "story.wins_squared"_t("x ≤ 6.5", "1.718"));
  CHECK(explain_root_split(*tree).to_english().contains("mean squared error"));
}

TEST_CASE("explanation: fractional rows on Zhou's watermelon with missing values") {
  const auto tree = fit_tree_view_model(load_textbook_data("watermelon-missing"),
                                        R"({"type": "id3", "missing": "fractional"})");
  check_root_gains(*tree, {{"色泽", "0.252"},
                           {"根蒂", "0.171"},
                           {"敲声", "0.145"},
                           {"纹理", "0.424"},
                           {"脐部", "0.289"},
                           {"触感", "0.006"}});
  const std::vector<LocalizedText> lines = format_root_gain(*tree, "色泽");
  check_text(lines.at(0), "working.gain_with_missing"_t("Ent"));
  CHECK(lines.at(1).to_english().contains("14/17 × (0.985 − "));

  // Rows 8 and 10 lack 纹理, so each enters its branches with weights 7/15, 5/15 and 3/15.
  const TreeFitInput& fit_input = tree->get_fit_input();
  CHECK(explain_fractional_count(fit_input, tree->explain_node(kRoot).explanation).empty());
  std::vector<std::string> counts;
  for (std::size_t branch = 0; branch < 3; ++branch) {
    const NodeId child = tree->get_full_tree().get_child(kRoot, branch);
    counts.push_back(explain_fractional_count(fit_input, tree->explain_node(child).explanation).to_english());
  }
  CHECK(std::ranges::contains(counts, "why.fractional_count"_t("7.933", 7, "0.933", 2).to_english()));
  CHECK(std::ranges::contains(counts, "why.fractional_count"_t("5.667", 5, "0.667", 2).to_english()));
  CHECK(std::ranges::contains(counts, "why.fractional_count"_t("3.4", 3, "0.4", 2).to_english()));
}

TEST_CASE("explanation: missing values that go to one branch") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,a\n3,a\n4,b\n5,b\n,b\n");
  const auto check_rule = [&](const std::string& rule, const LocalizedText& expected,
                              const std::string& gain) {
    const auto tree = fit_tree_view_model(data, R"({"type": "cart", "missing": ")" + rule + "\"}");
    const Split split = find_root_candidate(*tree, "x").candidate.split;
    const GainBreakdown breakdown = tree->explain_node(kRoot).explanation.compute_gain_breakdown(split);
    check_text(explain_missing_side(tree->get_fit_input(), split, breakdown), expected);
    check_root_gains(*tree, {{"x", gain}});
  };
  check_rule("best_side", "working.missing_best_side"_t(1, "x"), "0.500");
  check_rule("most_common", "working.missing_filled"_t(1, "x"), "0.250");  // 1/2 − 4/6 × 3/8
  check_rule("fractional", {}, "0.400");                                   // 5/6 × 12/25
}

TEST_CASE("explanation: XGBoost's gain and leaf weight") {
  // From the mean 7.307, the rows with x ≤ 6.5 have G = 6 × 7.307 − 37.42 = 6.422 and H = 6.
  const PreparedDataPtr data = load_textbook_data("ten-values");
  const auto trainer = make_trainer(
      make_test_request(data, R"({"type": "xgboost", "lambda": 1, "gamma": 2, "max_depth": 1})"));
  TreeViewModel tree(data,
                     std::get<TreeFitInput>(trainer->make_member_task(0, 0, trainer->make_initial_state())));
  FrameBudget budget = make_unlimited_budget();
  tree.advance_fit(budget);
  check_lines(format_root_gain(tree, "x"),
              {"working.second_order"_t,
               "working.equals"_t("6.422²/(6 + 1) + (-6.422)²/(4 + 1) − 0²/(10 + 1)", "14.140"),
               "working.gamma"_t("2")});
  check_root_gains(tree, {{"x", "14.140"}});
  check_text(explain_root_split(tree), "story.wins_second_order"_t("x ≤ 6.5", "14.140"));
  check_equation(format_node_impurity(tree), "0");
  check_equation(format_node_impurity(tree, tree.get_full_tree().get_child(kRoot, 0)), "-0.9174");
  check_equation(format_node_impurity(tree, tree.get_full_tree().get_child(kRoot, 1)), "1.284");
  check_text(explain_textbook_difference(tree.get_fit_input()), "round.gain_aside"_t);
}

TEST_CASE("explanation: the narration follows a tree's growth and pruning") {
  const PreparedDataPtr data = load_textbook_data("weather");
  const auto tree = fit_tree_view_model(data, R"({"type": "id3"})");
  check_text(narrate_step(*tree, 0), "story.start"_t("14", "yes"));
  check_text(narrate_step(*tree, 1),
             join_sentences({"story.mixed"_t("14"), "story.wins_entropy"_t("outlook", "0.247")}));
  check_text(narrate_step(*tree, 3),
             join_sentences(
                 {"story.mixed"_t("5"), "story.wins_entropy"_t("humidity", "0.971"), "story.last_split"_t}));
  check_text(narrate_step(*tree, std::nullopt), "story.finished"_t(5, 2));

  const auto pruned =
      fit_tree_view_model(data, R"({"type": "id3", "prune": "cost_complexity", "alpha": 0.3})");
  CHECK(narrate_step(*pruned, 3).to_english().ends_with("story.pruning_next"_t.to_english()));
  CHECK(narrate_step(*pruned, 4).to_english().ends_with("story.pruned"_t(1, 5).to_english()));
  check_text(narrate_step(*pruned, std::nullopt),
             join_sentences({"story.pruned"_t(1, 5), "story.replay_pruning"_t}));
}

}  // namespace coppice
