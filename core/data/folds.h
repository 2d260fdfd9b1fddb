#pragma once

#include "data/training_set.h"
#include "support/random.h"

namespace coppice {

// Partitions the rows of `sample` into `fold_count` folds, stratified by class for classification. If
// `fold_count` exceeds the row count, the result is leave-one-out.
std::vector<std::vector<std::uint32_t>> make_stratified_folds(const TrainingSet& data,
                                                              const RowSample& sample, std::size_t fold_count,
                                                              Seed seed);

RowSample exclude_rows(RowSample sample, std::span<const std::uint32_t> rows);
DataMatrix select_rows(const DataMatrix& rows, std::span<const std::uint32_t> row_indices);

}  // namespace coppice
