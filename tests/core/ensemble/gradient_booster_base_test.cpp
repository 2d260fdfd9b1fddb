#include "ensemble/gradient_booster_base.h"

#include "support/learning.h"

namespace coppice {
namespace {

// The median is 7, so the first residuals are −6, −5, −1 | 1, 3, 93.
constexpr std::string_view kOutlierTable = "x,y\n1,1\n1,2\n1,6\n2,8\n2,10\n2,100\n";

}  // namespace

TEST_CASE("absolute loss uses the median as its base score and median residuals as leaf values") {
  const PreparedDataPtr data = load_csv_data(kOutlierTable);
  const Ensemble ensemble = fit_test_ensemble(
      data, R"({"type": "gradient_boosting", "loss": "absolute", "size": 2, "learning_rate": 0.5})");
  CHECK(truncate_ensemble(ensemble, 0).predict_outputs(data->train) == Doubles(6, 7));
  CHECK(truncate_ensemble(ensemble, 1).predict_outputs(data->train) == Doubles{4.5, 4.5, 4.5, 8.5, 8.5, 8.5});
  CHECK(ensemble.predict_outputs(data->train) == Doubles{3.25, 3.25, 3.25, 9.25, 9.25, 9.25});
  CHECK(get_member_tree(ensemble.members[0]).get_impurity(kRoot) ==
        1);  // of the residual signs, independent of the outlier
}

TEST_CASE("Huber loss clips residuals at their 0.9 quantile") {
  // The median is 10. δ is the tenth of the eleven sorted absolute residuals, 9.
  const PreparedDataPtr data =
      load_csv_data("x,y\n1,1\n1,2\n1,3\n1,7\n1,9\n2,10\n2,11\n2,12\n2,14\n2,15\n2,500\n");
  const Ensemble ensemble = fit_test_ensemble(
      data, R"({"type": "gradient_boosting", "loss": "huber", "size": 1, "learning_rate": 1})");
  const Doubles predictions = ensemble.predict_outputs(data->train);
  CHECK(is_close(predictions.front(), 10 - 7 + (-2 - 1 + 0 + 4 + 6) / 5.0));
  CHECK(is_close(predictions.back(), 10 + 3 + (-3 - 2 - 1 + 1 + 2 + 9) / 6.0));
}

TEST_CASE("log loss takes one Newton step from the log prior") {
  const std::string model = R"({"type": "gradient_boosting", "size": 1, "learning_rate": 1})";
  const PreparedDataPtr binary_data = load_csv_data("x,y\n1,a\n1,a\n2,a\n2,b\n");
  const Ensemble binary_ensemble = fit_test_ensemble(binary_data, model);
  const double step = 0.5 / (2 * 0.25 * 0.75);
  CHECK(are_all_close(get_member_tree(binary_ensemble.members[0]).predict_outputs(binary_data->train),
                      {-step, -step, step, step}));
  const Doubles p = binary_ensemble.predict_outputs(binary_data->train);
  CHECK(is_close(p[7], 1 / (1 + 3 * std::exp(-step))));
  CHECK(is_close(binary_ensemble.members[0].train_loss, -std::log(p[0] * p[2] * p[4] * p[7]) / 4));

  const PreparedDataPtr multiclass_data = load_csv_data("x,y\n1,a\n1,a\n2,b\n2,c\n");
  const Member first_round = fit_test_ensemble(multiclass_data, model).members[0];
  CHECK(first_round.models.size() == 3);
  CHECK(is_close(get_member_tree(first_round, 0).predict_outputs(multiclass_data->train)[0],
                 2.0 / 3 * 1 / (2 * 0.25)));
  CHECK(is_close(get_member_tree(first_round, 2).predict_outputs(multiclass_data->train)[3], 2.0 / 3 * step));
}

TEST_CASE("XGBoost doubles the hessian for more than two classes") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n1,a\n2,b\n2,c\n");
  const Ensemble ensemble = fit_test_ensemble(data, R"({"type": "xgboost", "size": 1})");
  const Tree& tree = get_member_tree(ensemble.members[0]);
  CHECK(are_all_close(tree.predict_outputs(data->train), {0.5, 0.5, -0.5, -0.5}));  // G = ∓1, H = 1, λ = 1
  CHECK(tree.get_weight(1) == 2);
  CHECK(is_close(tree.get_impurity(1), -0.5));
}

TEST_CASE("XGBoost can split missing from non-missing values, and requires a gain above γ") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,0.5\n1,0.5\n?,3.5\n?,3.5\n");
  const auto fit_first_tree = [&](const std::string& gamma) {
    return get_member_tree(
        fit_test_ensemble(data, R"({"type": "xgboost", "size": 1, "gamma": )" + gamma + "}").members[0]);
  };
  CHECK(fit_first_tree("5.99").get_split(kRoot).threshold == kInfinity);
  CHECK(fit_first_tree("5.99").predict_outputs(data->train) == Doubles{-1, -1, 1, 1});
  CHECK(fit_first_tree("6").get_leaf_count() == 1);  // 3²/3 + 3²/3
}

TEST_CASE("a single class has probability 1 and zero loss") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,a\n3,a\n");
  for (const std::string model : {R"("gradient_boosting")", R"("gradient_boosting", "start": "zero")",
                                  R"("xgboost")", R"("xgboost", "base_score": 0.2)"}) {
    const Ensemble ensemble = fit_test_ensemble(data, R"({"size": 2, "type": )" + model + "}");
    CHECK(ensemble.predict_outputs(data->train) == Doubles{1, 1, 1});
    CHECK(ensemble.members.back().train_loss == 0);
  }
}

TEST_CASE("gradient boosting on classes still learns when cross-validation prunes its trees") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,a\n3,a\n4,a\n5,a\n6,b\n7,b\n8,b\n9,b\n10,b\n");
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "gradient_boosting", "size": 3, "prune": "cost_complexity"})");
  CHECK(ensemble.select_classes(ensemble.predict_outputs(data->train)) == data->train.targets);
}

TEST_CASE("a booster that diverges stops with finite predictions") {
  const PreparedDataPtr data = load_csv_data(kOutlierTable);
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "gradient_boosting", "learning_rate": 1e20})");
  CHECK(ensemble.early_stop.reason == EarlyStop::Reason::Overflow);
  CHECK(std::isfinite(ensemble.predict_outputs(data->train)[0]));
}

}  // namespace coppice
