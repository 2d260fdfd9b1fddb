// The interactive part of each screen: its sidebar controls and the views of its cards.
#pragma once

#include "views/layout/card.h"

namespace coppice {

struct CardView {
  std::string_view id;  // "CARD_ID.TAB_ID", as in the screen's card list
  void (*draw)(Card&);
};

// Returns null if the tab has no interactive view.
const CardView* find_card_view(std::string_view id);
void draw_screen_controls(ViewContext& context, Form& form);

using DrawControls = void (*)(ViewContext&, Form&);

struct ScreenView {
  Screen screen;
  std::span<const CardView> (*get_card_views)();
  DrawControls draw_sidebar;
};

// In the order of Screen. Every screen must be linked.
std::span<const ScreenView> get_screen_views();

// Each is defined in its screen's directory.
std::span<const CardView> get_data_card_views();
std::span<const CardView> get_tree_card_views();
std::span<const CardView> get_bagging_card_views();
std::span<const CardView> get_boosting_card_views();
std::span<const CardView> get_voting_card_views();
std::span<const CardView> get_evaluate_card_views();
std::span<const CardView> get_compare_card_views();
std::span<const CardView> get_lessons_card_views();

}  // namespace coppice
