// Minimum description length pruning (Quinlan and Rivest, 1989): a subtree becomes a leaf if that encodes the
// training classes in no more bits. docs/pruning.md lists the encoding. Classification only.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

std::unique_ptr<Pruner::Method> make_mdl_pruning(const TreeFitInput& input, const Tree& full_tree);

}  // namespace coppice
