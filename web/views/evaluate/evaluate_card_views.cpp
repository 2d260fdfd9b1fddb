#include "experiment/model_format.h"
#include "features/evaluate/evaluate_screen.h"
#include "features/evaluate/metric_explanation.h"
#include "views/common/plot.h"
#include "views/layout/screen_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_cutoff_slider(Card& card, const Rect& rect, const std::optional<Cutoff>& cutoff) {
  const Schema& schema = card.context.get_schema();
  Form form(card.ui, rect);
  card.ui.draw_with_lock(!card.context.is_open(Area::Model), [&] {
    if (const auto probability = form.draw_number_slider(
            {"evaluate.cutoff", "evaluate.cutoff"_t(schema.classes[schema.positive_class]),
             "setting.cutoff.help"_t, cutoff.value_or(Cutoff()).probability, make_linear_values(0, 1, 100),
             kUnitRange, "setting.off"_t, true}))
      card.context.emit(SetCutoff{is_missing(*probability) ? std::nullopt : probability});
  });
  if (!form.validation_error.empty()) card.context.emit(ShowMessage{form.validation_error, true});
}

// Returns the whole percentage that puts the model nearest to the pointer.
double find_dragged_cutoff(CurveKind kind, const RankingCurve& curve, const PlotArea& area) {
  const Point pointer = Ui::get_pointer_position();
  if (kind == CurveKind::Calibration)
    return std::round(100 * std::clamp(area.to_data_x(pointer.x), 0.0, 1.0)) / 100;
  return std::ranges::min(make_linear_values(0, 1, 100), {}, [&](double probability) {
    const auto [x, y] =
        get_curve_position(kind, curve, curve.find_point(Cutoff{.probability = probability}.get_threshold()));
    const Point position = area.to_pixel(x, is_missing(y) ? 1 : y);
    return std::hypot(position.x - pointer.x, position.y - pointer.y);
  });
}

void draw_curve(Card& card, CurveKind kind) {
  const EvaluateScreen& screen = *card.context.app.get_screen<EvaluateScreen>();
  const Schema& schema = card.context.get_schema();
  const std::optional<Cutoff>& cutoff = screen.get_view_model().get_cutoff();
  const bool has_cutoff = schema.classes.size() == 2 && !card.context.is_hidden(Area::Model);
  if (has_cutoff) draw_cutoff_slider(card, card.body.take_bottom(40, 4), cutoff);
  if (!screen.write_curve_caption(card, kind)) return;
  const SplitEvaluation& evaluation = *screen.get_evaluation();
  const RankingCurve& curve = evaluation.get_positive_curve(schema);
  const std::optional<PlotArea> area =
      card.draw_draggable_chart(make_curve_chart(kind, schema, evaluation, cutoff), card.body);
  if (area && has_cutoff && card.context.is_open(Area::Model))
    card.context.emit(SetCutoff{find_dragged_cutoff(kind, curve, *area)});
}

void draw_evaluated_errors(Card& card, const EvaluateScreen& screen) {
  const PredictSplit predict_split = screen.make_predictor();
  predict_split(screen.get_analyzed_split()).predictions.empty() ? card.draw_placeholder("evaluate.scoring"_t)
                                                                 : draw_error_analysis(card, predict_split);
}

void draw_evaluated_regions(Card& card, const EvaluateScreen& screen) {
  draw_plot(card, {make_surface_background(screen.get_view_model().compute_surface(
                      card.context.app.get_slice(), card.context.budget))});
}

void draw_evaluated_rows(Card& card, const EvaluateScreen& screen) {
  draw_prediction_table(card, std::nullopt, screen.make_predictor());
}

void draw_evaluated_new_row(Card& card, const EvaluateScreen& screen) {
  draw_new_row_form(card, [&](std::span<const double> row) {
    const Schema& schema = card.context.get_schema();
    const std::vector<double> outputs =
        screen.get_view_model().get_model().predict_outputs({row, row.size()});
    return std::vector{format_prediction_message(
        schema, outputs, outputs_to_predictions(screen.get_view_model(), schema, outputs)[0])};
  });
}

