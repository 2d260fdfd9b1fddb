// Where each leaf of a tree lies in a plot.
#pragma once

#include "figures/feature_slice.h"
#include "tree/tree.h"

namespace coppice {

struct TreeRegions {
  TreeRegions(const Tree& tree, const std::shared_ptr<const FeatureSlice>& slice,
              const PredictionColormap& colormap);

  SliceGrid grid;
  std::vector<Tree::LeafRegion> leaves;
  // Has a raster only if the leaves' own colors would be wrong: in a model tree, or where cells take their
  // nearest rows.
  DecisionSurface surface;
};

}  // namespace coppice
