#include "evaluation/shap.h"

#include <bit>

#include "ensemble/ensemble.h"
#include "evaluation/partial_dependence.h"
#include "support/learning.h"

namespace coppice {
namespace {

// The first output of `tree`, which is the positive class's in random data, below `node` when only the
// features in the bit mask `known` are known.
double compute_coalition_value(const Tree& tree, NodeId node, std::span<const double> row, unsigned known) {
  const auto is_known = [&](std::size_t feature) { return (known >> feature & 1U) != 0; };
  const std::uint32_t feature = tree.get_split_feature(node);
  const int branch = tree.is_leaf(node)  ? kNoBranch
                     : is_known(feature) ? tree.get_branch(node, row[feature])
                                         : kEveryBranch;
  if (branch >= 0) return compute_coalition_value(tree, tree.get_child(node, branch), row, known);
  double value = branch == kNoBranch ? tree.get_value(node).front() : 0;
  for (std::size_t index = 0; branch == kNoBranch && index < tree.get_regressors().size(); ++index) {
    const Regressor& regressor = tree.get_regressors()[index];
    const Slope slope = tree.get_slopes(node)[index];
    if (is_known(regressor.feature)) value += slope.coefficient * (regressor.get_value(row) - slope.center);
  }
  for (std::uint32_t index = 0; branch == kEveryBranch && index < tree.get_branch_count(node); ++index)
    value += tree.get_branch_fraction(node, index) *
             compute_coalition_value(tree, tree.get_child(node, index), row, known);
  return value;
}

// Shapley's definition: the weighted mean of a feature's marginal contribution to every coalition.
Doubles compute_shapley_values(const Tree& tree, std::span<const double> row) {
  Doubles values(row.size());
  for (unsigned known = 0; known < 1U << row.size(); ++known) {
    const double size = std::popcount(known);
    for (std::size_t feature = 0; feature < row.size(); ++feature) {
      if ((known >> feature & 1U) != 0) continue;
      values[feature] += std::tgamma(size + 1) * std::tgamma(row.size() - size) /
                         std::tgamma(row.size() + 1.0) *
                         (compute_coalition_value(tree, kRoot, row, known | 1U << feature) -
                          compute_coalition_value(tree, kRoot, row, known));
    }
  }
  return values;
}

ShapExplainer explain_test_rows(const Model& model, const Dataset& data) {
  ShapExplainer explainer = unwrap(ShapExplainer::create(model, data.schema));
  explainer.set_rows(data.test);
  while (!explainer.extend(make_expired_deadline())) {
  }
  return explainer;
}

std::span<const double> get_row_contributions(const ShapExplainer& explainer, const DataMatrix& rows,
                                              std::size_t row) {
  return std::span(explainer.get_contributions()).subspan(row * rows.feature_count, rows.feature_count);
}

}  // namespace

TEST_CASE("a tree's SHAP values equal the brute-force Shapley values") {
  for (const auto& [class_count, model] : std::to_array<std::pair<std::size_t, std::string>>(
           {{2, R"({"type": "cart"})"},
            {3, R"({"type": "c45"})"},
            {2, R"({"type": "id3"})"},
            {3, R"({"type": "j48"})"},
            {2, R"({"type": "cart", "prune": "cost_complexity", "alpha": 0.02, "missing": "best_side"})"},
            {2, R"({"type": "cart", "max_depth": 0})"},
            {0, R"({"type": "cart", "max_depth": 6})"},
            {0, R"({"type": "cart", "leaf": "linear", "max_depth": 2})"}})) {
    for (const Seed seed : {1, 2, 3}) {
      const std::string description = model + " " + std::to_string(seed);
      CAPTURE(description);
      const PreparedDataPtr data = make_random_data({40, class_count, 0.1 * (seed - 1)}, seed);
      const std::shared_ptr<const Model> fitted = fit_test_model(data, model);
      const ShapExplainer explainer = explain_test_rows(*fitted, *data);
      CHECK(is_close(explainer.get_expected_value(),
                     compute_coalition_value(*as_tree(*fitted), kRoot, data->test.get_row(0), 0)));
      for (std::size_t row = 0; row < data->test.size(); row += 3)
        CHECK(are_all_close(get_row_contributions(explainer, data->test, row),
                            compute_shapley_values(*as_tree(*fitted), data->test.get_row(row))));
    }
  }
}

TEST_CASE("SHAP values and the expected value sum to the model's output") {
  for (const std::size_t class_count : {0, 2}) {
    for (const std::string model :
         {R"({"type": "cart"})", R"({"type": "random_forest", "size": 5})",
          R"({"type": "bagging", "size": 4})", R"({"type": "extra_trees", "size": 3})",
          R"({"type": "gradient_boosting", "size": 6})", R"({"type": "xgboost", "size": 6})",
          R"({"type": "adaboost", "size": 6})",
          R"({"type": "voting", "members": [{"type": "cart"}, {"type": "cart", "max_depth": 1}]})"}) {
      if (class_count == 0 && model.contains("adaboost")) continue;
      CAPTURE(model);
      const PreparedDataPtr data = make_random_data({40, class_count, 0.15});
      const std::shared_ptr<const Model> fitted = fit_test_model(data, model);
      const ShapExplainer explainer = explain_test_rows(*fitted, *data);
      const Doubles outputs = fitted->predict_outputs(data->test);
      for (std::size_t row = 0; row < data->test.size(); ++row) {
        const double total = std::ranges::fold_left(get_row_contributions(explainer, data->test, row),
                                                    explainer.get_expected_value(), std::plus());
        CHECK(
            is_close(explainer.get_output_kind() == OutputKind::LogOdds ? 1 / (1 + std::exp(-total)) : total,
                     outputs[row * fitted->get_output_count()]));
      }
    }
  }
}

TEST_CASE("a model that is not a sum of trees has no SHAP values, and says why") {
  const PreparedDataPtr data = make_random_data({30, 0});
  const auto get_refusal = [&](const std::string& model) {
    const Result<ShapExplainer> explainer = ShapExplainer::create(*fit_test_model(data, model), data->schema);
    return explainer ? "" : explainer.error().to_english();
  };
  CHECK(get_refusal(R"({"type": "knn"})").contains("another kind of learner"));
  CHECK(get_refusal(R"({"type": "adaboost", "size": 3})").contains("not a sum"));
}

TEST_CASE("partial dependence is the mean of the rows' own curves") {
  const PreparedDataPtr data = load_csv_data("a,b,y\n0,0,0.5\n0,1,2.5\n19,0,10.5\n19,1,30.5\n");
  const std::shared_ptr<const Model> model = fit_test_model(data, R"({"type": "cart"})");
  PartialDependence dependence(*model, *data, 0);
  while (!dependence.extend(make_expired_deadline())) {
  }
  CHECK(dependence.get_grid().size() == 20);
  CHECK(is_close(dependence.get_grid()[7], 7));
  CHECK(are_all_close(std::span(dependence.get_means()).subspan(9, 2), {1.5, 20.5}));
  CHECK(are_all_close(std::span(dependence.get_individual_curves()[1]).subspan(9, 2), {2.5, 30.5}));
}

}  // namespace coppice
