#include "features/boosting/boosting_formula.h"
#include "features/boosting/boosting_screen.h"
#include "features/ensemble/ensemble_charts.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/ensemble/ensemble_plot.h"
#include "views/common/member_cards.h"
#include "views/layout/screen_views.h"
#include "views/tree/tree_view.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_class_select(Card& card, const EnsembleStage& stage) {
  const Schema& schema = card.context.get_schema();
  if (!stage.view_model.is_additive() || schema.get_output_count() <= 2) return;
  std::vector<LocalizedText> labels;
  labels.reserve(schema.classes.size());
  for (const std::string& name : schema.classes) labels.push_back("member.for_class"_t(name));
  const SelectProps menu =
      make_select_props(card.id + ".class", "screen.tree"_t, labels, card.context.view.boosted_class, true);
  if (const auto selected_index =
          draw_select(card.ui, card.allocate_toolbar_rect(menu.measure_width(card.ui)), menu))
    card.context.emit(SetBoostedClass{*selected_index});
}

// Plots the round's sample weights or residuals over the decision surface of the member fitted to them.
void draw_round_member(Card& card, const EnsembleStage& stage) {
  ViewContext& context = card.context;
  EnsembleViewModel& view_model = stage.view_model;
  if (view_model.get_members().empty()) return card.draw_placeholder("page.no_members"_t);
  draw_class_select(card, stage);
  const RoundDetail* round =
      stage.latest_round != nullptr
          ? stage.latest_round
          : view_model.compute_round_detail({0, context.view.boosted_class}, context.budget);
  if (round == nullptr) return;
  PlotOptions plot{.shows_held_out_rows = false};
  PredictionColormap colormap = view_model.make_thumbnail_colormap(0);
  if (view_model.is_additive()) {
    plot = make_residual_plot(context, std::get<TreeFitInput>(round->fit_task));
    colormap = {.value_colormap = make_leaf_ramp(*as_tree(*round->model))};
  } else {
    const bool highlight_errors = stage.latest_round != nullptr && !context.get_schema().is_regression();
    plot.restyle = [round, highlight_errors](RowId id, PointStyle& point_style) {
      point_style.scale = compute_marker_scale(round->state_before[id], round->state_before.size());
      point_style.is_outlined = highlight_errors && round->losses[id] > 0;
    };
    if (highlight_errors)
      plot.extra_legend = {{"round.wrong"_t, {.color = kOutlineColor, .is_outlined = true}}};
  }
  plot.draw_background =
      make_surface_background(stage.latest_round != nullptr ? &view_model.compute_member_surface(
                                                                  context.app.get_slice(), *round, colormap)
                                                            : nullptr);
  draw_plot(card, plot);
}

void draw_boosted_surface(Card& card, const EnsembleStage& stage) {
  ViewContext& context = card.context;
  PlotOptions plot{make_ensemble_background(stage.view_model, context.app.get_slice(), stage.member_count,
                                            context.budget)};
  if (const RoundDetail* round = stage.latest_round; !stage.view_model.is_additive() && round != nullptr) {
    const double progress = context.app.player.get_step_progress(card.ui.now_seconds);
    plot.restyle = [round, progress](RowId id, PointStyle& point_style) {
      point_style.scale = compute_marker_scale(
          std::lerp(round->state_before[id], round->state_after[id], progress), round->state_after.size());
    };
    plot.extra_legend = {{"legend.next_weight"_t, {.color = kMutedColor, .scale = 1.4F}}};
    plot.shows_held_out_rows = false;
  }
  draw_plot(card, plot);
}

void draw_round_table(Card& card, const EnsembleStage& stage, const Rect& rect) {
  const std::vector<std::uint32_t>& row_order = stage.latest_round->row_order;
  const Selection& selection = card.context.view.selection;
  TableModel table_model = make_round_table(stage.view_model, *stage.latest_round);
  if (const auto match = std::ranges::find(row_order, selection.row); match != row_order.end())
    table_model.selected_row = match - row_order.begin();
  if (const auto row = card.draw(table_model, rect).row) card.context.emit(ToggleRow{row_order[*row]});
}

void draw_round_calculation(Card& card, const EnsembleStage& stage) {
  if (stage.latest_round == nullptr) return card.draw_placeholder("round.none_yet"_t);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    for (const CalculationStep& step : explain_round(stage.view_model, *stage.latest_round))
      card.draw_calculation_step(rect, step);
    if (rect.get_height() >= 3 * kTableRowHeight)
      draw_round_table(card, stage, rect.take_top(rect.get_height()));
    return rect.top - start_y - 1;
  });
}

void draw_round_tree(Card& card, const EnsembleStage& stage) {
  TreeViewModel* tree_view_model =
      stage.latest_round != nullptr
          ? stage.view_model.get_member_tree(stage.latest_round->member_index, card.context.budget)
          : nullptr;
  if (tree_view_model == nullptr) return card.draw_placeholder("round.none_yet"_t);
  tree_view_model->display_step(tree_view_model->get_full_tree().get_split_count());
  const TreeDiagram diagram = tree_view_model->make_diagram(std::nullopt, card.context.view.selection);
  CollapseState collapse_state;
  if (const auto node =
          draw_tree_diagram(card, diagram, tree_view_model->get_displayed_tree_id(), collapse_state)) {
    card.context.emit(OpenMember{stage.latest_round->member_index});
    card.context.emit(SelectNode{*node});
  }
}

void draw_round_rows(Card& card, const EnsembleStage& stage) {
  stage.latest_round != nullptr ? draw_round_table(card, stage, card.body)
                                : card.draw_placeholder("round.none_yet"_t);
}

void draw_boosting_gallery(Card& card, const EnsembleStage& stage) {
  draw_member_gallery(card, stage, is_weighted_sum(stage.view_model));
}

void draw_boosting_formula(Card& card, const EnsembleStage& stage) {
  const ViewContext& context = card.context;
  const bool is_additive = stage.view_model.is_additive();
  const ButtonProps button{"formula.example",
                           is_additive ? "formula.example_tree"_t : "formula.example_adaboost"_t,
                           ButtonProps::Kind::Flat, Icon::Right};
  if (context.is_open(Area::Data) && context.is_open(Area::Model) &&
      draw_button(card.ui, card.allocate_toolbar_rect(button.measure_width(card.ui)), button)) {
    context.emit(SelectBuiltinDataset{is_additive ? "ten-values" : "ten-points"});
    context.emit(SetModelSpec{make_textbook_spec(is_additive)});
  }
  draw_class_select(card, stage);
  write_boosting_formula(card, stage, context.view.boosted_class);
}

}  // namespace

std::span<const CardView> get_boosting_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"round.plot", draw_with_stage<draw_round_member>},
      {"boosted.regions", draw_with_stage<draw_boosted_surface>},
      {"boosted.rows", draw_with_stage<draw_ensemble_rows>},
      {"boosted.new", draw_with_stage<draw_ensemble_new_row>},
      {"worked.steps", draw_with_stage<draw_round_calculation>},
      {"worked.rows", draw_with_stage<draw_round_rows>},
      {"formula.only", draw_with_stage<draw_boosting_formula>},
      {"sum.members", draw_with_stage<draw_boosting_gallery>},
      {"sum.tree", draw_with_stage<draw_round_tree>},
      {"boost_quality.mistakes", draw_with_stage<draw_ensemble_errors>},
  });
  return kViews;
}

}  // namespace coppice
