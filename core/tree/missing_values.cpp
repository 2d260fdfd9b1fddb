#include "tree/missing_values.h"

#include <algorithm>
#include <numeric>

namespace coppice {

std::uint32_t count_draws(const TreeFitInput& input, std::span<const NodeSample> samples) {
  std::uint32_t draw_count = 0;
  for (const NodeSample& sample : samples) draw_count += input.sample.counts[sample.row];
  return draw_count;
}

double compute_minority_mass(const TreeFitInput& input, std::span<const NodeSample> samples) {
  std::vector<double> class_masses(input.get_output_count());
  for (const NodeSample& sample : samples) class_masses[sample.label] += sample.mass;
  *std::ranges::max_element(class_masses) = 0;
  return std::reduce(class_masses.begin(), class_masses.end());
}

bool has_mixed_known_targets(const TreeFitInput& input, const RankedColumn& column,
                             std::span<const NodeSample> samples) {
  const auto is_known = [&](const NodeSample& sample) {
    return column.codes[sample.row] != column.code_count;
  };
  const auto first_known = std::ranges::find_if(samples, is_known);
  return std::any_of(first_known, samples.end(), [&](const NodeSample& sample) {
    return input.targets[sample.row] != input.targets[first_known->row] && is_known(sample);
  });
}

}  // namespace coppice
