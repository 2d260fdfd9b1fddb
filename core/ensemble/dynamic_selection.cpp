#include "ensemble/dynamic_selection.h"

namespace coppice {

bool DynamicSelectorBuilder::run_until(const Deadline& deadline) {
  if (!result_ || *result_) return true;
  if (!matrix_) {
    Result<DesignMatrix> matrix =
        DesignMatrix::from_sample(request_->data->get_schema(), request_->data->get_rows(), request_->sample);
    if (!matrix) {
      result_ = make_failure(matrix.error());
      return true;
    }
    matrix_ = std::move(*matrix);
    if (deadline.is_expired()) return false;
  }
  result_ = std::make_shared<const LearnedCombiner>(KdTree(*matrix_), request_->params->learner.k);
  matrix_.reset();
  return true;
}

LearnedCombinerResult fit_dynamic_selector(const FitRequest& request) {
  DynamicSelectorBuilder builder(request);
  builder.run_until(Deadline::make_unlimited());
  return builder.get_result();
}

bool NeighborCache::extend(const Deadline& deadline) {
  constexpr std::size_t kInputsPerDeadlineCheck = 8;
  std::vector<double> point;
  std::vector<double> scratch;
  while (searched_count_ < inputs_.size()) {
    for (const auto& neighbor :
         kd_tree_->find_nearest(inputs_.get_point(searched_count_, point), neighbor_count_, scratch))
      rows_.push_back(neighbor.row);
    if (++searched_count_ % kInputsPerDeadlineCheck == 0 && deadline.is_expired()) break;
  }
  return searched_count_ == inputs_.size();
}

std::span<const std::uint32_t> NeighborCache::get_neighbors(std::size_t input_index) const {
  const std::size_t stride = rows_.size() / searched_count_;
  return std::span(rows_).subspan(input_index * stride, stride);
}

std::vector<double> NeighborCache::compute_local_accuracies(const OutOfFoldResult& oof_result,
                                                            std::size_t first_input,
                                                            std::size_t input_count) const {
  std::vector<double> accuracies(input_count);
  for (std::size_t index = 0; index < input_count; ++index)
    accuracies[index] = oof_result.compute_accuracy(get_neighbors(first_input + index));
  return accuracies;
}

}  // namespace coppice
