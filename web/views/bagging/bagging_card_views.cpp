#include "experiment/tree_format.h"
#include "features/ensemble/ensemble_charts.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/ensemble/ensemble_plot.h"
#include "features/ensemble/member_figures.h"
#include "features/tree/tree_explanation.h"
#include "views/common/member_cards.h"
#include "views/layout/screen_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Animates the bootstrap draws in order, then fades in the member's decision surface.
void draw_bootstrap_sample(Card& card, const EnsembleStage& stage) {
  constexpr double kSamplingPhaseFraction = 0.75;
  ViewContext& context = card.context;
  const double progress = context.app.player.get_step_progress(card.ui.now_seconds);
  std::vector<std::uint32_t> draw_counts(context.app.get_data().train.size(),
                                         stage.latest_round == nullptr ? 1 : 0);
  const DecisionSurface* surface = nullptr;
  if (stage.latest_round != nullptr) {
    const std::span<const std::uint32_t> sampled_rows = stage.latest_round->sampled_rows;
    for (const std::uint32_t row :
         sampled_rows.first(sampled_rows.size() * std::min(progress / kSamplingPhaseFraction, 1.0)))
      ++draw_counts[row];
    surface = &stage.view_model.compute_member_surface(context.app.get_slice(), *stage.latest_round,
                                                       stage.view_model.make_thumbnail_colormap(0));
  }
  const auto opacity =
      static_cast<float>(std::max(0.0, (progress - kSamplingPhaseFraction) / (1 - kSamplingPhaseFraction)));
  draw_plot(
      card,
      {.draw_background =
           [&](Figure& figure, const PlotArea& area) {
             if (surface != nullptr) add_surface(figure, area, *surface, opacity);
           },
       .restyle = [&](RowId id, PointStyle& point_style) { apply_draw_count(point_style, draw_counts[id]); },
       .extra_legend = {{"bag.never"_t, {.color = kMutedColor, .is_faded = true}},
                        {"bag.several"_t, {.color = kMutedColor, .scale = 1.4F}}},
       .shows_held_out_rows = false});
}

void draw_sample_count_grid(Card& card, const EnsembleStage& stage) {
  if (stage.member_count == 0) return card.draw_placeholder("page.no_members"_t);
  const BootstrapGrid grid{
      &stage.view_model.get_data().train, stage.member_count,
      [&](std::size_t member) { return stage.view_model.get_draw_counts(member, card.context.budget); },
      card.context.view.selection.row};
  card.register_figure_export([&] {
    const Point size = grid.compute_full_size();
    const Rect rect = Rect::from_size({}, size.x, size.y);
    Figure full_figure = card.make_figure();
    add_bootstrap_grid(full_figure, rect, grid);
    return std::pair(std::move(full_figure), rect.inset(-8));
  });
  Figure figure(card.get_text_layout());
  add_bootstrap_grid(figure, card.body, grid);
  const FigureResponse response = card.draw(figure, card.body);
  handle_row_interaction(card, response);
  if (response.clicked && response.clicked->kind == HitRegion::Kind::Member)
    card.context.emit(OpenMember{MemberIndex{response.clicked->id}});
}

void draw_bootstrap_calculation(Card& card, const EnsembleStage& stage) {
  if (stage.latest_round == nullptr) return card.draw_placeholder("page.no_members"_t);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    for (const CalculationStep& step : explain_bag(stage.view_model, *stage.latest_round))
      card.draw_calculation_step(rect, step);
    const Score score = stage.view_model.get_staged_predictions().compute_score(
        DataSplit::OutOfBag, stage.member_count, card.context.budget);
    const Schema& schema = card.context.get_schema();
    if (score.row_count > 0)
      card.draw_calculation_step(
          rect, {{"bag.estimate"_t(format_score_name(schema, DataSplit::OutOfBag),
                                   make_score_cell(schema, score.get_error()).text, score.row_count)}});
    return rect.top - start_y;
  });
}

