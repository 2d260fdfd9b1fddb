// Row and feature sampling. The source is itself a RowSample, so ensembles can nest: a row drawn twice by the
// outer ensemble counts as two rows in the inner one.
#pragma once

#include <span>

#include "data/training_set.h"
#include "support/random.h"

namespace coppice {

// `fraction` × `count`, rounded to the nearest integer and at least 1.
std::size_t fraction_to_count(double fraction, std::size_t count);

// Returns the sampled row indices in draw order.
std::vector<std::uint32_t> sample_rows(const RowSample& source, double fraction, bool with_replacement,
                                       Random& random);
// Converts `draws` to a RowSample with `source`'s features. Each copy of a row keeps its per-copy weight.
RowSample make_sample_from_draws(const RowSample& source, std::span<const std::uint32_t> draws);

// Samples as many rows as `source` has, with replacement and with probability proportional to `weights`.
RowSample sample_rows_weighted(const RowSample& source, std::span<const double> weights, Random& random);

void sample_features(RowSample& sample, double fraction, Random& random);

}  // namespace coppice
