#pragma once

#include "ensemble/bagging.h"
#include "evaluation/scores.h"

namespace coppice {

struct OutOfBagEstimate {
  double mean_fraction = 0;  // fraction of out-of-bag rows, averaged over the members
  Score score;               // over the rows that are out-of-bag for at least one member
};

double compute_oob_fraction(std::span<const std::uint32_t> draw_counts);

OutOfBagEstimate estimate_out_of_bag(const Bagging& bagging, const Ensemble& ensemble);

}  // namespace coppice
