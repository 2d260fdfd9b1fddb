// The pruning of C4.5 release 8: collapsing, then error-based pruning with subtree raising. docs/pruning.md
// defines it under J48.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

// A subtree is collapsed unless it makes this many fewer training errors than a leaf.
inline constexpr double kJ48CollapseMargin = 1e-3;
// The simpler option is selected if its estimated errors exceed the other's by at most this.
inline constexpr double kJ48PruningMargin = 0.1;

std::unique_ptr<Pruner::Method> make_j48_pruning(const TreeFitInput& input, const Tree& full_tree);

}  // namespace coppice
