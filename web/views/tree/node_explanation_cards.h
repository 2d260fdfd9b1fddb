// The two tabs that explain a node: its ranked split candidates and its gain calculation.
#pragma once

#include "views/layout/card.h"

namespace coppice {

void draw_split_candidates(Card& card, TreeViewModel& view_model, NodeId node);
void draw_gain_calculation(Card& card, TreeViewModel& view_model, NodeId node);

}  // namespace coppice
