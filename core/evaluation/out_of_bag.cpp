#include "evaluation/out_of_bag.h"

#include <algorithm>

#include "evaluation/staged.h"

namespace coppice {

double compute_oob_fraction(std::span<const std::uint32_t> draw_counts) {
  return static_cast<double>(std::ranges::count(draw_counts, 0U)) / draw_counts.size();
}

OutOfBagEstimate estimate_out_of_bag(const Bagging& bagging, const Ensemble& ensemble) {
  const TrainingSet& data = *bagging.get_request().data;
  StagedScores staged({&ensemble.members, ensemble.combiner, data.get_rows(), &bagging}, data.get_schema(),
                      data.get_rows().targets);
  staged.extend(Deadline::make_unlimited());
  OutOfBagEstimate result{.score = staged.get_scores().back()};
  for (std::size_t index = 0; index < ensemble.members.size(); ++index)
    result.mean_fraction += compute_oob_fraction(bagging.compute_draw_counts(index));
  result.mean_fraction /= ensemble.members.size();
  return result;
}

}  // namespace coppice
