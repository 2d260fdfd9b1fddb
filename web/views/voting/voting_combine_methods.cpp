// Compares the combine methods: decision surfaces, scores, rows on which they disagree, and one row's votes.
#include "experiment/tree_format.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/ensemble/member_figures.h"
#include "features/voting/voting_charts.h"
#include "views/common/plot.h"
#include "views/voting/voting.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Returns the method that is compared with the first (baseline) method; nullopt compares all methods.
std::optional<CombineMethod> get_comparison_method(const ViewContext& context) {
  const std::optional<CombineMethod> comparison_method = context.view.comparison_method;
  return comparison_method &&
                 std::ranges::contains(get_combine_methods(context.get_schema().task), *comparison_method)
             ? comparison_method
             : std::nullopt;
}

void toggle_comparison_method(const ViewContext& context, CombineMethod method) {
  context.emit(
      SetComparisonMethod{context.view.comparison_method == method ? std::nullopt : std::optional(method)});
}

// A stored choice that is for the other task is replaced by one that suits `methods`.
CombineMethod get_mapped_method(const ViewContext& context, std::span<const CombineMethod> methods,
                                std::size_t index) {
  const CombineMethod method = context.view.options.mapped_methods[index];
  return std::ranges::contains(methods, method) ? method : methods[index];
}

// Draws the map's menu and adds its score, which an export shows as a title instead.
void add_method_header(Card& card, Figure& figure, Rect rect, VotingViewModel& view_model,
                       std::size_t index) {
  ViewContext& context = card.context;
  const std::vector<CombineMethod> methods = get_combine_methods(context.get_schema().task);
  const CombineMethod method = get_mapped_method(context, methods, index);
  const LocalizedText score =
      make_score_cell(context.get_schema(),
                      view_model.compute_score(method, context.budget).value_or(Score()).get_error())
          .text;
  figure.add_label(rect.take_right(figure.text_layout->measure_width(score, kHeadingStyle)), score,
                   kHeadingStyle);
  if (figure.is_export)
    return figure.add_label(rect, get_method_label(method), kCaptionStyle.with_color(kTextColor));
  const auto make_options = [&] {
    std::vector<MenuOption> options;
    options.reserve(methods.size());
    for (const CombineMethod option : methods)
      options.push_back({get_method_label(option), {}, get_method_help(option)});
    return options;
  };
  const SelectProps menu{"map." + std::to_string(index),
                         "column.rule"_t,
                         get_method_label(method),
                         make_options,
                         std::ranges::find(methods, method) - methods.begin(),
                         true};
  if (const auto selected_index = draw_select(
          card.ui, rect.take_left(std::min(menu.measure_width(card.ui), rect.get_width())), menu)) {
    auto mapped_methods = context.view.options.mapped_methods;
    mapped_methods[index] = methods[*selected_index];
    context.set_card_option(&CardOptions::mapped_methods, mapped_methods);
  }
}

void add_method_surface(Card& card, Figure& figure, const Rect& rect, VotingViewModel& view_model,
                        CombineMethod method, const ScatterPlot& points) {
  const FeatureSlice& slice = *card.context.app.get_slice();
  const PlotArea area{rect, slice.x_axis.min, slice.x_axis.max, slice.y_axis.min, slice.y_axis.max};
  figure.add_shape(RectShape{rect, kSubtleFillColor});
  make_surface_background(
      view_model.compute_surface(method, card.context.app.get_slice(), card.context.budget))(figure, area);
  add_scatter_points(figure, area, points);
  figure.add_shape(RectShape{rect, kTransparent, kBorderColor});
}

// Returns the selected row. Without one or a typed row, returns the first on which the rules disagree, or
// else the first.
std::optional<RowId> get_ballot_row(const ViewContext& context, VotingViewModel& view_model) {
  const Selection& selection = context.view.selection;
  if (selection.row || !selection.custom_row.empty()) return selection.row;
  const std::vector<RowId>& rows =
      view_model.find_disagreement_rows(get_comparison_method(context), context.budget);
  const MemberPredictionCache::CombinedResult* result =
      view_model.compute_result(get_combine_methods(context.get_schema().task)[0], context.budget);
  if (rows.empty() || result == nullptr) return view_model.get_evaluation_row_id(0);
  // The closest vote that the first rule gets right shows best how members correct one another.
  const std::size_t output_count = context.get_schema().get_output_count();
  constexpr std::size_t kMaxCandidates = 100;  // this runs in every frame
  return std::ranges::min(std::span(rows).first(std::min(rows.size(), kMaxCandidates)), {}, [&](RowId id) {
    const RowRef row(view_model.get_data(), id);
    if (output_count == 1) return std::pair(false, 0.0);
    return std::pair(
        result->predictions[row.index] != row.get_target(),
        std::ranges::max(std::span(result->outputs).subspan(row.index * output_count, output_count)));
  });
}

}  // namespace

