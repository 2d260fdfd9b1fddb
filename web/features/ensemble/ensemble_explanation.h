// Explanatory text for bagging, boosting rounds and combine methods.
#pragma once

#include "ensemble/combine_outputs.h"
#include "experiment/combine_methods.h"
#include "features/common/card_writer.h"
#include "features/ensemble/ensemble_view_model.h"

namespace coppice {

// The number of rows that a bootstrap sample contains zero times, once, and more than once.
struct DrawCountSummary {
  std::size_t never_count = 0, once_count = 0, repeated_count = 0;

  explicit DrawCountSummary(std::span<const std::uint32_t> counts);
};

// `round` is null before the first member.
LocalizedText narrate_bagging(const EnsembleViewModel& view_model, const RoundDetail* round);
LocalizedText narrate_boosting(EnsembleViewModel& view_model, const RoundDetail* round, FrameBudget& budget);

// For a gradient booster.
LocalizedText format_residual_formula(const ModelParams& params, const Schema& schema);
LocalizedText format_leaf_formula(const ModelParams& params, const Schema& schema);

std::vector<CalculationStep> explain_bag(const EnsembleViewModel& view_model, const RoundDetail& round);
std::vector<CalculationStep> explain_round(const EnsembleViewModel& view_model, const RoundDetail& round);

LocalizedText get_method_help(CombineMethod method);
// Formats the calculation for one row; `combined` is the result of applying `combiner` to `member_outputs`.
LocalizedText explain_combination(const Schema& schema, const Combiner& combiner,
                                  std::span<const double> combined,
                                  std::span<const MemberOutputs> member_outputs);
// Names the member that dynamic selection chose among `member_indices` for a row with these `neighbors`.
LocalizedText explain_dynamic_selection(const Schema& schema, std::span<const Member> members,
                                        std::span<const std::uint32_t> member_indices,
                                        std::span<const std::uint32_t> neighbors,
                                        std::span<const double> combined);

}  // namespace coppice
