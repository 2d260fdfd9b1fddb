#include "support/number_range.h"

#include "support/numbers.h"

namespace coppice {

bool NumberRange::contains(double value) const {
  return (excludes_low ? value > low : value >= low) && value <= high &&
         (!is_integer || value == std::floor(value));
}

LocalizedText NumberRange::format_description() const {
  if (is_integer) return "range.whole"_t(format_fixed(low, 0), format_fixed(high, 0));
  if (low == -kInfinity) return "range.any"_t;
  const LocalizedText lower_bound_text =
      excludes_low ? "range.above"_t(format_round_trip(low)) : "range.at_least"_t(format_round_trip(low));
  return high == kInfinity ? lower_bound_text : "range.at_most"_t(lower_bound_text, format_round_trip(high));
}

std::vector<double> make_linear_values(double low, double high, int step_count) {
  std::vector<double> values;
  for (int step = 0; step <= step_count; ++step)
    values.push_back(std::round(1e6 * (low + (high - low) * step / step_count)) / 1e6);
  return values;
}

}  // namespace coppice
