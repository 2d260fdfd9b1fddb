// Where a threshold lies between two values. The lower one always goes left, and the upper one right.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace coppice {

inline double compute_midpoint(double lower_value, double upper_value) {
  double middle = lower_value / 2 + upper_value / 2;
  // In binary, the mean of 1.496 and 1.498 is just below 1.497, which would send that value to the right.
  const double decimal = std::nearbyint(middle * 1e9) / 1e9;
  const double rounding_error =
      std::numeric_limits<double>::epsilon() * (std::abs(lower_value) + std::abs(upper_value));
  if (std::abs(middle) < 1e6 && std::abs(decimal - middle) <= rounding_error) middle = decimal + 0;
  return middle < upper_value ? std::max(middle, lower_value) : lower_value;
}

// An extra tree's threshold, for a random `fraction` in [0, 1).
inline double interpolate_threshold(double lower_value, double upper_value, double fraction) {
  const double threshold = std::lerp(lower_value, upper_value, fraction);
  return threshold < upper_value ? threshold : lower_value;
}

}  // namespace coppice
