// The card list of one tree: the Tree screen's, or an open ensemble member.
#pragma once

#include "features/common/screen_model.h"

namespace coppice {

ScreenContent make_tree_content(const ScreenContext& context, TreeViewModel& view_model);
Tab make_split_candidates_tab(TreeViewModel& view_model, NodeId node);

// An open member is always in playback mode.
TreeMode get_effective_mode(const ViewState& view);
// Returns the next node to be split, or nullopt if all splits are displayed.
std::optional<NodeId> find_quiz_node(const TreeViewModel& view_model);
// Returns the node that the diagram and the plot highlight.
NodeId get_highlighted_node(const TreeViewModel& view_model, const Document& document);
// Returns the node that the calculation cards explain. In a quiz, that is the last answered split.
NodeId get_explained_node(const TreeViewModel& view_model, const Document& document);
// Stands in for a node's explanation until TreeViewModel::prepare_explanation() returns true.
Tab make_searching_tab();

}  // namespace coppice
