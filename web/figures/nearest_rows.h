// A plot shows two features. Fixing the others at typical values misleads wherever real rows differ from
// those, so by default each cell borrows them from the nearest plotted row.
#pragma once

#include "figures/feature_slice.h"

namespace coppice {

// Sets `cell_rows`, unless no row has both plotted features. `slice` must have a y feature.
void fill_from_nearest_rows(FeatureSlice& slice, const Dataset& data);

}  // namespace coppice
