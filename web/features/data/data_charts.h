// The distributions of the training rows' features and target.
#pragma once

#include "figures/charts.h"
#include "figures/scatter.h"

namespace coppice {

// Counts the training rows per bin of one feature, or of a numeric target.
struct Histogram {
  Axis axis;
  std::size_t class_count = 1;
  std::vector<double> counts;  // indexed by `bin * class_count + class`

  // Counts the target if `feature_index` is unset.
  Histogram(const Dataset& data, std::optional<std::size_t> feature_index);
  [[nodiscard]] std::size_t get_bin_count() const { return counts.size() / class_count; }
};

// Stacks each bin's classes.
void add_histogram(Figure& figure, const Rect& rect, const Histogram& histogram);

// Lists each class's rows in the training, validation and test sets.
TableModel make_class_balance_table(const Dataset& data);

}  // namespace coppice
