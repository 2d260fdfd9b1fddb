// An EvaluationTask fits one model on a sample of the training rows and scores it. Cross-validation, grid
// search, learning curves and bias-variance decomposition are all lists of such tasks.
#pragma once

#include "ensemble/trainer.h"
#include "evaluation/metrics.h"

namespace coppice {

struct EvaluationTask {
  enum class Kind : std::uint8_t {
    Full,      // all the training rows
    Fold,      // all but fold `index` of `count`
    Subset,    // the first `count` rows of permutation `index`
    Resample,  // bootstrap sample `index`, of `count` rows or, if that is 0, of as many as there are
  };

  Kind kind = Kind::Full;
  std::uint32_t model_index = 0;
  std::uint32_t index = 0;
  std::uint32_t count = 0;
  std::uint32_t repeat = 0;    // Fold only: each repeat has its own folds
  bool keeps_outputs = false;  // see EvaluationResult
};

// The grid on which bootstrap fits are plotted. Unlike a PredictionGrid, it owns its data.
struct EvaluationGrid {
  std::vector<double> base_row, xs, ys;
  std::size_t x_feature = 0;
  std::optional<std::size_t> y_feature;

  [[nodiscard]] PredictionGrid get_view() const { return {base_row, x_feature, y_feature, xs, ys}; }
};

struct EvaluationResult {
  Metrics train;
  Metrics validation;
  Metrics
      held_out;  // on the fold; otherwise on the test rows or, if there are none, the unused training rows
  double fit_time_ms = 0;
  double leaf_count = 0;
  // Resample: on the evaluation rows, with kMissing for in-bag rows. With `keeps_outputs`: on the held-out
  // rows.
  std::vector<double> predictions;
  std::vector<double> grid_predictions;  // Resample only
  // With `keeps_outputs`: the held-out rows' outputs and targets.
  std::vector<double> outputs;
  std::vector<double> targets;
};

// The row sample depends only on `seed` and `task`, so all models are compared on the same rows.
Result<EvaluationResult> fit_and_score(const EvaluationTask& task, FitRequest request, const DataMatrix& test,
                                       const EvaluationGrid& grid, Seed seed);

// Returns the order in which Subset tasks with this `index` take `row_count` rows.
std::vector<std::uint32_t> make_subset_order(std::size_t row_count, std::uint32_t index, Seed seed);

// The rows for measuring bias and variance: up to 2,000 rows of `test`, or of `train` if `test` has no
// targets.
DataMatrix select_evaluation_rows(const DataMatrix& train, const DataMatrix& test);

// `bias` + `variance` is the mean error. Classification uses Kohavi and Wolpert's definitions. `bias`
// includes the noise.
struct BiasVariance {
  double bias = kMissing;
  double variance = kMissing;
};
BiasVariance decompose_bias_variance(std::span<const EvaluationResult> resamples,
                                     std::span<const double> targets, const Schema& schema);

}  // namespace coppice
