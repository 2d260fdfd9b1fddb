#include "features/tree/tree_writeup.h"

#include "experiment/tree_format.h"
#include "features/common/common_cards.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"

namespace coppice {
namespace {

void write_node_calculation(CardWriter& writer, TreeViewModel& view_model, NodeId node) {
  const TreeFitInput& fit_input = view_model.get_fit_input();
  TreeViewModel::NodeDetails& details = view_model.explain_grown_node(node);
  const NodeExplanation& explanation = details.explanation;
  writer.add_heading(4, format_node_path(view_model.get_data().schema, view_model.get_full_tree(), node));
  writer.add_paragraph(explain_fractional_count(fit_input, explanation));
  std::vector<LocalizedText> lines = format_impurity_steps(fit_input, explanation.get_decision().node);
  if (!explanation.get_ranking().empty()) {
    const RankedCandidate& best = explanation.get_ranking()[0];
    const GainBreakdown breakdown = explanation.compute_gain_breakdown(best.candidate.split);
    lines.append_range(format_gain_steps(fit_input, explanation.get_decision(), best, breakdown));
    writer.add_paragraph(explain_missing_side(fit_input, best.candidate.split, breakdown));
    writer.add_truncated_table(make_candidate_table(fit_input, explanation), 100);
  }
  writer.add_calculation(lines);
  writer.add_paragraph(explain_split_decision(fit_input, explanation));
}

}  // namespace

void write_tree_diagram(CardWriter& writer, const TreeViewModel& view_model) {
  const std::pair<Figure, Rect> diagram =
      make_tree_figure(writer.get_text_layout(), view_model.make_diagram({}), {48});
  writer.add_figure("screen.tree"_t, {diagram.second.get_width(), diagram.second.get_height()},
                    [&](Figure& figure, const Rect&) { figure = diagram.first; });
  if (has_fractional_counts(view_model.get_fit_input(), view_model.get_displayed_tree()))
    writer.add_paragraph("tree.fractional_counts"_t);
}

void write_manual_splits(CardWriter& writer, const TreeViewModel& view_model,
                         std::span<const ManualSplitSpec> splits) {
  const Schema& schema = view_model.get_data().schema;
  const Tree& tree = view_model.get_full_tree();
  for (NodeId node = 0; !splits.empty() && node < tree.size(); ++node) {
    const auto split = std::ranges::find(splits, get_branch_path(tree, node), &ManualSplitSpec::path);
    if (split == splits.end() || split->feature.has_value() == tree.is_leaf(node)) continue;
    const LocalizedText path = format_node_path(schema, tree, node);
    writer.add_paragraph(
        split->feature ? "export.manual_split"_t(path, format_split(schema, tree.get_split(node), SIZE_MAX))
                       : "export.manual_leaf"_t(path));
  }
}

void write_tree_rules(CardWriter& writer, const TreeViewModel& view_model) {
  const Tree& tree = view_model.get_displayed_tree();
  writer.add_heading(3, "card.rules"_t);
  writer.add_table(make_rule_table(view_model.get_fit_input(), tree, collect_leaves(tree)));
}

void write_node_calculations(CardWriter& writer, TreeViewModel& view_model) {
  const std::size_t node_count = view_model.get_full_tree().size();
  writer.add_heading(3, "card.working"_t);
  for (NodeId node = 0; node < std::min(node_count, kMaxExplainedSteps); ++node)
    write_node_calculation(writer, view_model, node);
  if (node_count > kMaxExplainedSteps)
    writer.add_paragraph("export.more_nodes"_t(node_count - kMaxExplainedSteps));
}

void write_pruning_path(CardWriter& writer, TreeViewModel& view_model, FrameBudget& budget) {
  writer.add_chart("prune.at_alpha"_t(format_significant(view_model.get_pruning()->alpha, 3),
                                      view_model.get_displayed_tree().get_leaf_count()),
                   make_pruning_path_chart(view_model, budget));
}

void write_pruning_steps(CardWriter& writer, const TreeViewModel& view_model) {
  const TreeFitInput& fit_input = view_model.get_fit_input();
  const PruningResult& pruning = *view_model.get_pruning();
  writer.add_heading(3, "card.trial"_t);
  writer.add_truncated_table(make_pruning_table(fit_input, view_model.get_full_tree(), pruning),
                             kMaxExplainedSteps);
  for (const PruningStep& step :
       std::span(pruning.steps).first(std::min(pruning.steps.size(), kMaxExplainedSteps))) {
    writer.add_paragraph(format_pruning_step(fit_input, view_model.get_full_tree(), step));
    writer.add_calculation(format_pruning_calculation(fit_input, step));
  }
}

}  // namespace coppice
