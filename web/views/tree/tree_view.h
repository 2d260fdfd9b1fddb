#pragma once

#include "features/tree/tree_figure.h"
#include "views/layout/card.h"

namespace coppice {

// Draws `diagram` with pan, zoom and collapsible nodes. `version` must differ between trees.
// Returns the clicked node, if any.
std::optional<NodeId> draw_tree_diagram(Card& card, TreeDiagram diagram, std::uint64_t version,
                                        CollapseState& collapse_state);

}  // namespace coppice
