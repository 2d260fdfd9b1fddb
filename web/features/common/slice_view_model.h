// Selects the two-feature slice of the feature space that all plots display.
#pragma once

#include "features/tree/tree_view_model.h"

namespace coppice {

// The row that fixes the values of the features that are not on an axis.
enum class SliceAnchor : std::uint8_t { Median, Row, Node, NearestRows };

class SliceViewModel {
 public:
  // Returns the axes of `view`, or else the default axes for `data`.
  PlotAxes get_axes(const Dataset& data, const ViewState& view);
  // Unless each cell takes its nearest row, anchors the slice at the selected row, or at the focused node of
  // `tree` if the median slice does not intersect it. `tree` may be null.
  void refresh(const Dataset& data, const Document& document, TreeViewModel* tree);

  [[nodiscard]] const std::shared_ptr<const FeatureSlice>& get_slice() const { return slice_; }
  [[nodiscard]] SliceAnchor get_anchor() const { return anchor_; }

 private:
  std::optional<PlotAxes> default_axes_;
  std::vector<double> median_row_;
  std::shared_ptr<const FeatureSlice> slice_;
  SliceAnchor anchor_ = SliceAnchor::Median;
};

}  // namespace coppice