void draw_method_surfaces(Card& card, VotingViewModel& view_model) {
  constexpr std::size_t kMaxUnmarkedPoints = 120;
  constexpr std::size_t kMaxMarkedPoints = 120;
  constexpr float kGap = 8;
  ViewContext& context = card.context;
  const Dataset& data = view_model.get_data();
  const std::vector<CombineMethod> methods = get_combine_methods(data.schema.task);
  const std::vector<RowId>& disagreement_rows =
      view_model.find_disagreement_rows(get_comparison_method(context), context.budget);
  Figure figure = card.make_figure();
  std::set<RowId> marked_rows;
  for (std::size_t index = 0; index < disagreement_rows.size();
       index += figure.compute_draw_stride(disagreement_rows.size(), kMaxMarkedPoints))
    marked_rows.insert(disagreement_rows[index]);
  ScatterPlot points{&data, context.app.get_slice().get(),       make_target_colormap(data),
                     {},    get_ballot_row(context, view_model), context.view.selection.custom_row};
  points.row_subset = {marked_rows.begin(), marked_rows.end()};
  for (std::size_t row = 0; row < view_model.get_evaluation_rows().size();
       row += figure.compute_draw_stride(view_model.get_evaluation_rows().size(), kMaxUnmarkedPoints)) {
    if (!marked_rows.contains(view_model.get_evaluation_row_id(row)))
      points.row_subset.push_back(view_model.get_evaluation_row_id(row));
  }
  points.override_style = [&](RowId id, PointStyle& point_style) {
    point_style.is_outlined = marked_rows.contains(id);
    point_style.scale = 0.9F;
  };

  const Rect axis_menus_rect = draw_plot_footer(card);
  Rect rect = card.body;
  Legend legend = Legend::from_target(data, *points.slice, points.colormap);
  const DataSplit data_split = view_model.get_evaluation_split();
  const bool is_held_out = data_split != DataSplit::Train;
  if (is_held_out)
    legend.items.push_back(
        {data_split == DataSplit::Test ? "legend.test_row"_t : "legend.validation_row"_t,
         {.color = kMutedColor, .is_hollow = true, .has_dot = data_split == DataSplit::Validation}});
  legend.items.push_back(
      {"legend.disputed"_t, {.color = kOutlineColor, .is_hollow = is_held_out, .is_outlined = true}});
  if (!data.schema.is_regression()) legend.items.push_back({"answer.rejected"_t, {}, true});
  add_legend(figure, rect, legend);
  const std::size_t map_count = context.view.options.mapped_methods.size();
  const bool is_row = rect.get_width() > rect.get_height();
  const float size = ((is_row ? rect.get_width() : rect.get_height()) + kGap) / map_count - kGap;
  for (std::size_t index = 0; index < map_count; ++index) {
    Rect tile = is_row ? rect.take_left(size, kGap) : rect.take_top(size, kGap);
    add_method_header(card, figure, tile.take_top(24, 1), view_model, index);
    add_method_surface(card, figure, tile, view_model, get_mapped_method(context, methods, index), points);
  }
  handle_row_interaction(card, card.draw(figure, card.body));
  draw_axis_menus(card, axis_menus_rect, *context.app.get_slice());
}

void draw_method_scores(Card& card, VotingViewModel& view_model) {
  if (view_model.get_active_members().members.empty())
    return card.draw_placeholder(describe_missing_votes(view_model));
  const std::vector<CombineMethod> methods = get_combine_methods(card.context.get_schema().task);
  TableModel table_model = make_method_score_table(view_model, card.context.budget);
  if (const auto comparison_method = get_comparison_method(card.context))
    table_model.selected_row = std::ranges::find(methods, *comparison_method) - methods.begin() + 1;
  if (const auto row = card.draw(table_model, card.body).row; row && *row > 0)
    toggle_comparison_method(card.context, methods[*row - 1]);
}

