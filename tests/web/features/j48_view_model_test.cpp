#include "experiment/tree_format.h"
#include "export/tree_export.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "features/tree/tree_screen.h"
#include "web/app_helpers.h"

namespace coppice {

TEST_CASE("a raising step changes the displayed tree, and its nodes are explained as displayed") {
  std::size_t raised_count = 0;
  for (Seed seed = 1; seed <= 8; ++seed) {
    const PreparedDataPtr data = make_random_data({150, 3, 0.1}, seed);
    TreeViewModel view_model(data, make_test_tree_input(data, R"({"type": "j48"})"));
    FrameBudget budget;
    while (!view_model.is_finished()) view_model.advance_fit(budget);
    const Tree& full_tree = view_model.get_full_tree();
    const PruningResult& pruning = *view_model.get_pruning();
    const TableModel table = make_pruning_table(view_model.get_fit_input(), full_tree, pruning);
    for (std::size_t index = 0; index < pruning.steps.size(); ++index) {
      const PruningStep& step = pruning.steps[index];
      const Playhead playhead{full_tree.get_split_count() + index + 1};
      view_model.display_step(full_tree.get_split_count() + index + 1);
      const Tree& tree = view_model.get_displayed_tree();
      CHECK(table.get_cell(index, 0).text.to_english() ==
            format_node_path(data->schema, tree, step.node).to_english());
      if (!step.raising || !step.is_raised()) continue;
      ++raised_count;
      CHECK(narrate_tree(view_model, playhead).to_english().contains("raised"));
      CHECK(view_model.make_diagram({}).layout_tree->is_detached(step.raising->child));
      CHECK(view_model.get_focused_node({.node = step.raising->child}, playhead) == step.node);
      CHECK(view_model.explain_node(step.node).explanation.get_decision().is_redistributed);
      CHECK(!view_model.explain_grown_node(step.node).explanation.get_decision().is_redistributed);
      for (const NodeId leaf : collect_leaves(tree))
        CHECK(is_close(view_model.explain_node(leaf).explanation.get_decision().node.weight,
                       tree.get_weight(leaf)));
    }
  }
  CHECK(raised_count > 0);
}

TEST_CASE("a j48 leaf is exported with its misclassified rows") {
  Document document;
  document.tables["a.csv"] = parse_test_table("x,y\n1,a\n1,a\n1,a\n1,b\n2,b\n2,b\n2,b\n");
  document.data = {.file = "a.csv"};
  document.split = {};
  document.tree = {ModelType::J48};
  const auto app = make_idle_app(document);
  const TreeViewModel& tree = *app->get_screen()->get_displayed_tree();
  CHECK(format_tree_text(tree.get_fit_input(), tree.get_displayed_tree(), Language::English) ==
        "x ≤ 1 → a (4 rows, 1 misclassified)\nx > 1 → b (3 rows)\n");
}

TEST_CASE("side-by-side mode shows j48 in place of C4.5 while it is selected") {
  for (const auto& [selected, expected] :
       {std::pair(ModelType::J48, ModelType::J48), {ModelType::Cart, ModelType::C45}}) {
    Document document;
    document.tree = {selected};
    document.view.tree_mode = TreeMode::SideBySide;
    CHECK(make_idle_app(document)->get_screen<TreeScreen>()->get_comparison_trees().at(1).type == expected);
  }
}

}  // namespace coppice
