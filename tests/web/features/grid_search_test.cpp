#include "features/compare/compare_charts.h"
#include "features/compare/compare_screen.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::unique_ptr<HeadlessApp> run_grid_search(const std::string& model, const std::string& axes) {
  return make_idle_app(unwrap(read_project(R"({"data": {"sample": "iris"}, "model": {"type": "cart"},
      "page": {"screen": "compare", "tabs": {"compare": "sweep"}, "compare": {"folds": 2, "pinned": [)" +
                                           model + R"(], "sweep": [)" + axes + "]}}}")));
}

std::size_t count_active_axes(const std::string& model, const std::string& axes) {
  return run_grid_search(model, axes)->get_screen<CompareScreen>()->get_view_model().get_grid_axes().size();
}

}  // namespace

TEST_CASE("a grid search omits ineffective and duplicate axes") {
  const std::string cart = R"({"type": "cart"})";
  const std::string criterion = R"({"setting": "criterion", "values": ["gini", "entropy"]})";
  const std::string alpha = R"({"setting": "alpha", "values": [0.01, 0.1]})";
  CHECK(count_active_axes(cart, criterion) == 1);
  CHECK(count_active_axes(R"({"type": "gradient_boosting", "size": 2})", criterion) == 0);
  CHECK(count_active_axes(cart, criterion + "," + criterion) == 1);
  CHECK(count_active_axes(cart, alpha) == 0);
  CHECK(count_active_axes(cart, R"({"setting": "prune", "values": ["none", "cost_complexity"]},)" + alpha) ==
        2);
}

TEST_CASE("a grid point that fails to fit does not affect the other scores") {
  const auto app = run_grid_search(
      R"({"type": "cart"})", R"({"setting": "prune", "values": ["none", "reduced_error", "pessimistic"]})");
  const TableModel table = make_grid_search_table(app->get_screen<CompareScreen>()->get_view_model());
  for (std::size_t row = 0; row < 3; ++row)
    CHECK(is_missing(table.get_cell(row, table.columns.size() - 1).number) == (row == 1));
  CHECK(explain_grid_search_failures(app->get_screen<CompareScreen>()->get_view_model())
            .to_english()
            .contains("needs a validation set"));
}

}  // namespace coppice
