// The train/validation/test split of the main file.
#pragma once

#include "experiment/experiment.h"

namespace coppice {

struct SplitIndices {
  std::vector<std::uint32_t> train, validation, test;  // indices into the table, ascending
};

// `targets` has one class index or value per row. Rows with a missing target are excluded from every split.
Result<SplitIndices> split_dataset(std::span<const double> targets, Task task, const SplitSpec& split,
                                   Seed seed);

}  // namespace coppice
