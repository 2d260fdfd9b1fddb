#include "evaluation/scores.h"

#include <algorithm>

namespace coppice {

Score score_predictions(Task task, std::span<const double> predictions, std::span<const double> targets) {
  Score score;
  for (std::size_t row = 0; row < predictions.size(); ++row) score.add(task, predictions[row], targets[row]);
  return score;
}

Score score_model(const Model& model, const Schema& schema, const DataMatrix& rows) {
  return score_predictions(schema.task, outputs_to_predictions(model, schema, model.predict_outputs(rows)),
                           rows.targets);
}

std::vector<double> compute_vote_margins(std::size_t class_count, std::span<const double> probabilities,
                                         std::span<const double> targets) {
  std::vector<double> margins(targets.size());
  for (std::size_t row = 0; row < targets.size(); ++row) {
    double target_probability = 0;
    double max_other_probability = 0;
    for (std::size_t k = 0; k < class_count; ++k) {
      double& maximum = k == targets[row] ? target_probability : max_other_probability;
      maximum = std::max(probabilities[row * class_count + k], maximum);
    }
    margins[row] = is_missing(targets[row]) ? kMissing : target_probability - max_other_probability;
  }
  return margins;
}

}  // namespace coppice
