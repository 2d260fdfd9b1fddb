// Reduced-error pruning (Quinlan, 1987): a subtree becomes a leaf if that makes no more validation errors.
//
// A row with a missing value is predicted by several subtrees together. Each step therefore scores the whole
// tree's predictions for the rows that reach the node, so pruning never raises the validation error.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

std::unique_ptr<Pruner::Method> make_reduced_error_pruning(const TreeFitInput& input, const Tree& full_tree);

}  // namespace coppice
