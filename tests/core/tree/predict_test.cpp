#include "support/learning.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

Doubles predict_by_recursion(const Tree& tree, NodeId node, std::span<const double> row) {
  const int branch =
      tree.is_leaf(node) ? kNoBranch : tree.get_split(node).get_branch(row[tree.get_split(node).feature]);
  if (branch == kNoBranch) return {tree.get_value(node).begin(), tree.get_value(node).end()};
  if (branch != kEveryBranch) return predict_by_recursion(tree, tree.get_child(node, branch), row);
  Doubles blended(tree.get_output_count());
  for (std::size_t child_index = 0; child_index < tree.get_branch_count(node); ++child_index) {
    const NodeId child = tree.get_child(node, child_index);
    const Doubles child_outputs = predict_by_recursion(tree, child, row);
    for (std::size_t k = 0; k < blended.size(); ++k)
      blended[k] += child_outputs[k] * tree.get_weight(child) / tree.get_weight(node);
  }
  return blended;
}

Doubles grid_to_rows(const PredictionGrid& grid) {
  Doubles rows;
  for (const double y : grid.ys) {
    for (const double x : grid.xs) {
      Doubles row(grid.base_row.begin(), grid.base_row.end());
      row[grid.x_feature] = x;
      if (grid.y_feature) row[*grid.y_feature] = y;
      rows.insert(rows.end(), row.begin(), row.end());
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("a row's prediction is independent of batching and of the no-missing-values fast path") {
  for (const double missing_rate : {0.0, 0.3}) {
    const PreparedDataPtr data = make_random_data({600, 0, missing_rate});
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart", "max_depth": 12})");
    if (missing_rate == 0) input.sample.features = {Continuous, Discrete};
    const Tree tree = unwrap(build_tree(input));
    const PredictionInput rows(data->test);
    const Doubles outputs = tree.predict_outputs(rows.scan_for_missing());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      CHECK(outputs[row] == tree.predict_outputs(rows.slice_batches(row, 1))[0]);
      CHECK(is_close(outputs[row], predict_by_recursion(tree, kRoot, rows.get_row(row))[0]));
    }
  }
}

TEST_CASE("predictions with missing values and unseen categories match a recursive reference") {
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({61, class_count, 0.2});
    for (const char* model :
         {R"({"type": "id3"})", R"({"type": "cart"})", R"({"type": "c45", "missing": "most_common"})"}) {
      const Tree tree = fit_test_tree(data, model);
      const Doubles outputs = tree.predict_outputs(data->test);
      for (std::size_t row = 0; row < data->test.size(); ++row) {
        CHECK(
            are_all_close(std::span(outputs).subspan(row * tree.get_output_count(), tree.get_output_count()),
                          predict_by_recursion(tree, kRoot, data->test.get_row(row))));
      }
    }
  }
}

TEST_CASE("a missing value blends the branches, and an unseen category stops at the node") {
  const PreparedDataPtr data =
      load_csv_data("c,y\np,a\np,a\np,a\nq,b\n?,b\nr,b\n", "", R"("split": {"test_rows": [5, 6]})");
  for (const char* model : {R"({"type": "id3"})", R"({"type": "cart"})"})
    CHECK(fit_test_tree(data, model).predict_outputs(data->test) == Doubles{0.75, 0.25, 0.75, 0.25});
  CHECK(fit_test_tree(data, R"({"type": "id3", "missing": "most_common"})").predict_outputs(data->test) ==
        Doubles{1, 0, 0.75, 0.25});
}

TEST_CASE("grid predictions match row predictions at the same points") {
  const Doubles fine{-1, 0.1, 0.3, 0.5, 0.6, 0.9, 2};
  const Doubles coarse{0, 0.5, 1, 1.5, 2.5, 3};
  const Doubles categories{0, 1, 2, 3, 4};
  const Doubles unused{0};
  for (const std::size_t class_count : {0, 3}) {
    const PreparedDataPtr data = make_random_data({60, class_count, 0.2});
    for (const char* spec_json :
         {R"({"type": "id3"})", R"({"type": "cart"})", R"({"type": "random_forest", "size": 3})",
          R"({"type": "adaboost", "size": 3})", R"({"type": "xgboost", "size": 2})"}) {
      const auto model = unwrap(fit_model(make_fit_task(make_test_request(data, spec_json))));
      for (std::size_t row = 0; row < 6; ++row) {
        const std::span<const double> base = data->test.get_row(row);
        for (const PredictionGrid& grid : {PredictionGrid{base, Continuous, Discrete, fine, coarse},
                                           PredictionGrid{base, LowCardinality, Continuous, categories, fine},
                                           PredictionGrid{base, Discrete, std::nullopt, coarse, unused}}) {
          CHECK(are_all_close(model->predict_outputs(grid),
                              model->predict_outputs({grid_to_rows(grid), base.size()})));
        }
      }
    }
  }
}

}  // namespace coppice
