// Node statistics for missing-value handling. A row's mass is its draw count times the fraction of it that is
// in the node.
#pragma once

#include <span>

#include "tree/tree_params.h"

namespace coppice {

// The number of draws in `samples`, where any fraction of a draw counts as one.
std::uint32_t count_draws(const TreeFitInput& input, std::span<const NodeSample> samples);

// The total mass outside the majority class. `input` must have classes.
double compute_minority_mass(const TreeFitInput& input, std::span<const NodeSample> samples);

// Whether the rows that have a value in `column` have at least two different targets.
bool has_mixed_known_targets(const TreeFitInput& input, const RankedColumn& column,
                             std::span<const NodeSample> samples);

}  // namespace coppice
