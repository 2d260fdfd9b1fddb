#include "views/common/member_cards.h"

#include "support/indices.h"

#include "features/common/common_charts.h"
#include "features/ensemble/member_figures.h"
#include "widgets/scroll.h"

namespace coppice {

void draw_member_gallery(Card& card, const EnsembleStage& stage, bool as_sum) {
  ViewContext& context = card.context;
  EnsembleViewModel& view_model = stage.view_model;
  const std::size_t member_count = stage.member_count;
  const std::vector<Member>& members = view_model.get_members();
  if (members.empty()) return card.draw_placeholder("page.no_members"_t);
  const std::size_t tree_index = std::min(context.view.boosted_class, members[0].models.size() - 1);
  const FeatureSlice& slice = *context.app.get_slice();
  const Colormap colormap = view_model.make_thumbnail_colormap(tree_index).value_colormap;
  const Gallery gallery{.member_count = members.size(),
                        .included_count = member_count,
                        .is_additive = as_sum,
                        .y_min = view_model.is_additive() ? 1.1 * colormap.min : slice.y_axis.min,
                        .y_max = view_model.is_additive() ? 1.1 * colormap.max : slice.y_axis.max,
                        .get_surface =
                            [&](std::size_t member) {
                              return view_model.compute_thumbnail(context.app.get_slice(),
                                                                  {member, tree_index}, context.budget);
                            },
                        .get_caption =
                            [&](std::size_t member) {
                              return std::isinf(members[member].weight)
                                         ? "× ∞"
                                         : "× " + (view_model.is_additive()
                                                       ? format_significant(members[member].weight)
                                                       : format_metric(members[member].weight));
                            }};
  card.register_figure_export([&] {
    // The thumbnail cache cannot hold every member, so they are rendered in one pass.
    FrameBudget unlimited_budget(kInfinity);
    Gallery full_gallery = gallery;
    full_gallery.get_surface = [&](std::size_t member) {
      return view_model.compute_thumbnail(context.app.get_slice(), {member, tree_index}, unlimited_budget);
    };
    Rect rect =
        Rect::from_size({}, 82 * std::clamp(std::ceil(std::sqrt(1.0F * members.size())), 5.0F, 40.0F), 0);
    rect.bottom = gallery.get_tile_rect(members.size() - 1, rect).bottom;
    Figure figure = card.make_figure();
    add_gallery(figure, rect, rect, full_gallery);
    return std::pair(std::move(figure), rect.inset(-8));
  });
  card.ui.draw_label(card.body.take_bottom(16, 2), "gallery.hint"_t, kTickStyle);
  const Rect latest_rect = gallery.get_tile_rect(std::max<std::size_t>(member_count, 1) - 1, card.body);
  scroll_into_view(card.ui, card.id, card.body, latest_rect.top - card.body.top,
                   latest_rect.bottom - card.body.top, member_count);
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Figure figure = card.make_figure();
    add_gallery(figure, rect, card.body, gallery);
    if (const auto hit = card.draw(figure, card.body).clicked)
      context.emit(OpenMember{MemberIndex{hit->id, tree_index}});
    return gallery.get_tile_rect(members.size() - 1, rect).bottom - rect.top;
  });
}

