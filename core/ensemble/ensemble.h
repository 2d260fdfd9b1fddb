// A fitted ensemble: its members in training order and the Combiner that aggregates their outputs.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "ensemble/combiner.h"
#include "ensemble/out_of_fold_result.h"
#include "model/model.h"
#include "support/localized_text.h"
#include "support/numbers.h"

namespace coppice {

// Why training stopped before the last round.
struct EarlyStop {
  enum class Reason : std::uint8_t {
    None,
    PerfectFit,
    NoBetterThanChance,
    Overflow,
    MaxTrialsReached,
    NoImprovement
  };
  Reason reason = Reason::None;
  std::uint32_t round = 0;  // 1-based
  double error = 0;
  double chance_error = 0;
  std::uint32_t best_round = 0;  // for NoImprovement

  explicit operator bool() const { return reason != Reason::None; }
  [[nodiscard]] LocalizedText format_message() const;
};

struct Member {
  // One model, or one per class in a round of multiclass gradient boosting.
  std::vector<std::shared_ptr<const Model>> models;
  double weight = 1;  // AdaBoost's α, or a gradient booster's learning rate
  double error = kMissing;
  double z = kMissing;
  double train_loss = kMissing;
  OutOfFoldResult oof_result;

  // Adds this member's weighted per-feature gains to `totals`.
  void accumulate_gains(std::span<double> totals) const;
  void save(ByteWriter& out) const;
  static Member load(ByteReader& in);
};

struct LearnedCombiner;
class NeighborCache;

class Ensemble final : public Model {
 public:
  Ensemble() = default;
  explicit Ensemble(Combiner output_combiner) : combiner(std::move(output_combiner)) {
    cutoff = combiner.cutoff;
  }

  [[nodiscard]] ModelTag get_tag() const override { return ModelTag::Ensemble; }
  [[nodiscard]] std::size_t get_output_count() const override { return combiner.get_output_count(); }
  void predict(const PredictionInput& inputs, std::span<double> out) const override;
  void accumulate_gains(double scale, std::span<double> totals) const override;
  [[nodiscard]] bool uses_feature(std::size_t feature) const override;
  void serialize(ByteWriter& out) const override;

  Combiner combiner;
  std::vector<Member> members;
  EarlyStop early_stop;
  std::shared_ptr<const LearnedCombiner> learned_combiner;  // for dynamic selection and stacking

 private:
  [[nodiscard]] int select_default_class(std::span<const double> probabilities) const override {
    return combiner.select_class(probabilities);
  }
};

// Reads what Ensemble::serialize() wrote.
std::shared_ptr<const Model> load_ensemble(ByteReader& in);

inline const Ensemble* as_ensemble(const Model& model) {
  return model.get_tag() == ModelTag::Ensemble ? static_cast<const Ensemble*>(&model) : nullptr;
}

// Adds `member`'s outputs on `inputs` to `accumulators`. `scratch` is a reusable buffer. Dynamic selection
// requires the inputs' `neighbors`.
void accumulate_member(const Combiner& combiner, const Member& member, const PredictionInput& inputs,
                       std::span<double> accumulators, std::vector<double>& scratch,
                       std::span<const std::uint32_t> draw_counts = {},
                       const NeighborCache* neighbors = nullptr);

// For median methods: calls callback(input_index, member_count, median) for each prefix of `members`.
// `draw_counts` is empty, or indexed by `member_index * inputs.size() + input_index`.
void compute_running_medians(const Combiner& combiner, std::span<const Member> members,
                             const PredictionInput& inputs, std::span<const std::uint32_t> draw_counts,
                             const std::function<void(std::size_t, std::size_t, double)>& callback);

// The number of input batches per compute_running_medians() call that bounds its memory and time.
std::size_t compute_median_batch_count(std::size_t member_count, const PredictionInput& inputs);

}  // namespace coppice
