// Box-and-arrow diagrams of the ways to build an ensemble.
#pragma once

#include "figures/figure.h"

namespace coppice {

enum class EnsembleArchitecture : std::uint8_t { Serial, Parallel, TwoPhase, Stacked };

// Adds all four, and highlights `current`.
void add_architecture_diagrams(Figure& figure, const Rect& rect, EnsembleArchitecture current);

}  // namespace coppice
