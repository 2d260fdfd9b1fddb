#include "features/tree/tree_screen.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::unique_ptr<HeadlessApp> open_builtin_dataset(const std::string& id, Document document = {}) {
  auto app = make_idle_app(std::move(document));
  app->dispatch(SelectBuiltinDataset{id});
  app->run_until_idle();
  return app;
}

Document make_quiz_document() {
  Document document;
  document.view.tree_mode = TreeMode::Quiz;
  return document;
}

}  // namespace

TEST_CASE("the impurity after a split is measured on the rows that have the value") {
  const auto app = open_builtin_dataset("watermelon-missing");
  TreeViewModel& tree = *app->get_screen()->get_displayed_tree();
  const TableModel candidates =
      make_candidate_table(tree.get_fit_input(), tree.explain_node(kRoot).explanation);
  CHECK(candidates.get_cell(0, 0).text.to_english() == "纹理");
  CHECK(candidates.get_cell(0, 1).text.to_english() == "0.517");
  CHECK(candidates.get_cell(0, 2).text.to_english() == "0.424");
}

TEST_CASE("a fractional row count is explained") {
  const auto app = open_builtin_dataset("watermelon-missing");
  TreeViewModel& tree = *app->get_screen()->get_displayed_tree();
  CHECK(explain_fractional_count(tree.get_fit_input(), tree.explain_node(kRoot).explanation).empty());
  CHECK(explain_fractional_count(tree.get_fit_input(), tree.explain_node(1).explanation)
            .to_english()
            .starts_with("3.4 rows = 3 whole + 0.4 from 2 rows"));
}

TEST_CASE("min_leaf is 0 on Watermelon 2.0α and returns to its default on the next table") {
  const auto app = open_builtin_dataset("watermelon-missing");
  CHECK(app->get_screen()->get_displayed_tree()->get_full_tree().get_leaf_count() == 14);
  app->dispatch(SelectBuiltinDataset{"penguins"});
  app->run_until_idle();
  CHECK(app->get_screen()->get_displayed_tree()->get_fit_input().params.min_leaf == 1);
  CHECK(app->get_screen()->get_displayed_tree()->get_full_tree().get_leaf_count() < 20);
}

TEST_CASE("the quiz ignores manual splits without deleting them") {
  const auto app = open_builtin_dataset("iris");
  const std::vector<Feature>& features = app->get_data().schema.features;
  app->dispatch(SetManualSplit{{{}, features[0].name}, kRoot});
  app->run_until_idle();
  CHECK(app->get_screen()->get_displayed_tree()->get_full_tree().get_split(kRoot).feature == 0);
  app->dispatch(SetTreeMode{TreeMode::Quiz});
  app->run_until_idle();
  CHECK(app->get_screen()->get_displayed_tree()->get_full_tree().get_split(kRoot).feature == 2);
  CHECK(app->get_document().tree.splits.size() == 1);
}

TEST_CASE("the quiz restarts at the root whenever its tree changes") {
  const auto app = open_builtin_dataset("iris", make_quiz_document());
  const auto check_restarts = [&](const Action& change) {
    app->dispatch(RecordUndoStep{});
    app->dispatch(AnswerQuiz{0, 2});
    app->dispatch(AnswerQuiz{1, 3});
    app->dispatch(change);
    app->run_until_idle();
    CHECK(app->get_screen()->get_displayed_tree()->get_displayed_split_count() == 0);
    CHECK(app->get_document().view.quiz_answers.empty());
  };
  CHECK(app->get_screen()->get_displayed_tree()->get_displayed_split_count() == 0);
  check_restarts(SelectBuiltinDataset{"wine"});
  check_restarts(SetSeed{2});
  check_restarts(Undo{});
  check_restarts(SetModelSpec{{ModelType::Cart, {{Setting::MaxDepth, 3.0}}}});
}

TEST_CASE("side-by-side regression trees are labeled with the algorithm used") {
  Document document;
  document.view.tree_mode = TreeMode::SideBySide;
  const auto app = open_builtin_dataset("diabetes", document);
  std::string labels;
  for (const TreeScreen::ComparisonTree& tree : app->get_screen<TreeScreen>()->get_comparison_trees())
    labels += get_model_label(tree.type, Task::Regression).to_english() + "; ";
  CHECK(labels == "Multiway regression tree; CART; ");
}

}  // namespace coppice
