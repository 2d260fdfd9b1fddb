#include "features/ensemble/ensemble_explanation.h"

#include "web/features/explanation_helpers.h"

namespace coppice {
namespace {

// A fully trained ensemble and the text for each of its rounds.
class ExplainedEnsemble {
 public:
  ExplainedEnsemble(const PreparedDataPtr& data, const std::string& model_json, Seed seed = 1)
      : view_model(data, make_test_request(data, model_json, seed)) {
    view_model.get_run().run_locally(Deadline::make_unlimited());
  }

  const RoundDetail& get_round(std::size_t index) {
    return *view_model.compute_round_detail({index}, budget_);
  }
  std::vector<CalculationStep> explain(std::size_t index) {
    return explain_round(view_model, get_round(index));
  }
  LocalizedText narrate(std::size_t index) {
    return narrate_boosting(view_model, &get_round(index), budget_);
  }
  LocalizedText narrate_start() { return narrate_boosting(view_model, nullptr, budget_); }

  EnsembleViewModel view_model;

 private:
  FrameBudget budget_ = make_unlimited_budget();
};

}  // namespace

TEST_CASE("explanation: a bootstrap sample's counts match its draws") {
  ExplainedEnsemble bagging(load_textbook_data("ten-points"), R"({"type": "bagging", "size": 5})");
  check_text(narrate_bagging(bagging.view_model, nullptr), "story.no_bags"_t(10));
  for (std::size_t index = 0; index < 5; ++index) {
    const RoundDetail& round = bagging.get_round(index);
    std::array<int, 3> row_counts{};  // drawn never, once, and more than once
    for (std::uint32_t row = 0; row < 10; ++row)
      ++row_counts[std::min<std::size_t>(std::ranges::count(round.sampled_rows, row), 2)];
    const auto [never, once, repeated] = row_counts;
    check_text(narrate_bagging(bagging.view_model, &round), "story.bag"_t(index + 1, 10, repeated, never));
    const std::vector<CalculationStep> steps = explain_bag(bagging.view_model, round);
    CHECK(steps.size() == 2);
    check_lines(steps.at(0).lines, {"bag.counts"_t(once, repeated, never)});
    check_lines(steps.at(1).lines, {"bag.out_of_bag"_t(never, 10, std::to_string(10 * never) + ".0%"),
                                    "bag.expected"_t("34.9%", "36.8%")});  // 0.9¹⁰ and 1/e
  }
  CHECK("story.bag"_t(1, 10, 1, 1).to_english().contains("1 was drawn"));
}

TEST_CASE("explanation: smaller bags, bags without replacement and random features") {
  const PreparedDataPtr data = load_textbook_data("weather");
  const auto check_narration = [&](const std::string& model_json, const LocalizedText& expected) {
    ExplainedEnsemble bagging(data, model_json);
    check_text(narrate_bagging(bagging.view_model, &bagging.get_round(0)), expected);
  };
  check_narration(R"({"type": "bagging", "size": 1, "replace": false, "sample": 0.5})",
                  "story.bag_without_replacement"_t(1, 7, 7));
  check_narration(R"({"type": "bagging", "size": 1, "replace": false})", "story.bag_same"_t(1, 14));
  check_narration(R"({"type": "bagging", "size": 1, "replace": false, "feature_sample": 0.5})",
                  "story.bag_features"_t(1, 14));
  check_narration(R"({"type": "extra_trees", "size": 1})", "story.bag_extra"_t(1, 14));

  ExplainedEnsemble half(data, R"({"type": "bagging", "size": 1, "sample": 0.5})");
  check_text(explain_bag(half.view_model, half.get_round(0)).at(1).lines.back(),
             "bag.expected_draws"_t("59.5%", 7));  // (13/14)⁷
  ExplainedEnsemble forest(data, R"({"type": "random_forest", "size": 1})");
  check_lines(explain_bag(forest.view_model, forest.get_round(0)).back().lines,
              {"bag.features_per_split"_t(2, 4)});
}

TEST_CASE("explanation: AdaBoost on Li Hang's ten points") {
  // Example 8.1 has e = 3/10, 3/14 and 2/11. The factors are √((1 − e)/e) and its inverse; Z = 2√(e(1 − e)).
  struct ExpectedRound {
    const char *error, *percent, *alpha, *wrong_factor, *right_factor, *z;
    int wrong_count;
  };
  constexpr ExpectedRound kRounds[] = {{"0.300", "30.0%", "0.424", "1.528", "0.655", "0.917", 3},
                                       {"0.214", "21.4%", "0.650", "1.915", "0.522", "0.821", 3},
                                       {"0.182", "18.2%", "0.752", "2.121", "0.471", "0.771", 4}};
  ExplainedEnsemble boosting(load_textbook_data("ten-points"), R"({"type": "adaboost", "size": 3,
      "base": {"type": "cart", "max_depth": 1, "criterion": "error"}})");
  check_text(boosting.narrate_start(), "story.equal_weights"_t(10));
  for (std::size_t index = 0; index < 3; ++index) {
    const ExpectedRound& expected = kRounds[index];
    const std::vector<CalculationStep> steps = boosting.explain(index);
    check_text(steps.at(0).lines.at(1), "round.error_value"_t(expected.error, expected.wrong_count));
    check_equation(steps.at(1).lines.at(1), expected.alpha);
    check_text(steps.at(2).lines.at(1),
               "round.weight_factors"_t(expected.wrong_factor, expected.right_factor, expected.z));
    check_text(boosting.narrate(index),
               "story.round_adaboost"_t(index + 1, expected.percent, expected.alpha));
  }
}