void draw_metrics(Card& card, const EvaluateScreen& screen) {
  const SplitEvaluation* evaluation = screen.get_evaluation();
  if (evaluation == nullptr) return card.draw_placeholder("evaluate.scoring"_t);
  const std::vector<Metric> metrics = list_displayed_metrics(card.context.get_schema());
  TableModel table_model = make_metric_table(card.context.get_schema(), *evaluation);
  table_model.selected_row = std::ranges::find(metrics, screen.get_explained_metric()) - metrics.begin();
  if (const auto row = card.draw(table_model, card.body).row)
    card.context.set_card_option(&CardOptions::explained_metric, metrics[*row]);
}

void draw_metric_calculation(Card& card, const EvaluateScreen& screen) {
  const SplitEvaluation* evaluation = screen.get_evaluation();
  if (evaluation == nullptr) return card.draw_placeholder("evaluate.scoring"_t);
  const Dataset& data = card.context.app.get_data();
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    card.draw_calculation_step(
        rect, explain_metric(screen.get_explained_metric(), data.schema,
                             get_split_rows(data, screen.get_analyzed_split()), *evaluation));
    card.draw_note(rect, "evaluate.about_baseline"_t(format_baseline_name(data.schema)), kTickStyle);
    card.draw_note(rect, "evaluate.click_metric"_t, kTickStyle);
    return rect.top - start_y;
  });
}

// The partial dependence is that of the plot's horizontal feature.
void select_dependence_feature(const ViewContext& context, std::size_t feature) {
  const FeatureSlice& slice = *context.app.get_slice();
  context.emit(SetAxes{{feature, slice.y_feature == feature ? slice.x_feature : slice.y_feature}});
}

void draw_waterfall(Card& card, const EvaluateScreen& screen) {
  const CardWriter::DrawFigure draw = screen.write_waterfall_caption(card);
  if (!draw) return;
  const Dataset& data = card.context.app.get_data();
  const std::optional<RowId> id = screen.get_explained_row_id();
  card.subject = id ? RowRef(data, *id).format_name() : "card.new_row"_t;
  card.register_table_export([&] {
    return make_contribution_table(
        data.schema, screen.get_explained_row(),
        **screen.get_view_model().explain_row(screen.get_explained_row(), card.context.budget));
  });
  Figure figure = card.make_figure();
  draw(figure, card.body);
  if (const auto hit = card.draw(figure, card.body).clicked; hit && hit->kind == HitRegion::Kind::Member)
    select_dependence_feature(card.context, hit->id);
}

void draw_dependence(Card& card, const EvaluateScreen& screen) {
  const std::vector<Feature>& features = card.context.get_schema().features;
  const std::size_t feature = card.context.app.get_slice()->x_feature;
  const auto make_options = [&] {
    std::vector<MenuOption> options;
    options.reserve(features.size());
    for (const Feature& other : features) options.push_back({other.name});
    return options;
  };
  const SelectProps menu{
      card.id + ".feature", "report.feature"_t, features[feature].name, make_options, feature, true};
  if (const auto index = draw_select(card.ui, card.allocate_toolbar_rect(menu.measure_width(card.ui)), menu))
    select_dependence_feature(card.context, *index);
  card.subject = features[feature].name;
  screen.write_dependence(card, feature);
}

template <auto kDraw>
void draw_with_screen(Card& card) {
  kDraw(card, *card.context.app.get_screen<EvaluateScreen>());
}

}  // namespace

std::span<const CardView> get_evaluate_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"curves.roc", [](Card& card) { draw_curve(card, CurveKind::Roc); }},
      {"curves.precision", [](Card& card) { draw_curve(card, CurveKind::PrecisionRecall); }},
      {"curves.calibration", [](Card& card) { draw_curve(card, CurveKind::Calibration); }},
      {"judged_errors.mistakes", draw_with_screen<draw_evaluated_errors>},
      {"judged.regions", draw_with_screen<draw_evaluated_regions>},
      {"judged.rows", draw_with_screen<draw_evaluated_rows>},
      {"metrics.overall", draw_with_screen<draw_metrics>},
      {"metric_working.only", draw_with_screen<draw_metric_calculation>},
      {"shap.only", draw_with_screen<draw_waterfall>},
      {"dependence.only", draw_with_screen<draw_dependence>},
      {"explained.rows", draw_with_screen<draw_evaluated_rows>},
      {"explained.new", draw_with_screen<draw_evaluated_new_row>},
  });
  return kViews;
}

}  // namespace coppice
