#pragma once

#include "data/table.h"

namespace coppice {

struct ColumnSummary {
  LocalizedText description;
  LocalizedText short_description;
  std::size_t missing_count = 0;
  std::vector<double> bar_heights;  // a histogram or the first categories' counts, scaled to a maximum of 1

  explicit ColumnSummary(const Column& column);
};

}  // namespace coppice
