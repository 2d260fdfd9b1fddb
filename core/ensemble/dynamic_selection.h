// Dynamic classifier selection by local accuracy: for each input, the member with the highest
// out-of-fold accuracy on the nearest training rows predicts alone.
#pragma once

#include "ensemble/learned_combiner.h"
#include "support/deadline.h"

namespace coppice {

// Builds the k-d tree of the training rows, which does not depend on the members.
class DynamicSelectorBuilder {
 public:
  // `request` must outlive the builder.
  explicit DynamicSelectorBuilder(const FitRequest& request) : request_(&request) {}

  // Returns whether it has finished or failed by `deadline`.
  bool run_until(const Deadline& deadline);
  // Holds null until then.
  [[nodiscard]] const LearnedCombinerResult& get_result() const { return result_; }
  [[nodiscard]] const KdTree* get_kd_tree() const {
    return result_ && *result_ ? &(*result_)->kd_tree : nullptr;
  }

 private:
  const FitRequest* request_;
  std::optional<DesignMatrix> matrix_;  // released once the k-d tree is built
  LearnedCombinerResult result_;
};

// Runs a DynamicSelectorBuilder to completion.
LearnedCombinerResult fit_dynamic_selector(const FitRequest& request);

// The nearest training rows of each input.
class NeighborCache {
 public:
  // `kd_tree` and the data of `inputs` must outlive the cache.
  NeighborCache(const KdTree& kd_tree, const PredictionInput& inputs, std::size_t neighbor_count)
      : kd_tree_(&kd_tree), inputs_(inputs), neighbor_count_(neighbor_count) {}

  // Searches until `deadline`. Returns true once every input has its neighbors.
  bool extend(const Deadline& deadline);

  [[nodiscard]] std::size_t get_neighbor_count() const { return neighbor_count_; }
  // Fewer than get_neighbor_count() if the training set is smaller.
  [[nodiscard]] std::span<const std::uint32_t> get_neighbors(std::size_t input_index) const;
  // A member's accuracy on the neighbors of `input_count` inputs, starting at `first_input`.
  [[nodiscard]] std::vector<double> compute_local_accuracies(const OutOfFoldResult& oof_result,
                                                             std::size_t first_input,
                                                             std::size_t input_count) const;

 private:
  const KdTree* kd_tree_;
  PredictionInput inputs_;
  std::size_t neighbor_count_;
  std::size_t searched_count_ = 0;
  std::vector<std::uint32_t> rows_;
};

}  // namespace coppice
