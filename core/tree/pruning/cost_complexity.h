// Cost-complexity pruning: computes the path of nested subtrees and their errors, and selects α.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

std::unique_ptr<Pruner::Method> make_cost_complexity_pruning(const TreeFitInput& input, const Tree& full_tree,
                                                             Pruner::Detail detail);

// Returns each training row's fold index, or kNoLimit if it is not in `input.sample`. Folds are stratified by
// class, and all draws of a row are in the same fold.
std::vector<std::uint32_t> make_pruning_folds(const TreeFitInput& input);

}  // namespace coppice
