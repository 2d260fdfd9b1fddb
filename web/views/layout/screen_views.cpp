#include "views/layout/screen_views.h"

#include "views/layout/page_regions.h"
#include "views/voting/voting.h"

namespace coppice {
namespace {

void draw_with_access(ViewContext& context, Form& form, Area area, DrawControls draw_controls) {
  if (!context.is_hidden(area) &&
      context.document.layout.shows_control(area == Area::Data ? "data" : "model"))
    context.ui.draw_with_lock(!context.is_open(area), [&] { draw_controls(context, form); });
}

// Draws the data controls and, if the data is valid, each of `kModelSections`.
template <DrawControls... kModelSections>
void draw_sections(ViewContext& context, Form& form) {
  draw_with_access(context, form, Area::Data, draw_data_controls);
  if (context.has_valid_data()) (draw_with_access(context, form, Area::Model, kModelSections), ...);
}

void draw_voting_sidebar(ViewContext& context, Form& form) {
  if (context.view.voting_mode == VotingMode::Manual) return draw_manual_vote_controls(context, form);
  if (context.view.voting_mode == VotingMode::Reasons) return draw_sections<>(context, form);
  draw_sections<draw_voting_controls, draw_model_actions>(context, form);
}

void draw_evaluate_sidebar(ViewContext& context, Form& form) {
  if (context.has_valid_data()) draw_evaluation_controls(context, form);
  draw_sections<draw_evaluated_model_controls, draw_model_actions>(context, form);
}

constexpr ScreenView kTreeView{Screen::Tree, get_tree_card_views,
                               draw_sections<draw_model_controls, draw_model_actions>};
constexpr auto kScreenViews = std::to_array<ScreenView>({
    {Screen::Data, get_data_card_views, draw_sections<>},
    kTreeView,
    {Screen::Bagging, get_bagging_card_views, draw_sections<draw_model_controls, draw_model_actions>},
    {Screen::Boosting, get_boosting_card_views, draw_sections<draw_model_controls, draw_model_actions>},
    {Screen::Voting, get_voting_card_views, draw_voting_sidebar},
    {Screen::Evaluate, get_evaluate_card_views, draw_evaluate_sidebar},
    {Screen::Compare, get_compare_card_views, draw_sections<draw_compare_controls>},
    {Screen::Lessons, get_lessons_card_views, draw_sections<>},
});
static_assert(has_row_per_screen(kScreenViews), "kScreenViews must have one row per Screen, in order");

}  // namespace

// Weak for web/first_screen/without_screens.cpp.
[[gnu::weak]] std::span<const ScreenView> get_screen_views() { return kScreenViews; }

const CardView* find_card_view(std::string_view id) {
  // Search every screen, because an open ensemble member uses the Tree screen's cards.
  for (const ScreenView& screen : is_linked(Screen::Data) ? get_screen_views() : std::span(&kTreeView, 1)) {
    const std::span<const CardView> views = screen.get_card_views();
    if (const auto view = std::ranges::find(views, id, &CardView::id); view != views.end()) return &*view;
  }
  return nullptr;
}

void draw_screen_controls(ViewContext& context, Form& form) {
  const Screen screen = context.document.screen;
  if (!is_linked(screen)) return draw_sections<>(context, form);
  (screen == Screen::Tree ? kTreeView : get_screen_views()[std::to_underlying(screen)])
      .draw_sidebar(context, form);
}

}  // namespace coppice
