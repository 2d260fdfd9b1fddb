#pragma once

#include <cstdint>
#include <span>

#include "support/statistics.h"

namespace coppice {

// A decision rule for two classes, in place of selecting the more probable one. It never affects training.
struct Cutoff {
  std::uint32_t positive_class = 1;
  double probability = 0.5;

  bool operator==(const Cutoff&) const = default;
  // The tolerance keeps a mean such as (0.1 + 0.3) / 2 from exceeding 0.2 by rounding.
  [[nodiscard]] double get_threshold() const { return probability * (1 + kTieTolerance); }
  [[nodiscard]] int select_class(std::span<const double> probabilities) const {
    return static_cast<int>(probabilities[positive_class] > get_threshold() ? positive_class
                                                                            : 1 - positive_class);
  }
};

}  // namespace coppice
