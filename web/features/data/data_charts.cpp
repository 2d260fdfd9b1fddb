#include "features/data/data_charts.h"

#include <numeric>

#include "features/common/common_charts.h"

namespace coppice {

Histogram::Histogram(const Dataset& data, std::optional<std::size_t> feature_index)
    : class_count(data.schema.get_output_count()) {
  constexpr std::size_t kMaxBins = 20;
  std::vector<double> values = data.train.targets;
  for (std::size_t row = 0; feature_index && row < values.size(); ++row)
    values[row] = data.train.get_row(row)[*feature_index];
  const Feature* feature = feature_index ? &data.schema.features[*feature_index] : nullptr;
  const bool is_categorical = feature != nullptr && feature->categorical && feature->train_category_count > 0;
  axis = is_categorical
             ? Axis::from_categories(std::span(feature->categories).first(feature->train_category_count),
                                     feature->name)
             : Axis::from_values(values, feature != nullptr ? feature->name : data.schema.target, 0.001)
                   .with_value_format(feature != nullptr ? feature->format : data.schema.target_format);
  // The square-root rule.
  const std::size_t bin_count =
      is_categorical
          ? axis.categories.size()
          : std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(values.size())), 5, kMaxBins);
  counts.resize(bin_count * class_count);
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double position =
        is_categorical ? values[row] : (values[row] - axis.min) / (axis.max - axis.min) * bin_count;
    if (!std::isfinite(position)) continue;
    const auto bin = static_cast<std::size_t>(std::clamp(position, 0.0, bin_count - 1.0));
    ++counts[bin * class_count +
             (data.schema.is_regression() ? 0 : static_cast<std::size_t>(data.train.targets[row]))];
  }
}

void add_histogram(Figure& figure, const Rect& rect, const Histogram& histogram) {
  const auto& [axis, class_count, counts] = histogram;
  double max_total = 1;
  for (auto bin = counts.begin(); bin != counts.end(); bin += class_count)
    max_total = std::max(max_total, std::accumulate(bin, bin + class_count, 0.0));
  const PlotArea area =
      add_axes(figure, rect, axis, {0, 1.05 * max_total, {}, Axis::TickFormat::Integers}, false);
  const bool is_categorical = !axis.categories.empty();
  const double bin_width = is_categorical ? 1 : (axis.max - axis.min) / histogram.get_bin_count();
  for (std::size_t bin = 0; bin < histogram.get_bin_count(); ++bin) {
    const double center = is_categorical ? bin : axis.min + (bin + 0.5) * bin_width;
    const double half_width = (is_categorical ? 0.36 : 0.46) * bin_width;
    double total = 0;
    for (std::size_t class_index = 0; class_index < class_count; ++class_index) {
      const double bottom = std::exchange(total, total + counts[bin * class_count + class_index]);
      if (total == bottom) continue;
      figure.add_shape(
          RectShape{{area.to_pixel_x(center - half_width), area.to_pixel_y(total),
                     area.to_pixel_x(center + half_width), area.to_pixel_y(bottom)},
                    class_count > 1 ? get_class_color(static_cast<int>(class_index)) : kAccentColor});
    }
  }
}

TableModel make_class_balance_table(const Dataset& data) {
  std::vector<TableColumn> columns{{data.schema.target, Align::Left},
                                   {"data.class_share"_t, Align::Right, true}};
  std::vector<const DataMatrix*> parts;
  for (const auto& [rows, name] : {std::pair(&data.train, "part.train"_t),
                                   {&data.validation, "part.validation"_t},
                                   {&data.test, "part.test"_t}}) {
    if (rows->empty() || is_missing(rows->targets[0])) continue;
    parts.push_back(rows);
    columns.push_back({name});
  }
  std::vector<std::vector<TableCell>> table_rows;
  for (std::size_t class_index = 0; class_index < data.schema.classes.size(); ++class_index) {
    const double share = 1.0 * std::ranges::count(data.train.targets, class_index) / data.train.size();
    std::vector<TableCell>& cells = table_rows.emplace_back();
    cells = {make_prediction_cell(data.schema, class_index),
             {.text = format_percent(share), .number = share, .bar_fraction = share}};
    for (const DataMatrix* rows : parts)
      cells.push_back(TableCell::from_count(std::ranges::count(rows->targets, class_index)));
  }
  return TableModel::from_rows(std::move(columns), std::move(table_rows));
}

}  // namespace coppice
