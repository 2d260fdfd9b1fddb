// Fitted state for two combine methods. Dynamic selection uses the member with the highest local accuracy;
// stacking applies a meta model to the members' outputs.
#pragma once

#include "ensemble/trainer.h"
#include "learners/kd_tree.h"

namespace coppice {

struct LearnedCombiner {
  // Dynamic selection
  KdTree kd_tree;
  std::uint32_t neighbor_count = 0;
  // Stacking
  std::shared_ptr<const Model> meta_model;
  bool passthrough = false;
};

using LearnedCombinerResult = Result<std::shared_ptr<const LearnedCombiner>>;

}  // namespace coppice