void draw_disagreement_table(Card& card, VotingViewModel& view_model) {
  ViewContext& context = card.context;
  const Schema& schema = context.get_schema();
  const std::vector<CombineMethod> methods = get_combine_methods(schema.task);
  const std::optional<CombineMethod> comparison_method = get_comparison_method(context);
  std::vector<LocalizedText> labels;
  labels.reserve(methods.size());
  for (const CombineMethod method : methods)
    labels.push_back("voting.against"_t(
        get_method_label(methods[0]), method == methods[0] ? "voting.any_rule"_t : get_method_label(method)));
  const std::size_t current_index =
      std::ranges::find(methods, comparison_method.value_or(methods[0])) - methods.begin();
  if (const auto selected_index =
          draw_select(card.ui, card.body.take_top(22),
                      make_select_props("voting.rival", "card.disputed"_t, labels, current_index, true)))
    context.emit(
        SetComparisonMethod{*selected_index > 0 ? std::optional(methods[*selected_index]) : std::nullopt});

  const std::vector<RowId>& rows = view_model.find_disagreement_rows(comparison_method, context.budget);
  const MemberPredictionCache::CombinedResult* baseline =
      view_model.compute_result(methods[0], context.budget);
  if (baseline == nullptr) return card.draw_placeholder(describe_missing_votes(view_model));
  if (rows.empty())
    return card.draw_placeholder(context.budget.has_pending_work() ? "page.preparing"_t
                                                                   : "voting.all_agree"_t);
  std::vector<std::pair<CombineMethod, const MemberPredictionCache::CombinedResult*>> compared_results;
  for (const CombineMethod method : methods) {
    const MemberPredictionCache::CombinedResult* result =
        method == comparison_method.value_or(method) ? view_model.compute_result(method, context.budget)
                                                     : nullptr;
    if (result != nullptr) compared_results.emplace_back(method, result);
  }
  const auto get_cell = [&](std::size_t index, std::size_t column) -> TableCell {
    const RowRef row(view_model.get_data(), rows[index]);
    if (column < 3)
      return column == 0 ? TableCell::from_count(row.get_row_number())
                         : make_prediction_cell(
                               schema, column == 1 ? row.get_target() : baseline->predictions[row.index]);
    std::vector<LocalizedText> disagreeing_methods;
    for (const auto& [method, result] : compared_results) {
      if (comparison_method) return make_prediction_cell(schema, result->predictions[row.index]);
      if (result->predictions[row.index] != baseline->predictions[row.index])
        disagreeing_methods.push_back(get_method_label(method));
    }
    return {.text = "voting.dissenters"_t(disagreeing_methods.size()),
            .tooltip = LocalizedText::join(disagreeing_methods, "text.list"_t)};
  };
  TableModel table_model{
      {{"column.row"_t, Align::Left},
       {"hand.truth"_t, Align::Left},
       {get_method_label(methods[0]), Align::Left},
       {comparison_method ? get_method_label(*comparison_method) : "column.against"_t, Align::Left, true}},
      rows.size(),
      get_cell};
  if (const auto match = std::ranges::find(rows, get_ballot_row(context, view_model)); match != rows.end())
    table_model.selected_row = match - rows.begin();
  if (const auto index = card.draw(table_model, card.body).row) context.emit(ToggleRow{rows[*index]});
}

void draw_row_votes(Card& card, VotingViewModel& view_model) {
  ViewContext& context = card.context;
  const std::optional<RowId> id = get_ballot_row(context, view_model);
  const std::span<const double> row =
      id ? RowRef(view_model.get_data(), *id).get_values() : context.view.selection.custom_row;
  MemberPredictionCache* row_predictions = view_model.predict_row(row, context.budget);
  if (row_predictions == nullptr) return card.draw_placeholder(describe_missing_votes(view_model));
  PredictionTiles tiles{view_model.get_active_members().members};
  for (const std::uint32_t member : tiles.members) {
    tiles.predictions.push_back(row_predictions->get_predictions(member)[0]);
    for (const double output : row_predictions->get_outputs(member)) tiles.outputs.push_back(output);
  }
  if (id) {
    const RowRef selected_row(view_model.get_data(), *id);
    const LocalizedText heading = "voting.ballot_of"_t(
        selected_row.get_row_number(), format_prediction(context.get_schema(), selected_row.get_target()));
    card.subject = heading;
    card.ui.draw_label(
        card.allocate_toolbar_rect(card.ui.get_text_layout().measure_width(heading, kCaptionStyle) + 6),
        heading, kCaptionStyle);
  }
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    Figure figure = card.make_figure();
    const float height = add_prediction_tiles(figure, rect, card.body, context.get_schema(),
                                              make_target_colormap(view_model.get_data()), tiles);
    card.draw(figure, rect.take_top(height, 4));
    card.draw_calculation_step(rect, {explain_row_combinations(view_model, *row_predictions)});
    return rect.top - start_y;
  });
}

void draw_meta_learner_table(Card& card, VotingViewModel& view_model) {
  if (!view_model.get_active_members().meta_model)
    return card.draw_placeholder(describe_missing_votes(view_model));
  const TableModel table_model = make_meta_learner_table(view_model);
  table_model.row_count > 0 ? void(card.draw(table_model, card.body))
                            : card.draw_placeholder("voting.meta_opaque"_t);
}

}  // namespace coppice
