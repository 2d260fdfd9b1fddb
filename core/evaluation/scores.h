// Predictions and their error rate or squared error; metrics.h has the other metrics.
#pragma once

#include <span>
#include <vector>

#include "data/dataset.h"
#include "model/model.h"
#include "support/numbers.h"

namespace coppice {

// Converts `outputs` to one prediction per row: a value, a class index or kRejected. The prediction is
// kMissing if the outputs are (no member contributed to the row).
template <class ClassSelector>
std::vector<double> outputs_to_predictions(const ClassSelector& selector, const Schema& schema,
                                           std::span<const double> outputs) {
  if (schema.is_regression()) return {outputs.begin(), outputs.end()};
  const std::size_t class_count = schema.get_output_count();
  std::vector<double> predictions(outputs.size() / class_count);
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    const std::span<const double> probabilities = outputs.subspan(row * class_count, class_count);
    predictions[row] = is_missing(probabilities[0]) ? kMissing : selector.select_class(probabilities);
  }
  return predictions;
}

// The 0-1 loss (a rejection counts as an error), or the squared error.
inline double compute_row_loss(Task task, double prediction, double target) {
  return task == Task::Regression ? (prediction - target) * (prediction - target)
                                  : static_cast<double>(prediction != target);
}

// Totals over the rows that have both a target and a prediction.
struct Score {
  std::size_t row_count = 0;
  std::size_t rejected_count = 0;
  double total_loss = 0;

  void add(Task task, double prediction, double target) {
    if (is_missing(prediction) || is_missing(target)) return;
    ++row_count;
    rejected_count += static_cast<std::size_t>(task == Task::Classification && prediction == kRejected);
    total_loss += compute_row_loss(task, prediction, target);
  }
  // The error rate, or the mean squared error.
  [[nodiscard]] double get_error() const { return row_count > 0 ? total_loss / row_count : kMissing; }
  [[nodiscard]] double get_accuracy() const {
    return row_count > 0 ? (row_count - total_loss) / row_count : kMissing;
  }
};

Score score_predictions(Task task, std::span<const double> predictions, std::span<const double> targets);
Score score_model(const Model& model, const Schema& schema, const DataMatrix& rows);

// Per row: the target class's vote fraction minus the largest other fraction, in [−1, 1]. An unseen class has
// fraction 0. A missing target gives kMissing.
std::vector<double> compute_vote_margins(std::size_t class_count, std::span<const double> probabilities,
                                         std::span<const double> targets);

}  // namespace coppice
