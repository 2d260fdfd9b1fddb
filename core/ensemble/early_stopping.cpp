#include "ensemble/early_stopping.h"

#include "ensemble/class_weights.h"

namespace coppice {

ValidationMonitor::ValidationMonitor(const FitRequest& request, Combiner combiner)
    : rows_(request.data->get_validation_rows()),
      combiner_(std::move(combiner)),
      accumulators_(combiner_.make_accumulators(rows_->size())),
      medians_(combiner_.is_median() ? rows_->size() : 0) {
  if (!request.data->get_schema().is_regression())
    class_weights_ = compute_mean_class_weights(*request.data, request.sample);
}

bool ValidationMonitor::add_round(const Member& member) {
  const double loss = losses_.emplace_back(compute_loss(predict_with(member)));
  const bool is_best = losses_.size() == 1 || loss < best_loss_ * (1 - kTieTolerance);
  if (is_best) best_loss_ = loss;
  return is_best;
}

std::vector<double> ValidationMonitor::predict_with(const Member& member) {
  std::vector<double> outputs;
  if (combiner_.is_median()) {
    outputs = member.models[0]->predict_outputs(*rows_);
    for (std::size_t row = 0; row < outputs.size(); ++row) {
      medians_[row].add({outputs[row], member.weight});
      outputs[row] = medians_[row].get_lower_median();
    }
    return outputs;
  }
  accumulate_member(combiner_, member, *rows_, accumulators_, outputs);
  outputs.resize(rows_->size() * combiner_.get_output_count());
  combiner_.finalize(accumulators_, outputs);
  return outputs;
}

double ValidationMonitor::compute_loss(std::span<const double> outputs) const {
  Moments loss;
  for (std::size_t row = 0; row < rows_->size(); ++row) {
    const double target = rows_->targets[row];
    if (class_weights_.empty()) {
      loss.add((outputs[row] - target) * (outputs[row] - target), 1);
    } else if (target >= 0) {
      const auto k = static_cast<std::size_t>(target);
      const auto probabilities = outputs.subspan(row * class_weights_.size(), class_weights_.size());
      loss.add(combiner_.is_hard_voting() ? static_cast<double>(argmax(probabilities) != k)
                                          : compute_log_loss(probabilities[k]),
               class_weights_[k]);
    }
  }
  return loss.mean;
}

}  // namespace coppice
