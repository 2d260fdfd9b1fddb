#include "features/ensemble/ensemble_plot.h"

namespace coppice {

std::function<void(Figure&, const PlotArea&)> make_ensemble_background(
    EnsembleViewModel& view_model, const std::shared_ptr<const FeatureSlice>& slice, std::size_t member_count,
    FrameBudget& budget) {
  return [&view_model, slice, member_count, &budget](Figure& figure, const PlotArea& area) {
    constexpr std::size_t kMaxMembers = 30;
    const DecisionSurface* surface =
        view_model.get_staged_predictions().compute_surface(slice, member_count, budget);
    if (surface == nullptr) return;
    if (surface->raster) add_surface(figure, area, *surface);
    // A booster's tree has no curve on the target's scale, and with several classes a round has several
    // trees.
    const bool shows_members = surface->raster ? surface->boundary_width > 0 && member_count > 0 &&
                                                     view_model.get_members()[0].models.size() == 1
                                               : !view_model.is_additive();
    for (std::size_t index = member_count - std::min(member_count, kMaxMembers);
         shows_members && index < member_count; ++index) {
      const DecisionSurface* member = view_model.compute_thumbnail(slice, {index}, budget);
      if (member == nullptr) break;
      add_boundaries(figure, area, member->boundaries, kTextColor.with_opacity(0.16F), 1);
      if (!member->raster)
        figure.add_shape(LineShape{make_step_points(area, member->curve), kMutedColor.with_opacity(0.2F)});
    }
    if (!surface->raster) add_surface(figure, area, *surface);
    add_boundaries(figure, area, surface->boundaries, kTextColor, surface->boundary_width);
  };
}

void apply_draw_count(PointStyle& style, std::uint32_t draw_count) {
  style.is_faded = draw_count == 0;
  style.scale = draw_count == 0 ? 0.85F : std::pow(draw_count, 0.6F);
}

}  // namespace coppice
