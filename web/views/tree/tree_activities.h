// The views of the Tree screen's manual, quiz and side-by-side modes, and of its pruning tabs.
#pragma once

#include "views/layout/card.h"

namespace coppice {

// Controls that set the split feature and threshold of `node`.
void draw_manual_split_controls(Card& card, TreeViewModel& view_model, NodeId node);
// The Finish and Clear buttons above the diagram.
void draw_manual_mode_buttons(Card& card, const TreeViewModel& view_model);

// Asks the user to predict the next split's feature.
void draw_quiz(Card& card, TreeViewModel& view_model);

// One tree of side-by-side mode. `index` is its ComparisonTree::index.
void draw_comparison_diagram(Card& card, std::size_t index);
void draw_comparison_candidates(Card& card, std::size_t index);

// Post-pruning: the subtree-versus-leaf comparisons, and the cost-complexity pruning path.
void draw_pruning_steps(Card& card, TreeViewModel& view_model);
void draw_pruning_path(Card& card, TreeViewModel& view_model);

}  // namespace coppice
