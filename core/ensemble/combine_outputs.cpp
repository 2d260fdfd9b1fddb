#include "ensemble/combine_outputs.h"

#include "support/statistics.h"

namespace coppice {

std::vector<double> accumulate_votes(const Combiner& combiner, std::span<const MemberOutputs> members) {
  std::vector<double> accumulators =
      combiner.make_accumulators(members[0].outputs.size() / combiner.get_output_count());
  for (const MemberOutputs& member : members) {
    combiner.accumulate({.outputs = member.outputs,
                         .weight = member.weight,
                         .predicted_classes = member.predicted_classes,
                         .local_accuracies = member.local_accuracies,
                         .accuracy = member.accuracy},
                        accumulators);
  }
  return accumulators;
}

std::vector<double> combine_outputs(const Combiner& combiner, std::span<const MemberOutputs> members) {
  std::vector<double> combined(members[0].outputs.size());
  if (combiner.is_median()) {
    std::vector<WeightedValue> values(members.size());
    for (std::size_t input_index = 0; input_index < combined.size(); ++input_index) {
      for (std::size_t index = 0; index < members.size(); ++index)
        values[index] = {members[index].outputs[input_index], 1};
      combined[input_index] = compute_weighted_quantile(values, 0.5);
    }
    return combined;
  }
  combiner.finalize(accumulate_votes(combiner, members), combined);
  return combined;
}

}  // namespace coppice
