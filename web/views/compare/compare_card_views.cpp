#include "features/common/export_label.h"
#include "features/compare/compare_charts.h"
#include "features/compare/compare_screen.h"
#include "views/common/player_card.h"
#include "views/common/plot.h"
#include "views/layout/screen_views.h"

namespace coppice {
namespace {

const CompareViewModel& get_compare_view_model(const Card& card) {
  return card.context.app.get_screen<CompareScreen>()->get_view_model();
}

void draw_validation_curve(Card& card) {
  const CompareViewModel& view_model = get_compare_view_model(card);
  if (view_model.get_grid_axes().empty()) return card.draw_placeholder("compare.choose_setting"_t);
  const std::vector<ScoreKind> scores = get_score_kinds(view_model.get_data());
  const std::size_t score_index = std::min<std::size_t>(
      std::ranges::find(scores, card.context.view.options.grid_search_score) - scores.begin(),
      scores.size() - 1);
  if (view_model.get_grid_axes().size() > 1) {
    card.subject = join_label_parts({card.subject, format_score_kind(scores[score_index])});
    std::vector<LocalizedText> names(scores.size());
    std::ranges::transform(scores, names.begin(), format_score_kind);
    const SelectProps menu = make_select_props(card.id + ".score", "card.show"_t, names, score_index, true);
    if (const auto selected_index =
            draw_select(card.ui, card.allocate_toolbar_rect(menu.measure_width(card.ui)), menu))
      card.context.set_card_option(&CardOptions::grid_search_score, scores[*selected_index]);
  }
  card.draw(make_grid_search_chart(view_model, scores[score_index]), card.body);
}

void draw_bootstrap_fits(Card& card) {
  const CompareViewModel& view_model = get_compare_view_model(card);
  card.draw_note(card.body, get_bootstrap_fits_note(view_model), kTickStyle);
  const Rect axis_menus_rect = card.body.take_bottom(card.context.get_schema().features.size() > 1 ? 22 : 0);
  Figure figure = card.make_figure();
  add_overlaid_fits(figure, card.body, view_model);
  card.draw(figure, card.body);
  draw_axis_menus(card, axis_menus_rect, *view_model.get_slice());
}

void draw_paired_model(Card& card, std::size_t side) {
  const ModelPlayer& player = card.context.app.get_screen<CompareScreen>()->get_player(side);
  draw_player(card, player, player.describe_step(), true);
}

}  // namespace

std::span<const CardView> get_compare_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"sweep_curve.only", draw_validation_curve},
      {"pair0.plot", [](Card& card) { draw_paired_model(card, 0); }},
      {"pair1.plot", [](Card& card) { draw_paired_model(card, 1); }},
      {"fits.only", draw_bootstrap_fits},
  });
  return kViews;
}

}  // namespace coppice