TEST_CASE("explanation: SAMME with a learning rate, and AdaBoost.R2") {
  // A stump separates one of iris's three classes, so e = 1/3 and α = 0.5 × ½ (ln 2 + ln 2).
  ExplainedEnsemble samme(load_textbook_data("iris"),
                          R"({"type": "adaboost", "size": 1, "learning_rate": 0.5})");
  check_equation(samme.explain(0).at(1).lines.at(1), "0.347");

  ExplainedEnsemble r2(load_textbook_data("ten-values"),
                       R"({"type": "adaboost", "size": 1, "base": {"type": "cart", "max_depth": 2}})");
  const RoundDetail& round = r2.get_round(0);
  const Doubles outputs = round.model->predict_outputs(r2.view_model.get_data().train);
  Doubles errors;
  for (const double target : r2.view_model.get_data().train.targets)
    errors.push_back(std::abs(target - outputs[errors.size()]));
  const double error = std::ranges::fold_left(errors, 0.0, std::plus{}) / std::ranges::max(errors) / 10;
  const std::string alpha = format_fixed(std::log((1 - error) / error), 3);
  check_text(r2.explain(0).at(0).lines.at(1), "round.error_r2"_t(format_fixed(error, 3)));
  CHECK(r2.explain(0).at(1).lines.at(1).to_english().ends_with(" = " + alpha));
  check_text(r2.narrate(0), "story.round_r2"_t(1, format_percent(error), alpha));
}

