// Pessimistic pruning, as textbooks present C4.5's: a leaf's errors are estimated by the upper confidence
// bound on its training error rate. Classification only.
#pragma once

#include "tree/pruning/pruning.h"

namespace coppice {

std::unique_ptr<Pruner::Method> make_pessimistic_pruning(const TreeFitInput& input, const Tree& full_tree);

}  // namespace coppice
