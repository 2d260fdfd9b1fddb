// ID3, C4.5 and CART on the same rows.
#include "features/common/common_charts.h"
#include "features/tree/tree_screen.h"
#include "views/tree/node_explanation_cards.h"
#include "views/tree/tree_activities.h"
#include "views/tree/tree_view.h"

namespace coppice {
namespace {

const TreeScreen::ComparisonTree& get_comparison_tree(const Card& card, std::size_t index) {
  return *std::ranges::find(card.context.app.get_screen<TreeScreen>()->get_comparison_trees(), index,
                            &TreeScreen::ComparisonTree::index);
}

}  // namespace

void draw_comparison_diagram(Card& card, std::size_t index) {
  const TreeScreen::ComparisonTree& tree = get_comparison_tree(card, index);
  TreeViewModel& view_model = *tree.view_model;
  const Schema& schema = card.context.get_schema();
  const DataSplit data_split = view_model.get_data().test.empty() ? DataSplit::Train : DataSplit::Test;
  const LocalizedText size = "report.tree_size"_t(view_model.get_displayed_tree().get_leaf_count(),
                                                  view_model.get_displayed_tree().compute_depth());
  const LocalizedText score = "text.pair"_t(
      format_score_name(schema, data_split),
      make_score_cell(schema, view_model.compute_displayed_error(data_split, card.context.budget)).text);
  const LocalizedText summary = LocalizedText::join({size, score}, " · ");
  card.draw_note(card.body, view_model.is_final_step_displayed() ? summary : "score.so_far"_t(summary),
                 kTickStyle);
  const CollapseState& current_state = card.context.view.side_by_side_collapse_states[index];
  CollapseState collapse_state = current_state;
  draw_tree_diagram(card, view_model.make_diagram(tree.first_differing_node),
                    view_model.get_displayed_tree_id(), collapse_state);
  if (collapse_state != current_state) card.context.emit(SetCollapseState{collapse_state, index});
}

void draw_comparison_candidates(Card& card, std::size_t index) {
  const TreeScreen::ComparisonTree& tree = get_comparison_tree(card, index);
  draw_split_candidates(card, *tree.view_model, tree.first_differing_node.value_or(kRoot));
}

}  // namespace coppice