void draw_member_navigation(Card& card) {
  ViewContext& context = card.context;
  EnsembleViewModel* view_model = context.app.get_screen<EnsembleScreen>()->get_view_model();
  if (view_model == nullptr || !context.view.open_member) return;
  const MemberIndex member_index = *context.view.open_member;
  Rect row_rect = card.body.take_top(28, 4);
  const LocalizedText back_label =
      "member.back"_t(get_descriptor(context.document.get_model_spec().type).label);
  if (draw_button_at_left(card.ui, row_rect,
                          {"member.back", back_label, ButtonProps::Kind::Outlined, Icon::Left}) ||
      card.ui.consume_key("Escape"))
    return context.emit(OpenMember{});
  const std::size_t member_count = view_model->get_members().size();
  if (draw_button_at_right(card.ui, row_rect,
                           {"member.next", "member.next"_t, ButtonProps::Kind::Flat, Icon::Right, true,
                            member_index.index + 1 == member_count}))
    context.emit(OpenMember{
        MemberIndex{member_index.index + 1, view_model->is_additive() ? member_index.submodel_index : 0}});
  if (draw_button_at_right(card.ui, row_rect,
                           {"member.previous", "member.previous"_t, ButtonProps::Kind::Flat, Icon::Left, true,
                            member_index.index == 0}))
    context.emit(OpenMember{
        MemberIndex{member_index.index - 1, view_model->is_additive() ? member_index.submodel_index : 0}});
  std::vector<LocalizedText> tree_labels;
  tree_labels.reserve(view_model->get_submodel_count(member_index.index));
  for (std::size_t tree_index = 0; tree_index < view_model->get_submodel_count(member_index.index);
       ++tree_index) {
    tree_labels.push_back(view_model->is_additive()
                              ? "member.for_class"_t(context.get_schema().get_output_count() > 2
                                                         ? context.get_schema().classes[tree_index]
                                                         : "")
                              : "member.inner"_t(tree_index + 1));
  }
  if (tree_labels.size() < 2) return;
  const SelectProps menu =
      make_select_props("member.part", "screen.tree"_t, tree_labels, member_index.submodel_index, true);
  if (const auto tree_index = draw_select(
          card.ui, row_rect.take_left(std::min(menu.measure_width(card.ui), row_rect.get_width())), menu))
    context.emit(OpenMember{MemberIndex{member_index.index, *tree_index}});
}

PlotOptions make_residual_plot(const ViewContext& context, const TreeFitInput& fit_input) {
  // XGBoost's targets are gradients, and its trees fit the negative gradient.
  const double sign = fit_input.hessians.empty() ? 1 : -1;
  const auto [low, high] = std::ranges::minmax(fit_input.targets);
  const double max_magnitude = std::max({-low, high, 1e-300});
  const LocalizedText name = fit_input.hessians.empty() ? "column.residual"_t : "−g";
  const Colormap colormap = Colormap::make_diverging(max_magnitude);
  PlotOptions plot{.legend = Legend{.colormap = colormap, .colormap_title = name},
                   .y_axis = Axis{-1.15 * max_magnitude, 1.15 * max_magnitude, name},
                   .shows_held_out_rows = false};
  plot.restyle = [&fit_input, sign, colormap, is_2d = context.app.get_slice()->y_feature.has_value()](
                     RowId id, PointStyle& point_style) {
    point_style.y_value = sign * fit_input.targets[id];
    point_style.color =
        colormap(is_2d ? point_style.y_value : std::copysign(colormap.max, point_style.y_value));
    point_style.scale = is_2d ? 0.7 + 0.9 * std::abs(point_style.y_value) / colormap.max : 1;
    point_style.is_faded = fit_input.sample.counts[id] == 0;
  };
  return plot;
}

void draw_ensemble_rows(Card& card, const EnsembleStage& stage) {
  draw_prediction_table(card, std::nullopt, stage.make_predictor(card.context.budget));
}

void draw_ensemble_new_row(Card& card, const EnsembleStage& stage) {
  const Schema& schema = card.context.get_schema();
  const StagedPredictionCache& cache = stage.view_model.get_staged_predictions();
  draw_new_row_form(card, [&](std::span<const double> row) {
    const std::vector<double> outputs = cache.predict_row(make_index_range(stage.member_count), row);
    return std::vector{format_prediction_message(
        schema, outputs, outputs_to_predictions(cache.get_combiner(), schema, outputs)[0])};
  });
}

void draw_ensemble_errors(Card& card, const EnsembleStage& stage) {
  draw_error_analysis(card, stage.make_predictor(card.context.budget));
}

}  // namespace coppice