void draw_row_oob_vote(Card& card, const EnsembleStage& stage) {
  ViewContext& context = card.context;
  if (!context.view.selection.row || stage.member_count == 0) return card.draw_placeholder("follow.how"_t);
  const RowRef row(context.app.get_data(), *context.view.selection.row);
  card.subject = row.format_name();
  PredictionTiles prediction_tiles;
  std::vector<LocalizedText> in_bag_labels;
  for (std::uint32_t member = 0; member < stage.member_count; ++member) {
    const std::span<const std::uint8_t> draw_counts =
        stage.view_model.get_draw_counts(member, context.budget);
    if (draw_counts.empty()) return card.draw_placeholder("page.preparing"_t);
    const unsigned draw_count = row.is_training ? draw_counts[row.index] : 0;
    if (draw_count == 0)
      prediction_tiles.add_member(member, *stage.view_model.get_members()[member].models[0],
                                  context.get_schema(), row.get_values());
    if (draw_count > 0)
      in_bag_labels.emplace_back("#" + std::to_string(member + 1) +
                                 (draw_count > 1 ? "×" + std::to_string(draw_count) : ""));
  }
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    const LocalizedText target_text = format_prediction(context.get_schema(), row.get_target());
    card.draw_note(rect,
                   !row.is_training ? "follow.test_row"_t(row.get_row_number(), target_text)
                   : in_bag_labels.empty()
                       ? "follow.in_none"_t(row.get_row_number(), target_text)
                       : "follow.held_by"_t(row.get_row_number(), target_text, in_bag_labels.size(),
                                            stage.member_count, format_truncated_list(in_bag_labels, 10)),
                   kCaptionStyle.with_color(kTextColor));
    if (prediction_tiles.members.empty()) {
      card.draw_note(rect, "follow.no_vote"_t);
      return rect.top - start_y;
    }
    StagedPredictionCache& prediction_cache = stage.view_model.get_staged_predictions();
    std::vector<MemberOutputs> member_outputs;
    for (const std::uint32_t member : prediction_tiles.members) {
      const std::size_t output_count = context.get_schema().get_output_count();
      member_outputs.push_back(
          {std::span(prediction_tiles.outputs).subspan(member_outputs.size() * output_count, output_count), 1,
           stage.view_model.get_members()[member].oof_result.accuracy});
    }
    const std::vector<double> combined_outputs =
        prediction_cache.predict_row(prediction_tiles.members, row.get_values());
    std::optional<NeighborCache> neighbor_cache =
        prediction_cache.make_neighbor_cache({row.get_values(), row.get_values().size()});
    card.draw_calculation_step(
        rect, {{"follow.vote"_t(prediction_tiles.members.size()),
                neighbor_cache && neighbor_cache->extend(Deadline::make_unlimited())
                    ? explain_dynamic_selection(context.get_schema(), stage.view_model.get_members(),
                                                prediction_tiles.members, neighbor_cache->get_neighbors(0),
                                                combined_outputs)
                    : explain_combination(context.get_schema(), prediction_cache.get_combiner(),
                                          combined_outputs, member_outputs)}});
    Figure figure = card.make_figure();
    const float height =
        add_prediction_tiles(figure, rect, card.body, context.get_schema(),
                             prediction_cache.make_colormap().value_colormap, prediction_tiles);
    if (const auto hit = card.draw(figure, rect.take_top(height)).clicked)
      context.emit(OpenMember{MemberIndex{hit->id}});
    return rect.top - start_y;
  });
}

void draw_feature_importances(Card& card, const EnsembleStage& stage) {
  const ImportanceKind kind = card.context.view.options.importance;
  if (const auto selected_index = draw_segmented_control(
          card.ui, card.id + ".kind", card.body.take_top(26, 2),
          {"importance.by_gain"_t, "importance.by_permutation"_t}, std::to_underlying(kind)))
    card.context.set_card_option(&CardOptions::importance, static_cast<ImportanceKind>(*selected_index));
  const bool use_permutation = kind == ImportanceKind::Permutation;
  FrameBudget& budget = card.context.budget;
  const std::vector<double> importances =
      use_permutation ? stage.view_model.compute_permutation_importances(stage.member_count, budget)
                      : stage.view_model.compute_gain_importances(stage.member_count, budget);
  if (importances.empty())
    return card.draw_placeholder(budget.has_pending_work() ? "page.preparing"_t
                                                           : "importance.none_left_out"_t);
  card.draw(make_importance_table(card.context.get_schema(), importances,
                                  use_permutation ? "importance.rise"_t : "importance.gain"_t,
                                  !use_permutation || !card.context.get_schema().is_regression()),
            card.body);
}

void draw_bagged_surface(Card& card, const EnsembleStage& stage) {
  StagedPredictionCache& cache = stage.view_model.get_staged_predictions();
  draw_plot(card, {make_surface_background(
                      stage.member_count > 0 ? cache.compute_surface(card.context.app.get_slice(),
                                                                     stage.member_count, card.context.budget)
                                             : nullptr)});
}

void draw_bagging_gallery(Card& card, const EnsembleStage& stage) { draw_member_gallery(card, stage, false); }

}  // namespace

std::span<const CardView> get_bagging_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"bag.plot", draw_with_stage<draw_bootstrap_sample>},
      {"bagged.regions", draw_with_stage<draw_bagged_surface>},
      {"bagged.rows", draw_with_stage<draw_ensemble_rows>},
      {"bagged.new", draw_with_stage<draw_ensemble_new_row>},
      {"gallery.members", draw_with_stage<draw_bagging_gallery>},
      {"bag_grid.grid", draw_with_stage<draw_sample_count_grid>},
      {"bag_numbers.bag", draw_with_stage<draw_bootstrap_calculation>},
      {"bag_numbers.follow", draw_with_stage<draw_row_oob_vote>},
      {"bag_quality.mistakes", draw_with_stage<draw_ensemble_errors>},
      {"bag_quality.importance", draw_with_stage<draw_feature_importances>},
  });
  return kViews;
}

}  // namespace coppice
