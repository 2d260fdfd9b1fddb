#include "experiment/tree_format.h"
#include "web/features/explanation_helpers.h"

namespace coppice {
namespace {

struct PruningText {
  LocalizedText sentence;
  std::vector<LocalizedText> calculation;
};

PruningText format_last_pruning_step(const PreparedDataPtr& data, const std::string& model_json) {
  const auto tree = fit_tree_view_model(data, model_json);
  const PruningStep& step = tree->get_pruning()->steps.back();
  return {format_pruning_step(tree->get_fit_input(), tree->get_full_tree(), step),
          format_pruning_calculation(tree->get_fit_input(), step)};
}

// The subtree in chapter 4 of Quinlan's C4.5 book: pure leaves of 6, 9 and 1 rows.
PreparedDataPtr make_congress_data() {
  std::string csv = "spending,party\nu,republican\n";
  for (int row = 0; row < 15; ++row) csv += row < 6 ? "n,democrat\n" : "y,democrat\n";
  return load_csv_data(csv);
}

// Zhou's table 4.2. He resolves ties in favor of 是.
PreparedDataPtr load_watermelon_holdout() {
  return load_textbook_data("watermelon", R"("features": ["脐部"], "classes": ["是", "否"])",
                            R"("split": {"validation_rows": [4, 5, 8, 9, 11, 12, 13]})");
}

}  // namespace

TEST_CASE("explanation: validation pruning on Zhou's watermelon") {
  // The split on 脐部 raises the validation accuracy from 3/7 = 42.9% to 5/7 = 71.4%.
  const PreparedDataPtr data = load_watermelon_holdout();
  const PruningText text = format_last_pruning_step(data, R"({"type": "id3", "prune": "reduced_error"})");
  check_text(text.sentence,
             "trial.sentence"_t("trial.subject"_t("脐部", 3), "trial.right"_t(7, 5, 3), "trial.kept"_t));
  check_lines(text.calculation, {"trial.as_subtree"_t("trial.wrong_rows"_t(2, 7)),
                                 "trial.as_leaf"_t("trial.wrong_rows"_t(4, 7))});

  const auto tree = fit_tree_view_model(data, R"({"type": "id3", "pre_prune": "validation"})");
  const auto test = tree->explain_node(kRoot).explanation.get_decision().validation;
  check_text(format_validation_test(tree->get_fit_input(), test.value_or(ValidationTest{})),
             "test.validation_classes"_t(7, 3, 5));
}

TEST_CASE("explanation: reduced-error pruning of a regression tree") {
  // The leaves predict 1.5 and 5.5, and the root predicts 3.5.
  const PreparedDataPtr data =
      load_csv_data("x,y\n1,1.5\n2,5.5\n1,3.5\n2,4.5\n", "", R"("split": {"validation_rows": [3, 4]})");
  const PruningText text = format_last_pruning_step(data, R"({"type": "cart", "prune": "reduced_error"})");
  check_text(text.sentence, "trial.sentence"_t("trial.subject"_t("x ≤ 1.5", 2),
                                               "trial.squares"_t(2, "5.000", "1.000"), "trial.cut"_t));
  check_lines(text.calculation, {"trial.as_subtree"_t("trial.squared_error"_t("5.000", 2)),
                                 "trial.as_leaf"_t("trial.squared_error"_t("1.000", 2))});
}

TEST_CASE("explanation: cost-complexity pruning on Quinlan's weather") {
  // The 5 leaves are pure, so the root's g(t) is its entropy 0.9403 divided by 4.
  const PreparedDataPtr data = load_textbook_data("weather");
  const LocalizedText subject = "trial.subject"_t("outlook", 5);
  const PruningText pruned =
      format_last_pruning_step(data, R"({"type": "id3", "prune": "cost_complexity", "alpha": 0.3})");
  check_text(pruned.sentence,
             "trial.sentence"_t(subject, "trial.weak_link"_t("0.2351", "0.3"), "trial.cut"_t));
  check_equation(pruned.calculation.at(0), "1.5");
  check_equation(pruned.calculation.at(1), "1.24");
  check_equation(pruned.calculation.at(2), "0.2351");
  check_text(
      format_last_pruning_step(data, R"({"type": "id3", "prune": "cost_complexity", "alpha": 0.1})").sentence,
      "trial.sentence"_t(subject, "trial.strong_link"_t("0.2351", "0.1"), "trial.kept"_t));
}

TEST_CASE("explanation: pessimistic pruning of Quinlan's example") {
  // The book has 3.273 too. Its U(1, 16) = 0.157 approximates the exact binomial bound, 0.1596.
  const PruningText text =
      format_last_pruning_step(make_congress_data(), R"({"type": "id3", "prune": "pessimistic"})");
  check_text(text.sentence, "trial.sentence"_t("trial.subject"_t("spending", 3),
                                               "trial.estimates"_t("3.273", "2.554"), "trial.cut"_t));
  check_lines(text.calculation,
              {"trial.as_subtree"_t("trial.leaf_estimates"_t(3, 0, "3.273")),
               "trial.as_leaf"_t("16 × U(1, 16) = 16 × 0.160 = 2.554"), "trial.bound"_t("0.25")});
}

TEST_CASE("explanation: MDL pruning") {
  // Subtree: 1 + 3 × 2 bits, and log₂ 4 + log₂ 5 + log₂ 1. Leaf: 2 bits, and log₂ 9 + log₂ 16.
  const PruningText text =
      format_last_pruning_step(make_congress_data(), R"({"type": "id3", "prune": "mdl"})");
  check_text(text.sentence, "trial.sentence"_t("trial.subject"_t("spending", 3),
                                               "trial.bits"_t("11.322", "9.170"), "trial.cut"_t));
  check_lines(text.calculation, {"trial.as_subtree"_t("trial.bit_sum"_t("7.000", "4.322", "11.322")),
                                 "trial.as_leaf"_t("trial.bit_sum"_t("2.000", "7.170", "9.170"))});
}

TEST_CASE("explanation: the chi-square test on Quinlan's weather") {
  // With 2 degrees of freedom, p = exp(−χ²/2).
  const auto tree = fit_tree_view_model(load_textbook_data("weather"), R"({"type": "id3", "chi2_p": 0.5})");
  const auto test = tree->explain_node(kRoot).explanation.get_decision().chi_square;
  check_text(format_chi_square_test(test.value_or(ChiSquareTest{})), "test.chi_square"_t("3.547", 2, "0.17"));
}

}  // namespace coppice
