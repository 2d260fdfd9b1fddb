// Caches each member's predictions on one input, so that changing weights, enabled members or the combine
// method does not rerun any member.
#pragma once

#include "ensemble/combine_outputs.h"
#include "ensemble/dynamic_selection.h"
#include "ensemble/ensemble.h"
#include "ensemble/stacking.h"
#include "runtime/frame_budget.h"

namespace coppice {

// The enabled members and all other parameters of the combine methods.
struct ActiveMembers {
  std::vector<std::uint32_t> members;  // ascending
  std::vector<double> weights;
  double threshold = 0;
  std::uint32_t veto_class = 0;
  std::uint32_t neighbor_count = 0;
  std::shared_ptr<const Model> meta_model;  // null until it has been fitted to these members
  bool passthrough = false;

  bool operator==(const ActiveMembers&) const = default;
  [[nodiscard]] Combiner make_combiner(CombineMethod method, std::size_t output_count) const {
    return {{method, threshold, veto_class}, output_count};
  }
};

class MemberPredictionCache {
 public:
  // `schema`, `members` and the data behind `inputs` must outlive this object. `members` may grow.
  MemberPredictionCache(const Schema& schema, const std::vector<Member>& members,
                        const PredictionInput& inputs)
      : schema_(&schema), members_(&members), inputs_(inputs) {}

  // Returns true once the first `member_count` members' predictions are cached.
  bool predict_members(std::size_t member_count, const Deadline& deadline);
  [[nodiscard]] std::size_t get_predicted_count() const { return predictions_.size(); }
  [[nodiscard]] std::span<const double> get_outputs(std::size_t member) const { return outputs_[member]; }
  [[nodiscard]] std::span<const double> get_predictions(std::size_t member) const {
    return predictions_[member];
  }
  [[nodiscard]] std::vector<MemberOutputs> collect_member_outputs(const ActiveMembers& active_members,
                                                                  std::size_t first_input,
                                                                  std::size_t input_count) const;
  // Returns null until update_result() has run dynamic selection.
  [[nodiscard]] const NeighborCache* get_neighbor_cache() const {
    return neighbors_ ? &*neighbors_ : nullptr;
  }

  struct CombinedResult {
    std::vector<double> outputs;
    std::vector<double> predictions;
    std::uint64_t version = 0;  // unique to each result
  };
  // Returns true once get_result(method) reflects `active_members`, whose predictions must already be
  // cached. `kd_tree` is needed only for dynamic selection.
  bool update_result(CombineMethod method, const ActiveMembers& active_members, const KdTree* kd_tree,
                     const Deadline& deadline);
  // Returns the last completed result; empty before the first.
  [[nodiscard]] const CombinedResult& get_result(CombineMethod method) {
    return combine_states_[method].last_result;
  }

 private:
  struct CombineState {
    ActiveMembers members;
    std::size_t completed_batch_count = 0;
    std::vector<double> outputs;
    CombinedResult last_result;
  };

  void combine_batches(CombineMethod method, const ActiveMembers& active_members, std::size_t first_input,
                       const PredictionInput& batches, std::span<double> out) const;

  const Schema* schema_;
  const std::vector<Member>* members_;
  PredictionInput inputs_;
  std::vector<std::vector<double>> outputs_;
  std::vector<std::vector<double>> predictions_;
  std::size_t predicted_batch_count_ = 0;  // for the member in progress
  std::optional<NeighborCache> neighbors_;
  std::map<CombineMethod, CombineState> combine_states_;
};

}  // namespace coppice
