// Card views shared by the Bagging and Boosting screens and their open members.
#pragma once

#include "features/ensemble/ensemble_screen.h"
#include "views/common/plot.h"

namespace coppice {

// Adapts a view of the ensemble at the playhead to a CardView.
template <void (*kDraw)(Card&, const EnsembleStage&)>
void draw_with_stage(Card& card) {
  kDraw(card, card.context.app.get_screen<EnsembleScreen>()->get_stage());
}

// The ensemble's predictions for dataset rows and for a user-entered row, and its confusion matrix or
// residuals.
void draw_ensemble_rows(Card& card, const EnsembleStage& stage);
void draw_ensemble_new_row(Card& card, const EnsembleStage& stage);
void draw_ensemble_errors(Card& card, const EnsembleStage& stage);

// Draws a thumbnail of each member's decision surface. A click opens the member in the tree cards.
void draw_member_gallery(Card& card, const EnsembleStage& stage, bool as_sum);
// Draws the Back, Previous and Next buttons and the tree selector above an open member's diagram.
void draw_member_navigation(Card& card);
// Plots training rows with the residuals of `fit_input` as color (two features) or as y (one feature).
PlotOptions make_residual_plot(const ViewContext& context, const TreeFitInput& fit_input);

}  // namespace coppice
