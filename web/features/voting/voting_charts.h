// The Voting screen's tables, charts and explanatory text.
#pragma once

#include "features/common/common_charts.h"
#include "features/voting/voting_view_model.h"

namespace coppice {

// Has one row for the best single member, then one per method in get_combine_methods().
TableModel make_method_score_table(VotingViewModel& view_model, FrameBudget& budget);
// Says why a card has nothing to show: nobody votes, or the votes are still being computed.
LocalizedText describe_missing_votes(VotingViewModel& view_model);
LocalizedText narrate_voting(VotingViewModel& view_model, FrameBudget& budget);
// Formats each combine method's calculation for the single row in `row_cache`.
std::vector<LocalizedText> explain_row_combinations(const VotingViewModel& view_model,
                                                    MemberPredictionCache& row_cache);

// Lists each training row's out-of-fold member outputs and the meta learner's prediction.
TableModel make_out_of_fold_table(const VotingViewModel& view_model);
// Lists the meta learner's weights (if linear) or feature importances, summed by member.
TableModel make_meta_learner_table(const VotingViewModel& view_model);

TableModel make_diversity_table(const DiversityMeasures& measures, std::size_t member_count);
LocalizedText get_diversity_label(std::size_t measure_index);
std::vector<LocalizedText> format_ambiguity_steps(std::span<const MemberOutputs> member_outputs,
                                                  std::span<const double> targets);

// How real classifiers vote. `errors` is empty if there are none.
struct ObservedVotes {
  std::vector<double> errors;  // of the plurality vote of the first 1, 2, … members
  double mean_member_error = kMissing;
};
ObservedVotes observe_votes(const VotingViewModel& view_model);
ObservedVotes observe_votes(const VoteTable& table);

// Plots the majority-vote error of independent voters against their count or, if `against_error`, their error
// rate, beside that of `votes`.
LineChart make_independent_voters_chart(const VotingConfig& config, const ObservedVotes& votes,
                                        bool against_error);
double get_voter_error_rate(const VotingConfig& config, const ObservedVotes& observed);

}  // namespace coppice
