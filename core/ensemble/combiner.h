// Combines member outputs into one prediction. Each input has an accumulator (a vector of running totals)
// that is updated one member at a time, so adding a member evaluates only that member, and the prediction of
// any prefix of the ensemble is available.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/cutoff.h"
#include "support/bytes.h"

namespace coppice {

enum class CombineMethod : std::uint8_t {
  Plurality,
  Weighted,
  Majority,
  Threshold,
  Unanimous,
  Veto,
  Bayesian,
  Soft,
  WeightedSoft,
  Borda,
  Dynamic,
  Stacking,
  Mean,
  WeightedMean,
  Median,
  Max,
  WeightedMedian,  // AdaBoost.R2
  Additive,        // gradient boosters: a sum of trees
};

inline bool is_hard_voting_method(CombineMethod method) {
  using enum CombineMethod;
  return method == Plurality || method == Weighted || method == Majority || method == Threshold ||
         method == Unanimous || method == Veto || method == Bayesian;
}

struct CombineParams {
  CombineMethod method = CombineMethod::Soft;
  double threshold = 2.0 / 3;
  std::uint32_t veto_class = 0;
};

// One member's outputs for a contiguous range of inputs.
struct Contribution {
  std::span<const double> outputs;
  double weight = 1;            // infinite only if it is the only member
  std::size_t score_index = 0;  // the raw score that it updates, if a round has one tree per class
  // For out-of-bag estimates: inputs with a positive draw count are skipped.
  std::span<const std::uint32_t> draw_counts;
  // The class that it votes for, per input. Under Veto this can differ from the most probable class.
  std::span<const double> predicted_classes;
  // Dynamic selection: per input, the member's accuracy on the nearest training rows.
  std::span<const double> local_accuracies;
  double accuracy = 0.5;  // Bayesian voting: the out-of-fold accuracy, which determines the weight
};

class Combiner {
 public:
  Combiner() = default;
  // `prior` is the output when no member has contributed. If it is empty, that output is kMissing.
  Combiner(CombineParams params, std::size_t output_count, std::vector<double> prior = {});
  // Raw scores start at `base_scores`. They are log odds if `output_count` > 1.
  static Combiner make_additive(std::vector<double> base_scores, std::size_t output_count);

  [[nodiscard]] CombineMethod get_method() const { return params_.method; }
  [[nodiscard]] const CombineParams& get_params() const { return params_; }
  [[nodiscard]] std::size_t get_output_count() const { return output_count_; }
  [[nodiscard]] std::span<const double> get_prior() const { return prior_; }
  // A median cannot be computed from running totals; see running_median.h.
  [[nodiscard]] bool is_median() const {
    return get_method() == CombineMethod::Median || get_method() == CombineMethod::WeightedMedian;
  }
  // Whether each member contributes only its predicted class.
  [[nodiscard]] bool is_hard_voting() const { return is_hard_voting_method(get_method()); }
  // Whether accumulate() only adds to the accumulators, by amounts that do not depend on them.
  [[nodiscard]] bool is_summing() const {
    return get_method() != CombineMethod::Dynamic && get_method() != CombineMethod::Max;
  }
  // The number of elements in one input's accumulator.
  [[nodiscard]] std::size_t get_accumulator_size() const {
    return get_method() == CombineMethod::Additive ? prior_.size() : output_count_ + 1;
  }

  [[nodiscard]] double compute_vote_weight(const Contribution& contribution) const;
  [[nodiscard]] std::vector<double> make_accumulators(std::size_t input_count) const;
  void accumulate(const Contribution& contribution, std::span<double> accumulators) const;
  void finalize(std::span<const double> accumulators, std::span<double> out) const;
  // Returns a class index, or kRejected, for one input's finalized outputs.
  [[nodiscard]] int select_class(std::span<const double> probabilities) const;

  void save(ByteWriter& out) const;
  static Combiner load(ByteReader& in);

  std::optional<Cutoff> cutoff;  // replaces the method's own way to select a class

 private:
  CombineParams params_;
  std::size_t output_count_ = 1;
  std::vector<double> prior_;
};

}  // namespace coppice
