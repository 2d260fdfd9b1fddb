#include "features/common/common_cards.h"

#include "features/common/common_charts.h"
#include "features/common/setting_format.h"
#include "support/text_lists.h"

namespace coppice {

std::vector<ScoreTile> make_score_tiles(const PreparedData& data, const ComputeError& compute_error) {
  std::vector<ScoreTile> tiles;
  for (const auto& [data_split, id, name] : {std::tuple(DataSplit::Train, "train", "part.train"_t),
                                             {DataSplit::Validation, "validation", "part.validation"_t},
                                             {DataSplit::Test, "test", "part.test"_t}}) {
    if (!get_split_rows(data, data_split).empty())
      tiles.push_back(
          {id, format_score_name(data.schema, data_split), name,
           make_score_cell(data.schema, compute_error(data_split)).text,
           make_score_cell(data.schema, data.get_baseline_error(get_split_rows(data, data_split))).text});
  }
  return tiles;
}

void write_score_table(CardWriter& writer, const PreparedData& data, const ComputeError& compute_error) {
  const Schema& schema = data.schema;
  std::vector<std::vector<TableCell>> rows;
  for (const DataSplit data_split :
       {DataSplit::Train, DataSplit::OutOfBag, DataSplit::Validation, DataSplit::Test}) {
    if (const double error = compute_error(data_split); !is_missing(error))
      rows.push_back({{format_score_name(schema, data_split)},
                      make_score_cell(schema, error),
                      make_score_cell(schema, data.get_baseline_error(get_split_rows(data, data_split)))});
  }
  writer.add_table(TableModel::from_rows(
      {{"compare.scores"_t, Align::Left}, {"column.value"_t}, {"metric.baseline"_t}}, std::move(rows)));
}

void write_model_summary(CardWriter& writer, const ScreenContext& context) {
  const ModelSpec& spec = context.document.get_model_spec();
  const Schema& schema = context.get_schema();
  writer.add_heading(2, get_screen_title(context.document.screen));
  if (context.document.active_assignment.is_hidden(Area::Model))
    return writer.add_paragraph("export.hidden_model"_t);
  writer.add_paragraph(describe_model(adapt_to_schema(spec, schema), schema));
  writer.add_paragraph(join_sentences(explain_substitutions(spec, schema)));
}

void write_plot(CardWriter& writer, const ScreenContext& context, const PlotOptions& options) {
  const FeatureSlice& slice = *context.slice.get_slice();
  const LocalizedText caption = describe_slice(context.get_schema(), slice, context.slice.get_anchor(), 3);
  writer.add_figure(caption.empty() ? "report.prediction"_t : caption, CardWriter::kChartSize,
                    [&](Figure& figure, const Rect& rect) {
                      add_plot(figure, rect, *context.data.prepared, slice, options, {});
                    });
}

void write_gain_importances(CardWriter& writer, const Schema& schema, std::span<const double> importances) {
  writer.add_truncated_table(make_importance_table(schema, importances, "importance.gain"_t, true), 50);
}

LocalizedText get_surface_title(const ScreenContext& context) {
  if (!context.get_schema().is_regression()) return "card.regions"_t;
  return context.slice.get_slice()->y_feature ? "card.heat_map"_t : "card.fitted_curve"_t;
}

Tab make_error_analysis_tab(const Schema& schema) {
  return {"mistakes", schema.is_regression() ? "card.residuals"_t : "card.confusion"_t};
}

}  // namespace coppice
