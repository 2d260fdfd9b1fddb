#include "features/compare/compare_charts.h"

#include "features/common/setting_format.h"

namespace coppice {

LocalizedText format_evaluation_name(const CompareViewModel& view_model, std::size_t index) {
  const Schema& schema = view_model.get_data().schema;
  const CompareViewModel::EvaluationKey& key = view_model.get_evaluations()[index]->key;
  const bool is_baseline =
      key.mode == CompareMode::Scores && index + 1 == view_model.get_evaluations().size();
  return is_baseline ? format_baseline_name(schema) : format_pinned_name(index, key.models[0], schema.task);
}

LocalizedText format_axis_label(const ParamGridAxis& axis, ModelType type) {
  if (axis.data_setting) return axis.get_info().label;
  return axis.applies_to_base ? "text.pair"_t("model.base"_t, axis.get_info().label)
                              : get_setting_label(type, axis.setting);
}

void highlight_best(std::vector<std::vector<TableCell>>& table_rows, std::size_t column,
                    bool lower_is_better) {
  double best = kMissing;
  for (const auto& table_row : table_rows)
    best = lower_is_better ? std::fmin(best, table_row[column].number)
                           : std::fmax(best, table_row[column].number);
  for (auto& table_row : table_rows) {
    table_row[column].is_bold = std::abs(table_row[column].number - best) <= kTieTolerance * std::abs(best);
    if (table_row[column].is_bold) table_row[column].color = kAccentColor;
  }
}

PlotArea add_model_axes(Figure& figure, Rect rect, const CompareViewModel& view_model, Metric metric,
                        double low, double high) {
  std::vector<std::string> names;
  while (names.size() < view_model.get_evaluations().size())
    names.push_back(figure.text_layout->translate(format_evaluation_name(view_model, names.size())));
  Axis y_axis = Axis::from_categories(names, {});
  std::swap(y_axis.min, y_axis.max);
  rect.right -= 12;
  return add_axes(figure, rect,
                  {low, high > low ? high : low + 1, format_metric_name(metric, view_model.get_data().schema),
                   get_info(metric).is_percentage ? Axis::TickFormat::Percent : Axis::TickFormat::Numbers},
                  y_axis, true);
}

}  // namespace coppice
