// Explanatory text for combine methods.
#include "experiment/tree_format.h"
#include "features/ensemble/ensemble_explanation.h"
#include "features/tree/tree_explanation.h"
#include "support/indices.h"

namespace coppice {
namespace {

// Returns each class's total in the combine method's units: votes, weight, points or probability.
std::vector<double> compute_class_totals(const Combiner& combiner, std::span<const double> combined,
                                         std::span<const MemberOutputs> member_outputs) {
  if (!combiner.is_hard_voting() && combiner.get_method() != CombineMethod::Borda)
    return {combined.begin(), combined.end()};
  std::vector<double> totals = accumulate_votes(combiner, member_outputs);
  totals.pop_back();
  return totals;
}

LocalizedText explain_regression_combination(const Schema& schema, CombineMethod method, double combined,
                                             std::span<const MemberOutputs> member_outputs) {
  std::vector<LocalizedText> terms;
  terms.reserve(member_outputs.size());
  for (const MemberOutputs& member : member_outputs) {
    const LocalizedText value = format_prediction(schema, member.outputs[0]);
    terms.push_back(method == CombineMethod::WeightedMean
                        ? LocalizedText::join({format_significant(member.weight, 3), value}, " × ")
                        : value);
  }
  return "ballot.standings"_t(get_method_label(method), format_truncated_list(terms, 6),
                              format_prediction(schema, combined));
}

}  // namespace

LocalizedText get_method_help(CombineMethod method) {
  switch (method) {
    case CombineMethod::Plurality:
      return "rule.plurality.help"_t;
    case CombineMethod::Majority:
      return "rule.majority.help"_t;
    case CombineMethod::Soft:
      return "rule.soft.help"_t;
    case CombineMethod::Weighted:
      return "rule.weighted.help"_t;
    case CombineMethod::WeightedSoft:
      return "rule.weighted_soft.help"_t;
    case CombineMethod::Threshold:
      return "rule.threshold.help"_t;
    case CombineMethod::Unanimous:
      return "rule.unanimous.help"_t;
    case CombineMethod::Veto:
      return "rule.veto.help"_t;
    case CombineMethod::Borda:
      return "rule.borda.help"_t;
    case CombineMethod::Bayesian:
      return "rule.bayesian.help"_t;
    case CombineMethod::Dynamic:
      return "rule.dynamic.help"_t;
    case CombineMethod::Stacking:
      return "rule.stacking.help"_t;
    case CombineMethod::WeightedMean:
      return "rule.weighted_mean.help"_t;
    case CombineMethod::Median:
      return "rule.median.help"_t;
    case CombineMethod::Max:
      return "rule.max.help"_t;
    default:
      return "rule.mean.help"_t;
  }
}

LocalizedText explain_dynamic_selection(const Schema& schema, std::span<const Member> members,
                                        std::span<const std::uint32_t> member_indices,
                                        std::span<const std::uint32_t> neighbors,
                                        std::span<const double> combined) {
  const auto get_accuracy = [&](std::uint32_t member) {
    return members[member].oof_result.compute_accuracy(neighbors);
  };
  const std::uint32_t best = *std::ranges::max_element(member_indices, {}, get_accuracy);
  return "ballot.dynamic"_t(get_method_label(CombineMethod::Dynamic), best + 1, neighbors.size(),
                            format_fixed(get_accuracy(best), 3), format_prediction(schema, argmax(combined)));
}

LocalizedText explain_combination(const Schema& schema, const Combiner& combiner,
                                  std::span<const double> combined,
                                  std::span<const MemberOutputs> member_outputs) {
  const CombineMethod method = combiner.get_method();
  if (schema.is_regression())
    return explain_regression_combination(schema, method, combined[0], member_outputs);
  const LocalizedText name = get_method_label(method);
  const int predicted_class = combiner.select_class(combined);
  const LocalizedText prediction = format_prediction(schema, predicted_class);
  if (is_missing(combined[0])) return "ballot.no_weight"_t(name, prediction);
  const std::vector<double> totals = compute_class_totals(combiner, combined, member_outputs);
  std::vector<std::uint32_t> order = make_index_range(totals.size());
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t k) { return totals[k]; });
  const bool is_tied = order.size() > 1 && combined[order[0]] <= combined[order[1]] * (1 + kTieTolerance);

  const bool has_integer_votes =
      combiner.is_hard_voting() && method != CombineMethod::Weighted && method != CombineMethod::Bayesian;
  std::vector<LocalizedText> ranked_totals;
  for (const std::size_t k : order) {
    if (!ranked_totals.empty() && totals[k] == 0) continue;
    const std::string total = method == CombineMethod::Borda ? format_fixed(totals[k], 0)
                              : has_integer_votes || method == CombineMethod::Weighted
                                  ? format_significant(totals[k])
                                  : format_fixed(totals[k], 3);
    ranked_totals.push_back((has_integer_votes                ? "ballot.votes"_t
                             : method == CombineMethod::Borda ? "ballot.points"_t
                                                              : "ballot.share"_t)(schema.classes[k], total));
  }
  const CombineParams& params = combiner.get_params();
  if (method == CombineMethod::Veto && totals[params.veto_class] > 0)
    return "ballot.vetoed"_t(name, format_significant(totals[params.veto_class]), prediction);
  if (method == CombineMethod::Majority || method == CombineMethod::Threshold ||
      method == CombineMethod::Unanimous) {
    const std::size_t majority_count = member_outputs.size() / 2 + 1;
    const std::size_t required_count =
        method == CombineMethod::Majority ? majority_count
        : method == CombineMethod::Unanimous
            ? member_outputs.size()
            : std::ceil((params.threshold - kTieTolerance) * member_outputs.size());
    return "ballot.majority"_t(name, ranked_totals[0], member_outputs.size(), required_count, prediction);
  }
  return (is_tied ? "ballot.tied"_t : "ballot.standings"_t)(name, format_truncated_list(ranked_totals, 3),
                                                            prediction);
}

}  // namespace coppice
