#include "features/tree/tree_cards.h"

#include "experiment/tree_format.h"
#include "features/common/common_cards.h"
#include "features/tree/impurity_chart.h"
#include "features/tree/tree_charts.h"
#include "features/tree/tree_explanation.h"
#include "features/tree/tree_writeup.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

CardSpec make_diagram_card(const ScreenContext& context, TreeViewModel& view_model) {
  const std::optional<MemberIndex>& member = context.document.view.open_member;
  return {"tree",
          0.58F,
          {{"diagram", member ? "gallery.member"_t(member->index + 1) : "screen.tree"_t,
            [&](CardWriter& writer) { write_tree_diagram(writer, view_model); }},
           {"rules", "card.rules"_t, [&](CardWriter& writer) { write_tree_rules(writer, view_model); }}}};
}

CardSpec make_feature_space_card(const ScreenContext& context, TreeViewModel& view_model) {
  const auto write_regions = [&](CardWriter& writer) {
    write_plot(writer, context, {make_tree_background(view_model, context.slice.get_slice(), kRoot)});
  };
  // The plot's default axes are the best features, which would give away a quiz's answers.
  const bool is_quiz = get_effective_mode(context.document.view) == TreeMode::Quiz;
  CardSpec card{.id = "space",
                .width = 0.42F,
                .tabs = {{"regions", get_surface_title(context), write_regions},
                         {"rows", "card.rows"_t},
                         {"new", "card.new_row"_t}},
                .default_tab_id = is_quiz ? "rows" : ""};
  const auto write_impurity = [&](CardWriter& writer) {
    write_impurity_curves(writer, view_model.get_fit_input(), view_model.get_displayed_tree(),
                          get_highlighted_node(view_model, context.document));
  };
  if (view_model.get_fit_input().has_classes() && context.get_schema().classes.size() > 1 &&
      !context.document.active_assignment.is_hidden(Area::Calculations))
    card.tabs.push_back({"impurity", "impurity.title"_t, write_impurity});
  return card;
}

std::vector<Tab> make_evaluation_tabs(const ScreenContext& context, TreeViewModel& view_model) {
  const Schema& schema = context.get_schema();
  const Tab importance_tab{
      "importance", "report.importance"_t, [&](CardWriter& writer) {
        write_gain_importances(
            writer, schema,
            view_model.get_displayed_tree().compute_feature_importances(schema.features.size()));
      }};
  if (view_model.get_fit_input().fits_residuals) return {importance_tab};

  const Tab error_tab{"error", "card.error"_t, [&](CardWriter& writer) {
                        writer.add_step_chart("card.error"_t, make_growth_chart(view_model, context.budget));
                      }};
  std::vector tabs{error_tab, make_error_analysis_tab(schema), importance_tab};
  if (view_model.get_pruning() != nullptr && !view_model.get_pruning()->path.empty())
    tabs.insert(tabs.begin(), {"path", "card.alpha_path"_t, [&](CardWriter& writer) {
                                 write_pruning_path(writer, view_model, context.budget);
                               }});
  return tabs;
}

// Hides the gains of the first split until its question has been answered.
Tab make_hidden_quiz_tab(const LocalizedText& title) {
  return {"veiled", title, [](CardWriter& writer) { writer.add_placeholder("quiz.veiled"_t); }};
}

// The lower card row, which explains a node, a pruning step or a manual split.
std::vector<CardSpec> make_explanation_cards(const ScreenContext& context, TreeViewModel& view_model) {
  const TreeMode mode = get_effective_mode(context.document.view);
  const Tab candidates_tab =
      make_split_candidates_tab(view_model, get_explained_node(view_model, context.document));
  const Tab calculation_tab{"working", "card.working"_t,
                            [&](CardWriter& writer) { write_node_calculations(writer, view_model); }};
  if (mode == TreeMode::Manual)
    return {{"hand", 0.37F, {{"hand", "card.my_split"_t}}},
            {"working", 0.35F, {calculation_tab}, true},
            {"why", 0.28F, {candidates_tab}, true}};
  if (mode == TreeMode::Quiz) {
    const bool has_started = view_model.get_displayed_split_count() > 0;
    return {
        {.id = "quiz", .width = 0.34F, .tabs = {{"quiz", "card.your_turn"_t}}, .is_stacked_first = true},
        {"why", 0.3F, {has_started ? candidates_tab : make_hidden_quiz_tab("card.why_split"_t)}, true},
        {"working", 0.36F, {has_started ? calculation_tab : make_hidden_quiz_tab("card.working"_t)}, true}};
  }
  CardSpec calculation_card{"working", 0.37F, {calculation_tab}, true};
  if (view_model.get_pruning() != nullptr)
    calculation_card.tabs.push_back(
        {"trial", "card.trial"_t, [&](CardWriter& writer) { write_pruning_steps(writer, view_model); }});
  if (view_model.get_displayed_pruning_step_count() > 0) calculation_card.default_tab_id = "trial";
  return {{"why", 0.3F, {candidates_tab}, true},
          calculation_card,
          {"quality", 0.33F, make_evaluation_tabs(context, view_model)}};
}

// Returns whether the nodes that the explanation cards and the narration describe have been searched.
bool prepare_explanations(const ScreenContext& context, TreeViewModel& view_model) {
  const Document& document = context.document;
  std::vector nodes{get_explained_node(view_model, document), get_highlighted_node(view_model, document)};
  if (const std::size_t step = view_model.get_displayed_split_count(); document.get_playhead().step)
    nodes.push_back(step > 0 ? view_model.get_full_tree().get_split_node(step - 1) : kRoot);
  return std::ranges::all_of(
      nodes, [&](NodeId node) { return view_model.prepare_explanation(node, context.budget); });
}

