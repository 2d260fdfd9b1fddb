// The non-interactive form of the tree cards, which covers every node and pruning step.
#pragma once

#include "features/common/card_writer.h"
#include "features/tree/tree_view_model.h"

namespace coppice {

void write_tree_diagram(CardWriter& writer, const TreeViewModel& view_model);
void write_manual_splits(CardWriter& writer, const TreeViewModel& view_model,
                         std::span<const ManualSplitSpec> splits);
void write_tree_rules(CardWriter& writer, const TreeViewModel& view_model);
void write_node_calculations(CardWriter& writer, TreeViewModel& view_model);
// These two require post-pruning.
void write_pruning_path(CardWriter& writer, TreeViewModel& view_model, FrameBudget& budget);
void write_pruning_steps(CardWriter& writer, const TreeViewModel& view_model);

}  // namespace coppice
