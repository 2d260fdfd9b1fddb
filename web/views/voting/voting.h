// The Voting screen's card views and sidebar controls.
#pragma once

#include "features/voting/voting_screen.h"
#include "views/layout/card.h"

namespace coppice {

// The combine methods mode.
void draw_method_surfaces(Card& card, VotingViewModel& view_model);
void draw_method_scores(Card& card, VotingViewModel& view_model);
void draw_disagreement_table(Card& card, VotingViewModel& view_model);
void draw_row_votes(Card& card, VotingViewModel& view_model);
void draw_meta_learner_table(Card& card, VotingViewModel& view_model);

// The diversity mode.
void draw_member_error_matrix(Card& card, VotingViewModel& view_model);
void draw_diversity_measures(Card& card, VotingViewModel& view_model);
void draw_diversity_heat_map(Card& card, VotingViewModel& view_model);
void draw_kappa_error_diagram(Card& card, VotingViewModel& view_model);

// The manual mode.
void draw_manual_vote_table(Card& card);
void draw_manual_vote_controls(ViewContext& context, Form& form);

void draw_voting_controls(ViewContext& context, Form& form);

}  // namespace coppice