TEST_CASE("explanation: AdaBoost stops at a perfect member or at chance level") {
  ExplainedEnsemble perfect(load_csv_data("x,y\n1,a\n2,a\n3,b\n"), R"({"type": "adaboost"})");
  check_text(perfect.explain(0).back().lines.at(1), "round.perfect"_t);
  check_text(perfect.narrate(0), "stopped.perfect"_t);

  ExplainedEnsemble chance(load_csv_data("x,y\n1,a\n1,b\n2,a\n2,b\n"), R"({"type": "adaboost"})");
  check_text(chance.narrate_start(), "stopped.chance"_t(1, "0.500", "0.500"));

  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,b\n3,b\n4,a\n5,a\n6,b\n");
  std::size_t late_stop_count = 0;
  for (Seed seed = 0; seed < 20; ++seed) {
    ExplainedEnsemble late(data, R"({"type": "adaboost", "resample": true, "base": {"type": "cart"}})", seed);
    const std::size_t member_count = late.view_model.get_members().size();
    if (member_count < 2 || late.view_model.get_members().back().error > 0) continue;
    ++late_stop_count;
    const std::vector<CalculationStep> steps = late.explain(member_count - 1);
    check_text(steps.at(0).lines.at(1), "round.error_value"_t("0.000", 0));
    check_text(steps.back().lines.at(1), "round.perfect_late"_t("0.5"));
    check_text(late.narrate(member_count - 1), "stopped.perfect_late"_t(member_count));
  }
  CHECK(late_stop_count > 0);
}

TEST_CASE("explanation: the boosting tree on Li Hang's ten values") {
  // Example 8.2's sums of squares, without its intermediate rounding, divided by the 10 rows.
  constexpr const char* kLosses[] = {"0.193", "0.080", "0.048", "0.031", "0.023", "0.017"};
  ExplainedEnsemble boosting(load_textbook_data("ten-values"), R"({"type": "gradient_boosting", "size": 6,
      "max_depth": 1, "learning_rate": 1, "start": "zero"})");
  check_text(boosting.narrate_start(), "story.first_value"_t("0"));
  for (std::size_t index = 0; index < 6; ++index) {
    const std::vector<CalculationStep> steps = boosting.explain(index);
    check_lines(steps.at(0).lines, {"round.residuals"_t, "round.residual_squared"_t});
    check_lines(steps.at(1).lines, {"round.tree"_t(2), "round.leaf_mean"_t});
    check_lines(steps.at(2).lines,
                {"round.add"_t, "round.update"_t("1", index + 1), "round.mse_now"_t(kLosses[index])});
    check_text(boosting.narrate(index), "story.round_gradient"_t(index + 1, "1", kLosses[index]));
  }
}

TEST_CASE("explanation: each gradient booster's formulas match its loss") {
  const auto check_formulas = [](const std::string& dataset_id, const std::string& fields,
                                 const LocalizedText& gradient, const LocalizedText& leaf) {
    ExplainedEnsemble boosting(load_textbook_data(dataset_id), R"({"size": 1, )" + fields + "}");
    check_text(boosting.explain(0).at(0).lines.at(1), gradient);
    check_text(boosting.explain(0).at(1).lines.at(1), leaf);
  };
  const std::string friedman = R"("type": "gradient_boosting")";
  check_formulas("ten-values", friedman + R"(, "loss": "absolute")", "round.residual_absolute"_t,
                 "round.leaf_median"_t);
  check_formulas("ten-values", friedman + R"(, "loss": "huber")", "round.residual_huber"_t,
                 "round.leaf_huber"_t);
  check_formulas("ten-points", friedman, "round.residual_log"_t, "round.leaf_newton"_t(""));
  check_formulas("iris", friedman, "round.residual_log"_t, "round.leaf_newton"_t("2/3 × "));
  const std::string xgboost = R"("type": "xgboost", "lambda": 2, "gamma": 0.5)";
  const LocalizedText leaf_weight = "round.leaf_second_order"_t("2", "0.5");
  check_formulas("ten-values", xgboost, "round.gradients_squared"_t, leaf_weight);
  check_formulas("ten-points", xgboost, "round.gradients_logistic"_t, leaf_weight);
  check_formulas("iris", xgboost, "round.gradients_softmax"_t, leaf_weight);

  ExplainedEnsemble weather(load_textbook_data("weather"), R"({"type": "gradient_boosting", "size": 1})");
  check_text(weather.narrate_start(), "story.first_probability"_t("yes", "64.3%"));  // 9/14
  check_text(weather.explain(0).at(0).note, "round.own_class"_t("yes"));
}

}  // namespace coppice
