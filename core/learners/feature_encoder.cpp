#include "learners/feature_encoder.h"

#include <numeric>

#include "support/numbers.h"

namespace coppice {

FeatureEncoder::FeatureEncoder(const Schema& schema, const DataMatrix& rows, const RowSample& sample) {
  for (const std::uint32_t feature : sample.features) {
    Moments moments;
    std::vector<double> category_weights(schema.features[feature].train_category_count);
    for (std::size_t row = 0; row < sample.counts.size(); ++row) {
      const double value = rows.get_value(row, feature);
      if (is_missing(value) || sample.weights[row] == 0) continue;
      moments.add(value, sample.weights[row]);
      if (!category_weights.empty()) category_weights[static_cast<std::size_t>(value)] += sample.weights[row];
    }
    // Skips constant features and those whose variance overflows.
    if (!std::isnormal(moments.get_variance())) continue;
    if (category_weights.empty())
      columns_.push_back({moments.mean, 1 / std::sqrt(moments.get_variance()), feature});
    for (std::size_t category = 0; category < category_weights.size(); ++category) {
      const double fraction = category_weights[category] / moments.weight;
      if (fraction > 0 && fraction < 1)
        columns_.push_back(
            {fraction, 1 / std::sqrt(fraction * (1 - fraction)), feature, static_cast<int>(category)});
    }
  }
}

void FeatureEncoder::encode(std::span<const double> row, double* point) const {
  // Clamping keeps sums and squares finite for extreme prediction inputs.
  constexpr double kMaxMagnitude = 1e100;
  for (const Column& column : columns_) {
    const double value = row[column.feature];
    const double unscaled =
        column.category == kNumeric ? value : static_cast<double>(value == column.category);
    *point++ = is_missing(value)
                   ? 0
                   : std::clamp((unscaled - column.mean) * column.scale, -kMaxMagnitude, kMaxMagnitude);
  }
}

Result<DesignMatrix> DesignMatrix::from_sample(const Schema& schema, const DataMatrix& rows,
                                               const RowSample& sample) {
  constexpr double kMaxElementCount = 60e6;
  DesignMatrix matrix{.encoder = FeatureEncoder(schema, rows, sample)};
  const double draws_per_weight = std::accumulate(sample.counts.begin(), sample.counts.end(), 0.0) /
                                  std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  for (std::uint32_t row = 0; row < sample.counts.size(); ++row) {
    if (sample.counts[row] == 0) continue;
    matrix.row_indices.push_back(row);
    matrix.targets.push_back(rows.targets[row]);
    matrix.weights.push_back(sample.weights[row] * draws_per_weight);
  }
  const std::size_t column_count = matrix.encoder.get_column_count();
  if (static_cast<double>(column_count) * matrix.size() > kMaxElementCount)
    return make_failure("error.too_many_columns"_t(matrix.size(), column_count));
  matrix.values.resize(column_count * matrix.size());
  for (std::size_t index = 0; index < matrix.size(); ++index)
    matrix.encoder.encode(rows.get_row(matrix.row_indices[index]),
                          matrix.values.data() + index * column_count);
  return matrix;
}

}  // namespace coppice
