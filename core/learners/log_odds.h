// Vectorized conversion of raw scores to probabilities and log loss. A row has either one score (the log odds
// of class 1 in binary classification) or one score per class (the softmax logits).
#pragma once

#include <span>

namespace coppice {

void scores_to_probabilities(std::span<const double> scores, std::span<double> probabilities,
                             std::size_t class_count);

// In nats. `targets` holds each row's class index.
double compute_mean_log_loss(std::span<const double> scores, std::span<const double> targets,
                             std::span<const double> weights);

}  // namespace coppice
