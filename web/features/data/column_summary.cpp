#include "features/data/column_summary.h"

#include <algorithm>

#include "data/value_format.h"
#include "support/numbers.h"
#include "support/statistics.h"

namespace coppice {

ColumnSummary::ColumnSummary(const Column& column) : missing_count(column.count_missing()) {
  constexpr std::size_t kMaxBars = 16;
  constexpr std::size_t kMaxListedCategories = 6;
  if (missing_count == column.values.size()) return;
  Moments moments;
  double low = kInfinity;
  double high = -kInfinity;
  for (const double value : column.values) {
    if (is_missing(value)) continue;
    moments.add(value, 1);
    low = std::min(low, value);
    high = std::max(high, value);
  }
  bar_heights.resize(column.is_categorical() ? std::min(column.categories.size(), kMaxBars) : kMaxBars);
  for (const double value : column.values) {
    const double bin = column.is_categorical() ? value
                       : high > low
                           ? std::min((value / 2 - low / 2) / (high / 2 - low / 2) * kMaxBars, kMaxBars - 1.0)
                           : 0;
    if (!is_missing(value) && bin < bar_heights.size()) ++bar_heights[static_cast<std::size_t>(bin)];
  }
  const double max_count = std::max(std::ranges::max(bar_heights), 1.0);
  for (double& height : bar_heights) height /= max_count;
  if (!column.is_categorical()) {
    description =
        "summary.numbers"_t(format_value(column.format, low, 4), format_value(column.format, high, 4),
                            format_value(column.format, moments.mean, 4));
    short_description = format_value(column.format, low, 4) + " – " + format_value(column.format, high, 4);
    return;
  }
  std::vector<LocalizedText> categories(
      column.categories.begin(),
      column.categories.begin() + std::min(column.categories.size(), kMaxListedCategories));
  if (column.categories.size() > kMaxListedCategories) categories.emplace_back("…");
  description = "inspect.levels"_t(column.categories.size(), LocalizedText::join(categories, "text.list"_t));
  short_description = "summary.category_count"_t(column.categories.size());
}

}  // namespace coppice
