// An interval of allowed values, for validating and describing numeric input.
#pragma once

#include "support/localized_text.h"

namespace coppice {

struct NumberRange {
  double low = 0;
  double high = 0;
  bool is_integer = false;
  bool excludes_low = false;  // the lower bound is exclusive

  [[nodiscard]] bool contains(double value) const;
  [[nodiscard]] LocalizedText format_description() const;
};

// Returns `step_count` + 1 evenly spaced values from `low` to `high`, rounded to 6 decimals.
std::vector<double> make_linear_values(double low, double high, int step_count);

}  // namespace coppice
