// An ensemble's plot: its bold boundary over its members' faint ones.
#pragma once

#include "features/common/plot_figure.h"
#include "features/ensemble/ensemble_view_model.h"

namespace coppice {

// Draws the first `member_count` members' ensemble, and the boundaries or curves of the latest of them.
std::function<void(Figure&, const PlotArea&)> make_ensemble_background(
    EnsembleViewModel& view_model, const std::shared_ptr<const FeatureSlice>& slice, std::size_t member_count,
    FrameBudget& budget);

// Makes marker area proportional to `weight`. The uniform weight, 1 / `row_count`, has scale 1.
inline float compute_marker_scale(double weight, std::size_t row_count) {
  return std::sqrt(weight * row_count);
}
// Fades a row that was never drawn, and enlarges one that was drawn several times.
void apply_draw_count(PointStyle& style, std::uint32_t draw_count);

}  // namespace coppice
