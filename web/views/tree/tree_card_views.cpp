#include "experiment/tree_format.h"
#include "features/common/common_charts.h"
#include "features/tree/tree_cards.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "views/common/member_cards.h"
#include "views/common/plot.h"
#include "views/layout/screen_views.h"
#include "views/tree/node_explanation_cards.h"
#include "views/tree/tree_activities.h"
#include "views/tree/tree_view.h"

namespace coppice {
namespace {

void draw_fractional_counts_note(Card& card, const TreeViewModel& view_model) {
  if (!has_fractional_counts(view_model.get_fit_input(), view_model.get_displayed_tree())) return;
  const LocalizedText note = "tree.fractional_counts"_t;
  Rect footer_rect =
      card.body.take_bottom(card.ui.measure_text_height(note, kTickStyle, card.body.get_width()), 4);
  card.draw_note(footer_rect, note, kTickStyle);
}

void draw_diagram_card(Card& card, TreeViewModel& view_model, NodeId focus) {
  const ViewState& view = card.context.view;
  if (get_effective_mode(view) == TreeMode::Manual) draw_manual_mode_buttons(card, view_model);
  if (view.open_member) draw_member_navigation(card);
  draw_fractional_counts_note(card, view_model);
  CollapseState collapse_state = view.collapse_state;
  if (const auto node = draw_tree_diagram(card, view_model.make_diagram(focus, view.selection),
                                          view_model.get_displayed_tree_id(), collapse_state))
    card.context.emit(SelectNode{*node});
  if (collapse_state != view.collapse_state) card.context.emit(SetCollapseState{collapse_state});
}

void draw_rule_table(Card& card, TreeViewModel& view_model, NodeId focus) {
  auto& [version, leaves] = card.ui.get_widget_state<std::pair<std::uint64_t, std::vector<NodeId>>>(card.id);
  if (std::exchange(version, view_model.get_displayed_tree_id()) != view_model.get_displayed_tree_id())
    leaves = collect_leaves(view_model.get_displayed_tree());
  if (card.context.view.open_member) draw_member_navigation(card);
  draw_fractional_counts_note(card, view_model);
  TableModel table_model =
      make_rule_table(view_model.get_fit_input(), view_model.get_displayed_tree(), leaves);
  if (const auto match = std::ranges::find(leaves, focus); match != leaves.end()) {
    table_model.selected_row = match - leaves.begin();
    card.draw_calculation_step(
        card.body, {{format_rule(view_model.get_fit_input(), view_model.get_displayed_tree(), focus)}});
  }
  if (const auto row = card.draw(table_model, card.body).row) card.context.emit(SelectNode{leaves[*row]});
}

void draw_leaf_regions(Card& card, TreeViewModel& view_model, NodeId focus) {
  const TreeFitInput& fit_input = view_model.get_fit_input();
  const std::vector<RowId>& rows = view_model.get_node_rows(focus);
  PlotOptions plot = fit_input.fits_residuals ? make_residual_plot(card.context, fit_input) : PlotOptions{};
  plot.draw_background = make_tree_background(view_model, card.context.app.get_slice(), focus);
  plot.restyle = [&rows, restyle = plot.restyle](RowId id, PointStyle& point_style) {
    if (restyle) restyle(id, point_style);
    point_style.is_faded = !std::ranges::binary_search(rows, id);
  };
  if (const auto hit = draw_plot(card, plot); hit && hit->kind == HitRegion::Kind::Node)
    card.context.emit(SelectNode{hit->id});
}

void draw_node_rows(Card& card, TreeViewModel& view_model) {
  // Selecting a row moves the focus to its leaf, but the table keeps the rows of the last selected node.
  auto& [version, listed_node] = card.ui.get_widget_state<std::pair<std::uint64_t, NodeId>>(card.id);
  const Selection& selection = card.context.view.selection;
  const bool is_stale =
      std::exchange(version, view_model.get_displayed_tree_id()) != view_model.get_displayed_tree_id();
  if (is_stale || !selection.row)
    listed_node = selection.node ? view_model.get_focused_node(selection, {}) : kRoot;
  if (listed_node != kRoot)
    card.draw_note(
        card.body,
        "rows.of_node"_t(LocalizedText::join(
            format_path_conditions(card.context.get_schema(), view_model.get_displayed_tree(), listed_node),
            "rule_text.and"_t)),
        kTickStyle);
  if (listed_node != kRoot) card.subject = "export.node_rows"_t;
  const std::vector<RowId> rows =
      listed_node == kRoot ? std::vector<RowId>{} : view_model.get_node_rows(listed_node);
  draw_prediction_table(card, listed_node == kRoot ? std::nullopt : std::optional(std::span(rows)),
                        [&](DataSplit data_split) { return view_model.predict_split(data_split); });
}

std::vector<LocalizedText> explain_tree_prediction(TreeViewModel& view_model, std::span<const double> row) {
  const Tree& tree = view_model.get_displayed_tree();
  const std::vector<WeightedNode> terminal_nodes = tree.find_terminal_nodes(row);
  const std::vector<double> outputs = tree.predict_outputs({row, row.size()});
  const LocalizedText prediction_text =
      view_model.get_fit_input().fits_residuals
          ? "new_row.prediction"_t(format_significant(outputs[0]))
          : format_prediction_message(view_model.get_data().schema, outputs,
                                      outputs_to_predictions(tree, view_model.get_data().schema, outputs)[0]);
  return {prediction_text, terminal_nodes.size() > 1 ? "new_row.shared"_t(terminal_nodes.size())
                           : tree.is_leaf(terminal_nodes[0].node)
                               ? format_rule(view_model.get_fit_input(), tree, terminal_nodes[0].node)
                               : "new_row.no_branch"_t};
}

void draw_tree_new_row(Card& card, TreeViewModel& view_model) {
  draw_new_row_form(card,
                    [&](std::span<const double> row) { return explain_tree_prediction(view_model, row); });
}

void draw_tree_errors(Card& card, TreeViewModel& view_model) {
  draw_error_analysis(card, [&](DataSplit data_split) { return view_model.predict_split(data_split); });
}

// Adapts a view of the displayed tree to a CardView. If `kGetNode` is given, the view also receives its
// result.
template <auto kDraw, auto... kGetNode>
void draw_with_tree(Card& card) {
  TreeViewModel& view_model = *card.context.app.get_screen()->get_displayed_tree();
  kDraw(card, view_model, kGetNode(view_model, card.context.document)...);
}

}  // namespace

std::span<const CardView> get_tree_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"tree.diagram", draw_with_tree<draw_diagram_card, get_highlighted_node>},
      {"tree.rules", draw_with_tree<draw_rule_table, get_highlighted_node>},
      {"space.regions", draw_with_tree<draw_leaf_regions, get_highlighted_node>},
      {"space.rows", draw_with_tree<draw_node_rows>},
      {"space.new", draw_with_tree<draw_tree_new_row>},
      {"why.why", draw_with_tree<draw_split_candidates, get_explained_node>},
      {"working.working", draw_with_tree<draw_gain_calculation, get_explained_node>},
      {"working.trial", draw_with_tree<draw_pruning_steps>},
      {"quality.path", draw_with_tree<draw_pruning_path>},
      {"quality.mistakes", draw_with_tree<draw_tree_errors>},
      {"hand.hand", draw_with_tree<draw_manual_split_controls, get_explained_node>},
      {"quiz.quiz", draw_with_tree<draw_quiz>},
      {"rival0.diagram", [](Card& card) { draw_comparison_diagram(card, 0); }},
      {"rival1.diagram", [](Card& card) { draw_comparison_diagram(card, 1); }},
      {"rival2.diagram", [](Card& card) { draw_comparison_diagram(card, 2); }},
      {"rival0_why.why", [](Card& card) { draw_comparison_candidates(card, 0); }},
      {"rival1_why.why", [](Card& card) { draw_comparison_candidates(card, 1); }},
      {"rival2_why.why", [](Card& card) { draw_comparison_candidates(card, 2); }},
  });
  return kViews;
}

}  // namespace coppice
