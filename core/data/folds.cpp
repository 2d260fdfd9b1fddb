#include "data/folds.h"

#include <algorithm>

namespace coppice {

std::vector<std::vector<std::uint32_t>> make_stratified_folds(const TrainingSet& data,
                                                              const RowSample& sample, std::size_t fold_count,
                                                              Seed seed) {
  std::vector<std::uint32_t> shuffled_rows;
  for (std::uint32_t row = 0; row < sample.counts.size(); ++row) {
    if (sample.counts[row] > 0) shuffled_rows.push_back(row);
  }
  Random(seed).shuffle(std::span(shuffled_rows));
  if (!data.get_schema().is_regression())
    std::ranges::stable_sort(shuffled_rows, {},
                             [&](std::uint32_t row) { return data.get_rows().targets[row]; });
  std::vector<std::vector<std::uint32_t>> folds(std::min(fold_count, shuffled_rows.size()));
  for (std::size_t index = 0; index < shuffled_rows.size(); ++index)
    folds[index % folds.size()].push_back(shuffled_rows[index]);
  for (std::vector<std::uint32_t>& fold : folds) std::ranges::sort(fold);
  return folds;
}

RowSample exclude_rows(RowSample sample, std::span<const std::uint32_t> rows) {
  for (const std::uint32_t row : rows) sample.weights[row] = sample.counts[row] = 0;
  return sample;
}

DataMatrix select_rows(const DataMatrix& rows, std::span<const std::uint32_t> row_indices) {
  DataMatrix selected{.feature_count = rows.feature_count};
  selected.values.reserve(row_indices.size() * rows.feature_count);
  for (const std::uint32_t row : row_indices) {
    selected.values.insert(selected.values.end(), rows.get_row(row).begin(), rows.get_row(row).end());
    selected.targets.push_back(rows.targets[row]);
  }
  return selected;
}

}  // namespace coppice
