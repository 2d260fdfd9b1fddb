// Table and chart builders shared by all model types.
#pragma once

#include "evaluation/metrics.h"
#include "features/common/staged_prediction_cache.h"
#include "figures/charts.h"
#include "figures/table_model.h"

namespace coppice {

// Makes a cell with a class name and marker, or a regression value.
TableCell make_prediction_cell(const Schema& schema, double prediction);
TableCell make_feature_cell(const Feature& feature, double value);
// Makes a cell with the accuracy for classification, or the mean squared error for regression.
TableCell make_score_cell(const Schema& schema, double error);
inline TableCell make_metric_cell(Metric metric, double value) {
  return TableCell::from_number(value, get_info(metric).format_value(value));
}
LocalizedText format_score_name(const Schema& schema, DataSplit data_split);

// Such as "Test set".
LocalizedText format_split_name(DataSplit data_split);
// Such as "78 test rows".
LocalizedText format_split_size(const Dataset& data, DataSplit data_split);

// Lists `rows` (all rows if unset) with their predictions, and their probabilities of `probability_classes`.
TableModel make_row_table(const Dataset& data, std::optional<std::span<const RowId>> rows,
                          const PredictSplit& predict_split,
                          std::span<const std::uint32_t> probability_classes = {}, bool is_export = false);
// Formats row `id` as a sentence.
LocalizedText describe_row(const Dataset& data, RowId id);

// Makes an empty error chart over steps 0 to `step_count`.
LineChart make_error_chart(const Schema& schema, LocalizedText x_title, std::size_t step_count,
                           std::size_t cursor);
Series make_split_series(DataSplit data_split, std::vector<double> ys);

TableModel make_confusion_table(std::span<const std::string> classes, std::span<const std::uint32_t> counts);
// Says which rows `confusion` counts, and which of them it cannot show.
LocalizedText describe_counted_rows(const Dataset& data, DataSplit data_split,
                                    const ConfusionMatrix& confusion);

// Sorted by descending importance.
TableModel make_importance_table(const Schema& schema, std::span<const double> values,
                                 const LocalizedText& title, bool as_fractions);

}  // namespace coppice
