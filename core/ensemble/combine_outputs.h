// Combines precomputed member outputs, for any CombineMethod that needs no fitted meta model.
#pragma once

#include "ensemble/combiner.h"

namespace coppice {

struct MemberOutputs {
  std::span<const double> outputs;  // for each input
  double weight = 1;
  double accuracy = 0.5;                      // out-of-fold accuracy, for Bayesian voting
  std::span<const double> predicted_classes;  // per input; empty to vote for the most probable class
  std::vector<double> local_accuracies;       // per input, for dynamic selection
};

// `members` must not be empty. accumulate_votes() returns the accumulators and does not support medians.
std::vector<double> accumulate_votes(const Combiner& combiner, std::span<const MemberOutputs> members);
std::vector<double> combine_outputs(const Combiner& combiner, std::span<const MemberOutputs> members);

}  // namespace coppice
