#pragma once

#include "features/player/model_player.h"
#include "views/layout/card.h"

namespace coppice {

// Draws the player's score in the header, `caption` at the bottom, and its plot in between.
void draw_player(Card& card, const ModelPlayer& player, const LocalizedText& caption, bool shows_weights);

}  // namespace coppice