LocalizedText make_narration(const Document& document, TreeViewModel& view_model) {
  if (get_effective_mode(document.view) == TreeMode::Quiz && find_quiz_node(view_model) == kRoot)
    return "quiz.start"_t(
        format_significant(view_model.explain_node(kRoot).explanation.get_decision().node.stats.mass));
  const std::size_t step = view_model.get_displayed_split_count();
  // The simple view has no card that explains the selected node.
  if (const NodeId selected = get_highlighted_node(view_model, document);
      is_simple_view(document) && document.view.selection.node) {
    const Tree& tree = view_model.get_displayed_tree();
    return tree.is_leaf(selected) ? format_rule(view_model.get_fit_input(), tree, selected)
                                  : explain_split_decision(view_model.get_fit_input(),
                                                           view_model.explain_node(selected).explanation);
  }
  if (!is_simple_view(document) || !document.get_playhead().step || step == 0 ||
      view_model.get_displayed_pruning_step_count() > 0 || !view_model.get_status())
    return narrate_tree(view_model, document.get_playhead());
  const Tree& tree = view_model.get_displayed_tree();
  const NodeId node = tree.get_split_node(step - 1);
  return join_sentences({(view_model.get_fit_input().has_classes() ? "simple.mixed"_t : "simple.varied"_t)(
                             format_significant(tree.get_weight(node)),
                             view_model.get_data().schema.features[tree.get_split_feature(node)].name),
                         view_model.is_final_step_displayed() ? "simple.finished"_t : LocalizedText()});
}

// The tree and its plot, without their other tabs.
void simplify_content(ScreenContent& content) {
  content.card_grid = {{1, std::vector(content.card_grid[0].cards)}};
  for (const auto& [index, title] : {std::pair(0, "simple.tree"_t), {1, "simple.plot"_t}}) {
    std::vector<Tab>& tabs = content.card_grid[0].cards[index].tabs;
    tabs.resize(1);
    tabs[0].title = title;
  }
}

}  // namespace

TreeMode get_effective_mode(const ViewState& view) {
  return view.open_member ? TreeMode::Playback : view.tree_mode;
}

std::optional<NodeId> find_quiz_node(const TreeViewModel& view_model) {
  const Tree& tree = view_model.get_full_tree();
  const std::size_t step = view_model.get_displayed_split_count();
  return step < tree.get_split_count() ? std::optional(tree.get_split_node(step)) : std::nullopt;
}

NodeId get_highlighted_node(const TreeViewModel& view_model, const Document& document) {
  const NodeId focus = view_model.get_focused_node(document.view.selection, document.get_playhead());
  return get_effective_mode(document.view) == TreeMode::Quiz ? find_quiz_node(view_model).value_or(focus)
                                                             : focus;
}

NodeId get_explained_node(const TreeViewModel& view_model, const Document& document) {
  if (get_effective_mode(document.view) != TreeMode::Quiz ||
      view_model.get_displayed_pruning_step_count() > 0)
    return get_highlighted_node(view_model, document);
  const std::size_t step = view_model.get_displayed_split_count();
  return step > 0 ? view_model.get_full_tree().get_split_node(step - 1) : kRoot;
}

Tab make_searching_tab() {
  return {"searching", "card.why_split"_t,
          [](CardWriter& writer) { writer.add_placeholder("story.searching"_t); }};
}

Tab make_split_candidates_tab(TreeViewModel& view_model, NodeId node) {
  const bool has_stop_reason =
      view_model.explain_node(node).explanation.get_decision().stop_reason != StopReason::None;
  return {"why", has_stop_reason ? "card.why_stop"_t : "card.why_split"_t};
}

ScreenContent make_tree_content(const ScreenContext& context, TreeViewModel& view_model) {
  const bool is_explained = prepare_explanations(context, view_model);
  ScreenContent content{
      .card_grid = {
          {0.61F, {make_diagram_card(context, view_model), make_feature_space_card(context, view_model)}},
          {0.39F, is_explained ? make_explanation_cards(context, view_model)
                               : std::vector<CardSpec>{{"searching", 1, {make_searching_tab()}}}}}};
  if (get_effective_mode(context.document.view) != TreeMode::Manual)
    content.steps =
        StepBarProps{view_model.get_step_count(), view_model.is_finished(),
                     view_model.get_pruning() != nullptr ? "steps.step"_t
                     : is_simple_view(context.document)  ? "simple.question"_t
                                                         : "steps.split"_t,
                     is_explained ? make_narration(context.document, view_model) : "story.searching"_t};
  if (is_simple_view(context.document)) simplify_content(content);
  if (!content.steps) content.subject = "export.manual_splits_only"_t;
  if (view_model.get_fit_input().fits_residuals || !view_model.get_status()) return content;

  const auto compute_error = [&context, &view_model](DataSplit data_split) {
    return data_split == DataSplit::OutOfBag ? kMissing
                                             : view_model.compute_displayed_error(data_split, context.budget);
  };
  content.scores = make_score_tiles(view_model.get_data(), compute_error);
  content.write_summary = [&context, &view_model, compute_error](CardWriter& writer) {
    const Tree& tree = view_model.get_displayed_tree();
    write_model_summary(writer, context);
    writer.add_paragraph("report.tree_size"_t(tree.get_leaf_count(), tree.compute_depth()));
    write_score_table(writer, view_model.get_data(), compute_error);
    write_manual_splits(writer, view_model, context.document.tree.splits);
  };
  return content;
}

}  // namespace coppice
