// Trains an ensemble one member at a time. A Trainer stores no progress: member i is determined by the seed,
// i and (in boosting) a BoostingState. Members can therefore be trained on any worker, and the UI can
// reconstruct any member's training input.
#pragma once

#include <memory>
#include <variant>

#include "ensemble/ensemble.h"
#include "ensemble/model_params.h"
#include "support/result.h"

namespace coppice {

// RNG stream indices for folds and the meta learner, above the member streams `2 * index` and `2 * index +
// 1`.
inline constexpr std::uint64_t kFoldStream = std::uint64_t{1} << 40;
inline constexpr std::uint64_t kMetaStream = kFoldStream + 1;

inline Seed derive_member_seed(Seed ensemble_seed, std::uint64_t index) {
  return Random::derive_seed(ensemble_seed, 2 * index + 1);
}

struct FitRequest {
  const TrainingSet* data = nullptr;
  std::shared_ptr<const ModelParams> params;
  RowSample sample;
  Seed seed = 0;
};

// The input for fitting one model: a tree, or any other model.
using FitTask = std::variant<TreeFitInput, FitRequest>;

// State between boosting rounds: AdaBoost's sample weights, or each row's raw scores.
using BoostingState = std::vector<double>;

struct RoundResult {
  std::optional<Member> member;  // nullopt if the member was discarded
  EarlyStop early_stop;
};

class Trainer {
 public:
  explicit Trainer(FitRequest request) : request_(std::move(request)) {}
  virtual ~Trainer() = default;

  [[nodiscard]] const FitRequest& get_request() const { return request_; }
  [[nodiscard]] const ModelParams& get_params() const { return *request_.params; }
  // Whether members can be trained in any order, and therefore in parallel.
  [[nodiscard]] bool has_independent_members() const {
    return get_params().algorithm == Algorithm::Bagging || get_params().algorithm == Algorithm::Voting;
  }

  [[nodiscard]] virtual Combiner make_combiner() const = 0;
  [[nodiscard]] virtual BoostingState make_initial_state() const { return {}; }
  [[nodiscard]] virtual FitTask make_member_task(std::size_t index, std::size_t tree_index,
                                                 const BoostingState& state) const = 0;
  // Trains member `index` and updates `state` to include it.
  virtual Result<RoundResult> train_member(std::size_t index, BoostingState& state) const = 0;
  // Updates `state` to include an already trained `member`.
  virtual void update_state(const Member& /*member*/, BoostingState& /*state*/) const {}

 protected:
  // Also computes the member's OutOfFoldResult if the parameters require one.
  [[nodiscard]] Result<Member> fit_member(const FitTask& task) const;
  [[nodiscard]] const Schema& get_schema() const { return request_.data->get_schema(); }
  [[nodiscard]] const DataMatrix& get_rows() const { return request_.data->get_rows(); }
  // Each member has two RNG streams: one for row sampling and one for fitting.
  [[nodiscard]] Random make_sampling_rng(std::uint64_t index) const {
    return Random(Random::derive_seed(request_.seed, 2 * index));
  }
  [[nodiscard]] Seed derive_fit_seed(std::uint64_t index) const {
    return derive_member_seed(request_.seed, index);
  }
  // The weighted class frequencies or target mean of this ensemble's row sample.
  [[nodiscard]] std::vector<double> compute_prior() const;

 private:
  [[nodiscard]] Result<OutOfFoldResult> cross_validate(const FitTask& task, const Model& full_model) const;

  FitRequest request_;
};

// `request` must specify an ensemble algorithm.
std::unique_ptr<Trainer> make_trainer(FitRequest request);

// Also applies the class weights to the sample.
FitTask make_fit_task(FitRequest request);
Result<std::shared_ptr<const Model>> fit_model(const FitTask& task);

const RowSample& get_row_sample(const FitTask& task);

}  // namespace coppice
