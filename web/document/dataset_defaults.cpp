#include "document/dataset_defaults.h"

#include <numeric>

#include "tree/tree_builder.h"

namespace coppice {

std::vector<double> compute_median_row(const Dataset& data, std::span<const RowId> rows) {
  constexpr std::size_t kMaxCells = 200'000;
  const std::size_t count = rows.empty() ? data.train.size() : rows.size();
  const std::size_t stride = 1 + count * data.train.feature_count / kMaxCells;
  std::vector<double> median_row;
  for (const Feature& feature : data.schema.features) {
    std::vector<double> values;
    for (std::size_t index = 0; index < count; index += stride) {
      const double value = RowRef(data, rows.empty() ? index : rows[index]).get_values()[median_row.size()];
      if (!is_missing(value)) values.push_back(value);
    }
    if (values.empty()) {
      median_row.push_back(kMissing);
    } else if (feature.categorical) {
      std::vector<double> counts(feature.categories.size());
      for (const double category : values) ++counts[static_cast<std::size_t>(category)];
      median_row.push_back(argmax(counts));
    } else {
      const auto middle = values.begin() + (values.size() - 1) / 2;
      std::ranges::nth_element(values, middle);
      median_row.push_back(*middle);
    }
  }
  return median_row;
}

PlotAxes select_plot_features(const Dataset& data) {
  constexpr std::size_t kMaxCells = 40'000;
  constexpr std::uint32_t kMaxCategories = 30;
  const std::vector<Feature>& features = data.schema.features;
  if (features.size() <= 2) return {0, features.size() == 2 ? std::optional<std::size_t>(1) : std::nullopt};

  DataMatrix subsample{.feature_count = data.train.feature_count};
  for (std::size_t row = 0; row < data.train.size(); row += 1 + data.train.values.size() / kMaxCells) {
    subsample.values.insert(subsample.values.end(), data.train.get_row(row).begin(),
                            data.train.get_row(row).end());
    subsample.targets.push_back(data.train.targets[row]);
  }
  const TrainingSet training(data.schema, subsample);
  TreeFitInput fit_input{
      .data = &training,
      .params = {.criterion = data.schema.is_regression() ? Criterion::SquaredError : Criterion::Gini,
                 .max_depth = 3},
      .sample = RowSample::from_all_rows(training),
      .targets = subsample.targets};
  std::erase_if(fit_input.sample.features, [&](std::uint32_t feature) {
    return features[feature].train_category_count > kMaxCategories;
  });
  std::vector<double> importances = build_tree(fit_input)->compute_feature_importances(features.size());
  const std::size_t best_feature = argmax(importances);
  importances[best_feature] = -1;
  return {best_feature, argmax(importances)};
}

SplitSpec get_default_split(const Table& table) {
  constexpr std::size_t kMinRowsToSplit = 50;
  return {.test = {.fraction = table.row_count >= kMinRowsToSplit ? 0.3 : 0}};
}

ModelType get_default_tree_type(const Schema& schema) {
  constexpr std::uint32_t kMaxId3Categories = 10;
  std::size_t categorical_count = 0;
  for (const Feature& feature : schema.features) {
    if (feature.train_category_count > kMaxId3Categories) return ModelType::Cart;
    categorical_count += feature.categorical ? 1 : 0;
  }
  return !schema.is_regression() && 2 * categorical_count > schema.features.size() ? ModelType::Id3
                                                                                   : ModelType::Cart;
}

}  // namespace coppice
