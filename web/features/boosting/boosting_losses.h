// Boosting as forward stagewise fitting: each round adds the member, and the weight, that lower a loss most.
#pragma once

#include "features/ensemble/ensemble_screen.h"

namespace coppice {

// Returns y f(x) for each training row: the true class's score minus the best other's. `outputs` are those of
// the first `member_count` members.
std::vector<double> compute_score_margins(const EnsembleViewModel& view_model,
                                          std::span<const double> outputs, std::size_t member_count);
// Plots the 0-1, exponential and log losses, with `margins` on the one that the booster lowers.
LineChart make_margin_loss_chart(std::vector<double> margins, bool is_exponential);

// AdaBoost's loss after a member with weighted `error` is added with weight `alpha`, relative to the loss
// before.
double compute_round_loss(double error, double alpha, std::size_t class_count);
LineChart make_round_loss_chart(const Member& member, std::size_t class_count);

void write_margin_losses(CardWriter& writer, const EnsembleStage& stage, FrameBudget& budget);
void write_round_loss(CardWriter& writer, const EnsembleStage& stage);

}  // namespace coppice
