#include "ensemble/sampling.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

// Partial Fisher-Yates shuffle: keeps `count` random items, in draw order.
void sample_in_place(std::vector<std::uint32_t>& items, std::size_t count, Random& random) {
  for (std::uint32_t index = 0; index < count; ++index)
    std::swap(items[index], items[index + random.next_int(items.size() - index)]);
  items.resize(count);
}

}  // namespace

std::size_t fraction_to_count(double fraction, std::size_t count) {
  return std::max<std::size_t>(1, std::llround(fraction * count));
}

std::vector<std::uint32_t> sample_rows(const RowSample& source, double fraction, bool with_replacement,
                                       Random& random) {
  std::vector<std::uint32_t> population;
  population.reserve(source.counts.size());
  for (std::uint32_t row = 0; row < source.counts.size(); ++row) {
    for (std::uint32_t copy = 0; copy < source.counts[row]; ++copy) population.push_back(row);
  }
  const std::size_t count = fraction_to_count(fraction, population.size());
  if (!with_replacement) {
    if (count < population.size()) sample_in_place(population, count, random);
    return population;
  }
  std::vector<std::uint32_t> draws(count);
  for (std::uint32_t& row : draws) row = population[random.next_int(population.size())];
  return draws;
}

RowSample make_sample_from_draws(const RowSample& source, std::span<const std::uint32_t> draws) {
  RowSample sample{std::vector<std::uint32_t>(source.counts.size()), source.weights, source.features,
                   source.has_class_weights};
  for (const std::uint32_t row : draws) ++sample.counts[row];
  for (std::size_t row = 0; row < sample.counts.size(); ++row) {
    sample.weights[row] = source.weights[row] / std::max(source.counts[row], 1U) * sample.counts[row];
  }
  return sample;
}

RowSample sample_rows_weighted(const RowSample& source, std::span<const double> weights, Random& random) {
  // Cumulative sums of exponential variates, once normalized, are sorted uniform variates, so one pass over
  // `weights` maps them all to rows.
  std::vector<double> arrival_times(std::reduce(source.counts.begin(), source.counts.end()));
  double total_time = 0;
  for (double& arrival_time : arrival_times) arrival_time = total_time -= std::log(1 - random.next_uniform());
  total_time -= std::log(1 - random.next_uniform());
  const double scale = std::accumulate(weights.begin(), weights.end(), 0.0) / total_time;

  RowSample sample{.counts = std::vector<std::uint32_t>(weights.size()), .features = source.features};
  std::size_t last_row = weights.size() - 1;
  while (last_row > 0 && weights[last_row] == 0) --last_row;
  std::size_t row = 0;
  double cumulative_weight = weights[0];
  for (const double arrival_time : arrival_times) {
    while (cumulative_weight <= arrival_time * scale && row < last_row) cumulative_weight += weights[++row];
    ++sample.counts[row];
  }
  sample.weights.assign(sample.counts.begin(), sample.counts.end());
  return sample;
}

void sample_features(RowSample& sample, double fraction, Random& random) {
  if (fraction >= 1) return;
  sample_in_place(sample.features, fraction_to_count(fraction, sample.features.size()), random);
  std::ranges::sort(sample.features);
}

}  // namespace coppice
