// How the rows of a node spread over the feature that it tests.
#pragma once

#include "figures/figure.h"
#include "tree/tree.h"
#include "tree/tree_params.h"

namespace coppice {

struct NodeHistogram {
  // `node` is an internal node of `tree`. A large table is subsampled.
  NodeHistogram(const TreeFitInput& fit_input, const Tree& tree, NodeId node);

  std::size_t class_count;  // 1 in regression
  std::vector<double>
      weights;  // indexed by `bin * class_count + class`; empty if there are too many categories
  // The bins have equal widths, and the threshold is at the left edge of this one; 0 if there is none.
  std::size_t threshold_bin = 0;
};

void add_node_histogram(Figure& figure, const Rect& rect, const NodeHistogram& histogram);

}  // namespace coppice
