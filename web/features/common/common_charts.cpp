#include "features/common/common_charts.h"

#include <numeric>

#include "experiment/tree_format.h"
#include "features/tree/tree_explanation.h"

namespace coppice {

TableCell make_prediction_cell(const Schema& schema, double prediction) {
  TableCell cell{format_prediction(schema, prediction)};
  cell.has_no_value = is_missing(prediction);
  if (schema.is_regression()) cell.number = prediction;
  if (!schema.is_regression() && prediction >= 0) cell.symbol = static_cast<int>(prediction);
  return cell;
}

TableCell make_feature_cell(const Feature& feature, double value) {
  return {.text = format_feature_value(feature, value),
          .number = feature.categorical ? kMissing : value,
          .color = is_missing(value) ? kFaintColor : kTextColor,
          .has_no_value = is_missing(value)};
}

TableCell make_score_cell(const Schema& schema, double error) {
  return schema.is_regression() ? TableCell::from_rounded(error) : TableCell::from_fraction(1 - error);
}

LocalizedText format_score_name(const Schema& schema, DataSplit data_split) {
  const LocalizedText split_label = data_split == DataSplit::Train        ? "part.train"_t
                                    : data_split == DataSplit::Test       ? "part.test"_t
                                    : data_split == DataSplit::Validation ? "part.validation"_t
                                                                          : "score.out_of_bag"_t;
  return (schema.is_regression() ? "score.mse_of"_t : "score.accuracy_of"_t)(split_label);
}

LocalizedText format_split_name(DataSplit data_split) {
  return data_split == DataSplit::Test    ? "part.test_rows"_t
         : data_split == DataSplit::Train ? "part.train_rows"_t
                                          : "part.validation_rows"_t;
}

LocalizedText format_split_size(const Dataset& data, DataSplit data_split) {
  return (data_split == DataSplit::Test ? "voting.test_rows"_t
          : data_split == DataSplit::Train
              ? "voting.training_rows"_t
              : "data.validation_rows"_t)(get_split_rows(data, data_split).size());
}

TableModel make_row_table(const Dataset& data, std::optional<std::span<const RowId>> rows,
                          const PredictSplit& predict_split,
                          std::span<const std::uint32_t> probability_classes, bool is_export) {
  const Schema& schema = data.schema;
  const Align alignment = schema.is_regression() ? Align::Right : Align::Left;
  std::vector<TableColumn> columns{{"column.row"_t, Align::Left}};
  const bool has_set_column = is_export && count_dataset_rows(data) > data.train.size();
  if (has_set_column) columns.push_back({"column.set"_t, Align::Left});
  if (!schema.identifier.empty()) columns.push_back({.title = schema.identifier, .align = Align::Left});
  const std::size_t target_column = columns.size();
  columns.insert(columns.end(), {{schema.target, alignment}, {"report.prediction"_t, alignment}});
  for (const std::uint32_t k : probability_classes)
    columns.push_back({"column.probability"_t(schema.classes[k])});
  const std::size_t feature_column = columns.size();
  for (const Feature& feature : schema.features)
    columns.push_back({.title = feature.name,
                       .align = feature.categorical ? Align::Left : Align::Right,
                       .is_categorical = feature.categorical});

  const auto get_number = [=, &data](std::size_t index, std::size_t column) {
    const RowRef row(data, rows ? (*rows)[index] : index);
    if (column >= feature_column)
      return data.schema.features[column - feature_column].categorical
                 ? kMissing
                 : row.get_values()[column - feature_column];
    const std::span<const double> outputs =
        column >= target_column + 2 ? predict_split(row.split).outputs : std::span<const double>();
    return outputs.empty() ? kMissing
                           : outputs[row.index * data.schema.classes.size() +
                                     probability_classes[column - target_column - 2]];
  };
  const auto get_cell = [=, &data](std::size_t index, std::size_t column) -> TableCell {
    const RowRef row(data, rows ? (*rows)[index] : index);
    if (has_set_column && column < 2)
      return column == 0 ? TableCell::from_count(row.get_row_number())
                         : TableCell{format_split_name(row.split)};
    if (column == 0) return {row.format_short_name(), kMissing, kMutedColor};
    if (column < target_column)
      return {row.rows->identifiers.empty() ? "" : row.rows->identifiers[row.index]};
    if (column == target_column) return make_prediction_cell(data.schema, row.get_target());
    if (column >= feature_column)
      return make_feature_cell(data.schema.features[column - feature_column],
                               row.get_values()[column - feature_column]);
    if (column > target_column + 1) return TableCell::from_fraction(get_number(index, column));
    const std::span<const double> predictions = predict_split(row.split).predictions;
    const double prediction = predictions.empty() ? kMissing : predictions[row.index];
    TableCell cell = make_prediction_cell(data.schema, prediction);
    cell.is_bold =
        !data.schema.is_regression() && !is_missing(row.get_target()) && prediction != row.get_target();
    if (cell.is_bold) cell.color = kErrorColor;
    return cell;
  };
  return {std::move(columns), rows ? rows->size() : count_dataset_rows(data), get_cell, std::nullopt,
          get_number};
}

LocalizedText describe_row(const Dataset& data, RowId id) {
  constexpr std::size_t kMaxListedFeatures = 8;
  const RowRef row(data, id);
  std::vector<LocalizedText> values;
  values.reserve(data.schema.features.size());
  for (const Feature& feature : data.schema.features) {
    values.push_back(
        "condition.equals"_t(feature.name, format_feature_value(feature, row.get_values()[values.size()])));
  }
  return "rows.describe"_t(row.format_name(), format_prediction(data.schema, row.get_target()),
                           format_truncated_list(values, kMaxListedFeatures));
}

LineChart make_error_chart(const Schema& schema, LocalizedText x_title, std::size_t step_count,
                           std::size_t cursor) {
  return {.x = {0, std::max<double>(step_count, 1), std::move(x_title), Axis::TickFormat::Integers},
          .y_title = schema.is_regression() ? "MSE" : LocalizedText(),
          .y_tick_format = schema.is_regression() ? Axis::TickFormat::Numbers : Axis::TickFormat::Percent,
          .cursor_x = cursor};
}

Series make_split_series(DataSplit data_split, std::vector<double> ys) {
  Series series = std::array<Series, kDataSplitCount>{
      {{.name = "series.train"_t, .color = kMutedColor, .dash_length = 3, .id = "train"},
       {.name = "series.test"_t, .id = "test"},
       {.name = "series.out_of_bag"_t, .color = get_class_color(1), .id = "out_of_bag"},
       {.name = "series.validation"_t,
        .color = get_class_color(0),
        .id = "validation"}}}[std::to_underlying(data_split)];
  series.ys = std::move(ys);
  return series;
}

TableModel make_confusion_table(std::span<const std::string> classes, std::span<const std::uint32_t> counts) {
  std::vector<TableColumn> columns{{"confusion.actual"_t, Align::Left}};
  for (const std::string& name : classes) columns.push_back({"text.pair"_t("confusion.predicted"_t, name)});
  return {std::move(columns), classes.size(), [=](std::size_t row, std::size_t column) {
            return column == 0 ? TableCell{classes[row]}
                               : TableCell::from_count(counts[row * classes.size() + column - 1]);
          }};
}

LocalizedText describe_counted_rows(const Dataset& data, DataSplit data_split,
                                    const ConfusionMatrix& confusion) {
  const std::vector<std::uint32_t>& counts = confusion.get_counts();
  const std::size_t omitted_count =
      get_split_rows(data, data_split).size() - std::reduce(counts.begin(), counts.end());
  return join_sentences({"confusion.counts"_t(format_split_size(data, data_split)),
                         omitted_count > 0 ? "confusion.omits"_t(omitted_count) : LocalizedText()});
}

TableModel make_importance_table(const Schema& schema, std::span<const double> values,
                                 const LocalizedText& title, bool as_fractions) {
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(values.size());
  for (const double value : values) ranked.emplace_back(-value, ranked.size());
  std::ranges::sort(ranked);
  const auto get_cell = [&schema, ranked, as_fractions](std::size_t row, std::size_t column) -> TableCell {
    const double value = -ranked[row].first;
    if (column == 0) return {schema.features[ranked[row].second].name};
    TableCell bar = as_fractions ? TableCell::from_fraction(value) : TableCell::from_metric(value);
    bar.bar_fraction = ranked[0].first < 0 ? value / -ranked[0].first : 0;
    bar.is_bold = true;
    return bar;
  };
  return {{{"report.feature"_t, Align::Left}, {title, Align::Right, true}}, values.size(), get_cell};
}

}  // namespace coppice
