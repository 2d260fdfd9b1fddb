#pragma once

#include "figures/axes.h"

namespace coppice {

// Changes that lead from a start value to their total.
struct Waterfall {
  double start = 0;
  std::span<const double> changes;
  std::vector<LocalizedText> labels;  // per change
  LocalizedText start_label;
  LocalizedText end_label;
  LocalizedText axis_title;
};

// Adds a bar per change, the largest first. Those that do not fit are merged into the last bar. A hit
// region's ID is the index of its change.
void add_waterfall(Figure& figure, Rect rect, const Waterfall& waterfall);

}  // namespace coppice
