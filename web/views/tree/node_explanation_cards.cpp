#include "views/tree/node_explanation_cards.h"

#include "experiment/tree_format.h"
#include "features/common/common_charts.h"
#include "features/tree/tree_cards.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "figures/markup.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Returns the selected candidate's index in the ranking, or 0 (the best) if none is selected.
std::size_t find_selected_candidate_index(const NodeExplanation& node, const Selection& selection) {
  const auto match =
      std::ranges::find(node.get_ranking(), selection.candidate_feature,
                        [](const RankedCandidate& ranked) { return ranked.candidate.split.feature; });
  return match == node.get_ranking().end() ? 0 : match - node.get_ranking().begin();
}

void draw_class_counts(Card& card, const Rect& rect, const NodeStats& node_stats,
                       const LocalizedText& size_title) {
  const Schema& schema = card.context.get_schema();
  std::vector<std::vector<TableCell>> rows;
  for (std::size_t k = 0; k < node_stats.value.size(); ++k) {
    if (node_stats.value[k] > 0)
      rows.push_back({make_prediction_cell(schema, k),
                      TableCell::from_rounded(node_stats.value[k] * node_stats.weight),
                      TableCell::from_fraction(node_stats.value[k])});
  }
  card.draw(
      TableModel::from_rows({{schema.target, Align::Left, true}, {size_title}, {"column.share"_t}}, rows),
      rect);
}

float draw_gain_steps(Card& card, Rect rect, TreeViewModel& view_model, NodeId node) {
  constexpr float kMinFigureHeight = 104;
  const float start_y = rect.top;
  const TreeFitInput& fit_input = view_model.get_fit_input();
  TreeViewModel::NodeDetails& node_details = view_model.explain_node(node);
  const NodeExplanation& explanation = node_details.explanation;
  CalculationStep calculation{format_impurity_steps(fit_input, explanation.get_decision().node),
                              explain_fractional_count(fit_input, explanation)};
  if (view_model.get_full_tree().has_linear_leaves())
    calculation.lines.insert(calculation.lines.begin(),
                             "condition.equals"_t(card.context.get_schema().target,
                                                  format_leaf_equation(card.context.get_schema(),
                                                                       view_model.get_full_tree(), node)));
  const auto allocate_remaining_rect = [&] {
    return rect.take_top(std::max(rect.get_height(), kMinFigureHeight));
  };
  if (explanation.get_ranking().empty()) {
    if (calculation.lines.empty()) return 0;
    card.draw_calculation_step(rect, calculation);
    if (fit_input.has_classes())
      draw_class_counts(card, allocate_remaining_rect(), explanation.get_decision().node,
                        get_size_title(fit_input, view_model.get_full_tree()));
    return rect.top - start_y;
  }

  const SplitDecision& decision = explanation.get_decision();
  const Selection& selection = card.context.view.selection;
  const RankedCandidate ranked =
      decision.forced_candidate && !selection.candidate_feature
          ? RankedCandidate{*decision.forced_candidate}
          : explanation.get_ranking()[find_selected_candidate_index(explanation, selection)];
  const TreeViewModel::NodeDetails::CandidateDetails& detail =
      node_details.get_candidate_details(ranked.candidate);
  for (const LocalizedText& line :
       format_gain_steps(fit_input, explanation.get_decision(), ranked, detail.breakdown))
    calculation.lines.push_back(line);
  if (decision.chi_square) calculation.lines.push_back(format_chi_square_test(*decision.chi_square));
  calculation.note = join_sentences(
      {calculation.note, explain_missing_side(fit_input, ranked.candidate.split, detail.breakdown)});
  card.draw_calculation_step(rect, calculation);
  const bool has_curve =
      detail.gain_curve.size() > 1 && get_effective_mode(card.context.view) != TreeMode::Manual;
  if (has_curve)
    card.draw(
        make_gain_chart(view_model.get_fit_input(), ranked.candidate, detail.gain_curve, card.is_exporting()),
        allocate_remaining_rect());
  const TableModel branch_table =
      make_branch_table(fit_input, view_model.get_full_tree(), ranked.candidate.split, detail.breakdown);
  card.draw(card.is_exporting() ? make_branch_table(fit_input, view_model.get_full_tree(),
                                                    ranked.candidate.split, detail.breakdown, SIZE_MAX)
                                : branch_table,
            rect.take_top(std::min(compute_table_height(branch_table), 12 * kTableRowHeight)));
  card.draw_note(rect, explain_textbook_difference(fit_input), kTickStyle);
  if (has_curve) {
    const TableModel thresholds = make_threshold_table(fit_input, ranked.candidate, detail.gain_curve);
    card.register_text_export(" thresholds.csv", "export.thresholds"_t,
                              [&] { return format_table_csv(thresholds, card.get_text_layout().language); });
    draw_table_view(card.ui, card.id + ".thresholds",
                    rect.take_top(std::min(compute_table_height(thresholds), 18 * kTableRowHeight)),
                    thresholds);
  }
  return rect.top - start_y;
}

}  // namespace

void draw_split_candidates(Card& card, TreeViewModel& view_model, NodeId node) {
  const NodeExplanation& explanation = view_model.explain_node(node).explanation;
  const Selection& selection = card.context.view.selection;
  if (explanation.get_decision().stop_reason != StopReason::None) {
    card.draw_note(card.body, format_stop_reason(view_model.get_fit_input(), explanation), kBodyStyle);
  } else if (view_model.get_displayed_pruning_step_count() > 0 &&
             (view_model.get_displayed_tree().is_pruned_descendant(node) ||
              view_model.get_displayed_tree().is_pruned(node))) {
    card.draw_note(card.body, "why.pruned"_t);
  } else if (view_model.get_displayed_tree().is_leaf(node)) {
    card.draw_note(card.body, "why.not_yet"_t);
  } else if (explanation.get_decision().forced_candidate) {
    card.draw_note(card.body, "why.by_hand"_t);
  }
  card.draw_note(card.body, explain_sampled_features(view_model.get_fit_input(), explanation.get_decision()),
                 kTickStyle);
  if (explanation.get_ranking().empty()) return;
  if (has_child_impurity_column(view_model.get_fit_input().params.criterion) &&
      std::ranges::min(explanation.get_ranking(), {}, &RankedCandidate::known_fraction).known_fraction < 1) {
    const LocalizedText note = "why.known_rows_only"_t;
    Rect footer_rect =
        card.body.take_bottom(card.ui.measure_text_height(note, kTickStyle, card.body.get_width()), 2);
    card.draw_note(footer_rect, note, kTickStyle);
  }
  TableModel table_model = card.is_exporting()
                               ? make_candidate_table(view_model.get_fit_input(), explanation, SIZE_MAX)
                               : make_candidate_table(view_model.get_fit_input(), explanation);
  table_model.selected_row = find_selected_candidate_index(explanation, selection);
  if (const auto row = card.draw(table_model, card.body).row)
    card.context.emit(SelectCandidate{explanation.get_ranking()[*row].candidate.split.feature});
}

void draw_gain_calculation(Card& card, TreeViewModel& view_model, NodeId node) {
  draw_scroll_area(card.ui, card.id, card.body,
                   [&](const Rect& rect) { return draw_gain_steps(card, rect, view_model, node); });
}

}  // namespace coppice
