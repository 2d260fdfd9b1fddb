#include "features/evaluate/evaluate_screen.h"

#include "document/actions/evaluation_actions.h"
#include "experiment/model_format.h"
#include "experiment/tree_format.h"
#include "features/common/common_cards.h"
#include "features/common/export_label.h"
#include "features/evaluate/metric_explanation.h"
#include "figures/waterfall.h"
#include "support/text_lists.h"

namespace coppice {

std::vector<Action> EvaluateScreen::list_report_modes(const Document& /*document*/) {
  return {SetEvaluateMode{EvaluateMode::Scores}, SetEvaluateMode{EvaluateMode::Explanation}};
}

Status EvaluateScreen::refresh() {
  const Schema& schema = context_.get_schema();
  ModelSpec spec = adapt_to_schema(context_.document.get_model_spec(), schema);
  const SettingValue cutoff = spec.get_value(Setting::Cutoff, schema.task);
  spec.overrides.erase(Setting::Cutoff);
  if (!view_model_ || spec != spec_) {
    view_model_.reset();
    const auto params = resolve_model_params(spec, schema);
    COPPICE_TRY(params);
    spec_ = spec;
    view_model_ =
        std::make_unique<EvaluationViewModel>(context_.data.prepared, *params, context_.document.seed);
  }
  context_.scheduler.advance(view_model_.get(), context_.budget);
  const double* probability = std::get_if<double>(&cutoff);
  return view_model_->refresh(
      probability != nullptr ? std::optional(Cutoff{schema.positive_class, *probability}) : std::nullopt);
}

DataSplit EvaluateScreen::get_analyzed_split() const {
  return context_.document.view.options.get_analyzed_split(*context_.data.prepared);
}

const SplitEvaluation* EvaluateScreen::get_evaluation() const {
  return view_model_->evaluate_split(get_analyzed_split(), context_.budget);
}

Metric EvaluateScreen::get_explained_metric() const {
  const std::vector<Metric> metrics = list_displayed_metrics(context_.get_schema());
  const Metric selected = context_.document.view.options.explained_metric;
  return std::ranges::contains(metrics, selected) ? selected : metrics.front();
}

PredictSplit EvaluateScreen::make_predictor() const {
  return [this](DataSplit data_split) {
    const SplitEvaluation* evaluation = view_model_->predict_split(data_split, context_.budget);
    return evaluation != nullptr ? SplitPredictions{evaluation->outputs, evaluation->predictions}
                                 : SplitPredictions();
  };
}

std::optional<RowId> EvaluateScreen::get_explained_row_id() const {
  const Selection& selection = context_.document.view.selection;
  if (selection.row || !selection.custom_row.empty()) return selection.row;
  return get_first_row_id(*context_.data.prepared, get_analyzed_split());
}

std::span<const double> EvaluateScreen::get_explained_row() const {
  const std::optional<RowId> id = get_explained_row_id();
  return id ? RowRef(*context_.data.prepared, *id).get_values() : context_.document.view.selection.custom_row;
}

WriteContent EvaluateScreen::with_evaluation(
    std::function<void(CardWriter&, const SplitEvaluation&)> write) const {
  return [this, write = std::move(write)](CardWriter& writer) {
    const SplitEvaluation* evaluation = get_evaluation();
    evaluation != nullptr ? write(writer, *evaluation) : writer.add_placeholder("evaluate.scoring"_t);
  };
}

bool EvaluateScreen::write_curve_caption(CardWriter& writer, CurveKind kind) const {
  const SplitEvaluation* evaluation = get_evaluation();
  if (evaluation == nullptr) {
    writer.add_placeholder("evaluate.scoring"_t);
    return false;
  }
  const Schema& schema = context_.get_schema();
  const std::string& class_name = schema.classes[schema.positive_class];
  const RankingCurve& curve = evaluation->get_positive_curve(schema);
  if (!curve.is_defined()) {
    writer.add_paragraph("undefined.curve"_t(curve.get_positive_count() == 0
                                                 ? "undefined.no_positive_row"_t(class_name)
                                                 : "undefined.one_class"_t));
    return false;
  }
  writer.add_paragraph(
      kind == CurveKind::Calibration ? "curve.about_calibration"_t(class_name)
      : kind == CurveKind::Roc
          ? "curve.about_roc"_t(class_name, format_fixed(curve.compute_auc(), 3))
          : "curve.about_precision"_t(class_name, format_fixed(curve.compute_average_precision(), 3)));
  return true;
}

Tab EvaluateScreen::make_curve_tab(const char* id, const LocalizedText& title, CurveKind kind) const {
  return {id, title, [=, this](CardWriter& writer) {
            if (write_curve_caption(writer, kind))
              writer.add_chart(title, make_curve_chart(kind, context_.get_schema(), *get_evaluation(),
                                                       view_model_->get_cutoff()));
          }};
}

std::vector<CardRow> EvaluateScreen::make_score_cards() const {
  const Dataset& data = *context_.data.prepared;
  const Schema& schema = data.schema;
  const DataSplit data_split = get_analyzed_split();
  const DataMatrix& rows = get_split_rows(data, data_split);
  const LocalizedText subject = format_split_name(data_split);
  const LocalizedText metrics_title = "evaluate.scores_on"_t(format_split_size(data, data_split));

  Tab errors_tab = make_error_analysis_tab(schema);
  errors_tab.write =
      with_evaluation([&data, &rows, data_split](CardWriter& writer, const SplitEvaluation& evaluation) {
        if (evaluation.confusion)
          writer.add_paragraph(describe_counted_rows(data, data_split, *evaluation.confusion));
        writer.add_figure(make_error_analysis_tab(data.schema).title, CardWriter::kChartSize,
                          [&](Figure& figure, const Rect& rect) {
                            evaluation.confusion ? add_confusion_matrix(figure, rect, data.schema.classes,
                                                                        evaluation.confusion->get_counts())
                                                 : add_residual_plot(figure, rect, evaluation.predictions,
                                                                     rows.targets, 0, std::nullopt);
                          });
      });
  const auto write_regions = [this](CardWriter& writer) {
    write_plot(
        writer, context_,
        {make_surface_background(view_model_->compute_surface(context_.slice.get_slice(), context_.budget))});
  };
  const auto write_metrics = [&schema, metrics_title](CardWriter& writer, const SplitEvaluation& evaluation) {
    writer.add_heading(3, metrics_title);
    writer.add_table(make_metric_table(schema, evaluation));
  };
  const auto write_classes = [&schema](CardWriter& writer, const SplitEvaluation& evaluation) {
    if (evaluation.confusion) writer.add_table(make_class_table(schema, *evaluation.confusion));
  };
  const auto write_calculations = [&](CardWriter& writer, const SplitEvaluation& evaluation) {
    writer.add_heading(3, "card.working"_t);
    for (const Metric metric : list_displayed_metrics(schema))
      writer.add_calculation(explain_metric(metric, schema, rows, evaluation).lines);
  };
  const CardSpec space{"judged",
                       schema.is_regression() ? 0.5F : 0.36F,
                       {{"regions", get_surface_title(context_), write_regions}, {"rows", "card.rows"_t}}};
  const CardSpec errors{
      .id = "judged_errors", .width = schema.is_regression() ? 0.5F : 0.28F, .tabs = {errors_tab}};
  CardSpec metrics{
      .id = "metrics", .width = 0.5F, .tabs = {{"overall", metrics_title, with_evaluation(write_metrics)}}};
  const CardSpec calculation{.id = "metric_working",
                             .width = 0.5F,
                             .tabs = {{"only", "card.working"_t, with_evaluation(write_calculations)}},
                             .is_calculation = true,
                             .subject = subject};
  if (schema.is_regression()) return {{0.66F, {space, errors}}, {0.34F, {metrics, calculation}}};
  metrics.tabs.push_back({"classes", "evaluate.by_class"_t, with_evaluation(write_classes)});
  const CardSpec curves{
      .id = "curves",
      .width = 0.36F,
      .tabs = {make_curve_tab("roc", "ROC", CurveKind::Roc),
               make_curve_tab("precision", "curve.precision_recall"_t, CurveKind::PrecisionRecall),
               make_curve_tab("calibration", "curve.calibration"_t, CurveKind::Calibration)},
      .subject = subject};
  return {{0.58F, {curves, errors, space}}, {0.42F, {metrics, calculation}}};
}

CardWriter::DrawFigure EvaluateScreen::write_waterfall_caption(CardWriter& writer) const {
  const Schema& schema = context_.get_schema();
  const std::span<const double> row = get_explained_row();
  const Result<const ShapExplainer*> explainer = view_model_->explain_row(row, context_.budget);
  if (!explainer || *explainer == nullptr) {
    explainer ? writer.add_placeholder("evaluate.scoring"_t) : writer.add_paragraph(explainer.error());
    return {};
  }
  const std::vector<double> outputs = view_model_->get_model().predict_outputs({row, row.size()});
  const std::optional<RowId> id = get_explained_row_id();
  const LocalizedText prediction = "shap.prediction"_t(
      id ? RowRef(*context_.data.prepared, *id).format_name() : "card.new_row"_t,
      format_prediction(schema, outputs_to_predictions(*view_model_, schema, outputs)[0]));
  writer.add_paragraph(join_sentences(
      {prediction,
       schema.is_regression() ? LocalizedText()
                              : "shap.probability"_t(schema.classes[schema.positive_class],
                                                     format_percent(outputs[schema.positive_class])),
       view_model_->get_cutoff() ? "shap.cutoff"_t(format_significant(
                                       100 * view_model_->get_cutoff().value_or(Cutoff()).probability))
                                 : LocalizedText(),
       "shap.about"_t}));
  Waterfall waterfall{(*explainer)->get_expected_value(),
                      (*explainer)->get_contributions(),
                      {},
                      "shap.expected"_t,
                      "shap.output"_t,
                      format_output_name(schema, (*explainer)->get_output_kind())};
  for (const Feature& feature : schema.features)
    waterfall.labels.push_back(
        "condition.equals"_t(feature.name, format_feature_value(feature, row[waterfall.labels.size()])));
  return [waterfall](Figure& figure, const Rect& rect) { add_waterfall(figure, rect, waterfall); };
}

void EvaluateScreen::write_dependence(CardWriter& writer, std::size_t feature) const {
  const Schema& schema = context_.get_schema();
  const PartialDependence* dependence = view_model_->compute_dependence(feature, context_.budget);
  if (dependence == nullptr) return writer.add_placeholder("evaluate.scoring"_t);
  if (dependence->get_grid().empty())
    return writer.add_paragraph("dependence.no_values"_t(schema.features[feature].name));
  writer.add_paragraph("dependence.about"_t(schema.features[feature].name));
  writer.add_chart(
      "dependence.title"_t,
      make_dependence_chart(schema, feature, *dependence, dependence->compute_curve(get_explained_row())));
}

std::vector<CardRow> EvaluateScreen::make_explanation_cards() const {
  const auto write_waterfall = [this](CardWriter& writer) {
    writer.add_heading(3, "evaluate.explanation"_t);
    if (const CardWriter::DrawFigure draw = write_waterfall_caption(writer))
      writer.add_figure("shap.title"_t, {700, 380}, draw);
  };
  const auto write_feature = [this](CardWriter& writer) {
    write_dependence(writer, context_.slice.get_slice()->x_feature);
  };
  return {{0.62F,
           {{"shap", 0.54F, {{"only", "shap.title"_t, write_waterfall}}},
            {"dependence", 0.46F, {{"only", "dependence.title"_t, write_feature}}}}},
          {0.38F, {{"explained", 1, {{"rows", "evaluate.choose_row"_t}, {"new", "card.new_row"_t}}}}}};
}

ScreenContent EvaluateScreen::make_content() {
  const Document& document = context_.document;
  ScreenContent content{
      .mode_selector = ModeSelector{"evaluate",
                                    {"compare.scores"_t, "evaluate.explanation"_t},
                                    std::to_underlying(document.view.evaluate_mode),
                                    [](std::size_t index) -> Action {
                                      return SetEvaluateMode{static_cast<EvaluateMode>(index)};
                                    }},
      .card_grid = make_placeholder_grid("page.preparing"_t)};
  if (!view_model_ || !view_model_->is_trained()) return content;
  content.card_grid =
      document.view.evaluate_mode == EvaluateMode::Scores ? make_score_cards() : make_explanation_cards();
  const auto compute_error = [this](DataSplit data_split) {
    const bool has_score = data_split != DataSplit::OutOfBag &&
                           get_split_rows(view_model_->get_data(), data_split).has_targets();
    const SplitEvaluation* evaluation =
        has_score ? view_model_->predict_split(data_split, context_.budget) : nullptr;
    return evaluation != nullptr ? evaluation->metrics[get_error_metric(context_.get_schema().task)]
                                 : kMissing;
  };
  content.scores = make_score_tiles(view_model_->get_data(), compute_error);
  content.write_summary = [this, compute_error](CardWriter& writer) {
    write_model_summary(writer, context_);
    write_score_table(writer, view_model_->get_data(), compute_error);
  };
  const std::optional<Cutoff>& cutoff = view_model_->get_cutoff();
  content.subject = join_label_parts(
      {document.active_assignment.is_hidden(Area::Model)
           ? LocalizedText()
           : format_model_name(spec_, context_.get_schema().task),
       cutoff ? "curve.at_cutoff"_t(format_significant(100 * cutoff->probability)) : LocalizedText()});
  return content;
}

}  // namespace coppice
