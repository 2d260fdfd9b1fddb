#include "experiment/vote_table.h"

#include <numeric>

#include "ensemble/out_of_fold_result.h"

namespace coppice {

std::vector<double> VoteTable::compute_member_predictions(std::size_t member_index) const {
  return outputs_to_predictions(Combiner({}, classes.size()), make_schema(), members[member_index].outputs);
}

std::vector<MemberOutputs> VoteTable::make_member_outputs() const {
  std::vector<MemberOutputs> member_outputs;
  for (const MemberEntry& member : members) {
    OutOfFoldResult out_of_fold;
    out_of_fold.set_row_outcomes(compute_member_predictions(member_outputs.size()), targets);
    member_outputs.push_back({member.outputs, member.weight, out_of_fold.accuracy});
  }
  return member_outputs;
}

bool is_probability_vector(std::span<const double> probabilities, std::size_t class_count) {
  return probabilities.size() == class_count &&
         std::ranges::all_of(probabilities,
                             [](double probability) { return probability >= 0 && probability <= 1; }) &&
         std::abs(std::accumulate(probabilities.begin(), probabilities.end(), 0.0) - 1) <=
             0.005 * class_count + 1e-9;
}

std::vector<CombineResult> evaluate_combine_methods(const VoteTable& table) {
  const Schema schema = table.make_schema();
  const std::vector<MemberOutputs> member_outputs = table.make_member_outputs();
  std::vector<CombineResult> results;
  for (const Choice& choice : get_info(Setting::Combine).choices) {
    const auto method = std::get<CombineMethod>(choice.value);
    if (choice.task != schema.task || method == CombineMethod::Dynamic ||
        (method == CombineMethod::Bayesian && table.targets.empty()))
      continue;
    CombineResult& result = results.emplace_back(
        &choice, Combiner({method, table.threshold, table.veto_class}, schema.get_output_count()));
    result.outputs = combine_outputs(result.combiner, member_outputs);
    result.predictions = outputs_to_predictions(result.combiner, schema, result.outputs);
    if (!table.targets.empty())
      result.score = score_predictions(schema.task, result.predictions, table.targets);
  }
  return results;
}

DiversityMeasures compute_table_diversity(const VoteTable& table) {
  std::vector<PackedPredictions> bits;
  bits.reserve(table.members.size());
  std::vector<const PackedPredictions*> members;
  PairwiseAverage pairs;
  for (std::size_t member_index = 0; member_index < table.members.size(); ++member_index) {
    const PackedPredictions& current = bits.emplace_back(table.compute_member_predictions(member_index),
                                                         table.targets, table.classes.size());
    for (const PackedPredictions* previous : members) pairs.add(previous->compute_pairwise_measures(current));
    members.push_back(&current);
  }
  return compute_diversity(members, pairs.compute_mean());
}

}  // namespace coppice
