// Entropy, the Gini index and the error rate as functions of one class's share, with a split drawn on them.
#pragma once

#include "features/common/card_writer.h"
#include "tree/tree.h"
#include "tree/tree_params.h"

namespace coppice {

// The share is that of the positive class of two, or else of the class that `node` predicts.
std::size_t select_plotted_class(const Schema& schema, const Tree& tree, NodeId node);
// Marks `node`, each of its children and their weighted mean, on the curve of `criterion`.
LineChart make_impurity_chart(const Schema& schema, const Tree& tree, NodeId node, Criterion criterion);
void write_impurity_curves(CardWriter& writer, const TreeFitInput& fit_input, const Tree& tree, NodeId node);

}  // namespace coppice
