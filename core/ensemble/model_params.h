// Validated model parameters with all defaults applied.
#pragma once

#include <memory>
#include <optional>

#include "ensemble/combiner.h"
#include "learners/learner.h"
#include "model/model_type.h"
#include "tree/tree_params.h"

namespace coppice {

enum class Loss : std::uint8_t { Squared, Absolute, Huber, LogLoss, Exponential };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are grouped by algorithm.
struct ModelParams {
  Algorithm algorithm = Algorithm::Tree;
  TreeParams tree;  // for a single tree, or a gradient booster's trees
  std::vector<ForcedSplit> forced_splits;
  std::shared_ptr<const ModelParams> base;  // base estimator; a forest is bagging of randomized trees
  std::uint32_t estimator_count = 1;

  double row_sample_ratio = 1;
  double feature_sample_ratio = 1;
  bool with_replacement = false;
  CombineParams combine;

  double learning_rate = 1;
  bool resample = false;
  Loss loss = Loss::Squared;
  bool start_at_zero = false;
  std::optional<double> base_score;
  std::uint32_t early_stopping_rounds = kNoLimit;

  std::optional<Cutoff> cutoff;
  bool balances_classes = false;
  std::vector<double> class_weights;  // per class; empty if they are equal or balanced

  LearnerParams learner;
  std::uint32_t max_trials = 0;  // DECORATE

  std::vector<std::shared_ptr<const ModelParams>> members;  // voting and stacking
  std::vector<double> member_weights;                       // empty for uniform weights
  // Member i is seeded as if it were member seed_indices[i], so that omitting one does not reseed the others.
  std::vector<std::uint32_t> seed_indices;
  bool shares_seed = false;  // the members get the ensemble's own seed
  std::shared_ptr<const ModelParams> meta;
  bool passthrough = false;
  // If positive, each member gets an OutOfFoldResult from this many folds. kNoLimit means leave-one-out.
  std::uint32_t fold_count = 0;

  void save(ByteWriter& out) const;
  static std::shared_ptr<const ModelParams> load(ByteReader& in);
};

}  // namespace coppice
