// A card's Export menu, and saving the file that it asks for.
#pragma once

#include "views/layout/card.h"

namespace coppice {

// Takes its button from the right of `header_rect`, unless the card has nothing to export.
void draw_export_menu(ViewContext& context, const std::string& id, Rect& header_rect, CardExportState& state);
// Calls `draw_contents`, and advances any export that was requested.
void draw_and_export(Card& card, CardExportState& state, const std::function<void()>& draw_contents);

}  // namespace coppice
