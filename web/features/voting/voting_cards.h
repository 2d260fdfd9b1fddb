// The card lists of the Voting screen's three modes.
#pragma once

#include "features/common/screen_model.h"
#include "features/voting/voting_view_model.h"

namespace coppice {

std::vector<CardRow> make_combine_method_cards(const ScreenContext& context, VotingViewModel& view_model);
std::vector<CardRow> make_diversity_cards(const ScreenContext& context, VotingViewModel& view_model);
// In these two, `view_model` may be null.
std::vector<CardRow> make_manual_vote_cards(const Document& document);
void write_voting_summary(CardWriter& writer, const ScreenContext& context,
                          const VotingViewModel* view_model);

}  // namespace coppice
