// Ensemble diversity measures. docs/voting.md has the formulas. An undefined measure is kMissing.
#pragma once

#include <array>
#include <string_view>

#include "ensemble/combine_outputs.h"

namespace coppice {

inline constexpr std::array<std::string_view, 11> kDiversityNames{
    "disagreement", "double_fault", "q",           "correlation",        "kappa",           "entropy",
    "kw_variance",  "difficulty",   "generalized", "coincident_failure", "interrater_kappa"};
// The first five measures are pairwise.
using PairwiseMeasures = std::array<double, 5>;
using DiversityMeasures = std::array<double, kDiversityNames.size()>;

// One member's predictions, bit-packed at 64 rows per word for fast pairwise comparison.
class PackedPredictions {
 public:
  PackedPredictions(std::span<const double> predictions, std::span<const double> targets,
                    std::size_t class_count);

  [[nodiscard]] std::size_t get_row_count() const { return row_count_; }
  [[nodiscard]] bool is_correct(std::size_t row) const {
    return (correct_bits_[row / 64] >> row % 64 & 1) != 0;
  }
  [[nodiscard]] double get_error() const { return 1 - correct_count_ / row_count_; }
  [[nodiscard]] PairwiseMeasures compute_pairwise_measures(const PackedPredictions& other) const;

 private:
  std::size_t row_count_;
  double correct_count_ = 0;
  std::vector<std::uint64_t> correct_bits_;
  std::vector<std::vector<std::uint64_t>> label_bits_;
  std::vector<double> label_counts_;
};

// Averages each measure over the pairs for which it is defined.
class PairwiseAverage {
 public:
  void add(const PairwiseMeasures& pair);
  [[nodiscard]] PairwiseMeasures compute_mean() const;

 private:
  PairwiseMeasures totals_{};
  PairwiseMeasures counts_{};
};

// `members` must not be empty.
DiversityMeasures compute_diversity(std::span<const PackedPredictions* const> members,
                                    const PairwiseMeasures& pair_means);

struct AmbiguityDecomposition {
  double member_error = 0;
  double ambiguity = 0;
};

// The weighted mean's squared error is member_error − ambiguity.
AmbiguityDecomposition decompose_ambiguity(std::span<const MemberOutputs> members,
                                           std::span<const double> targets);

// The probability that at most half of `voter_count` independent voters are correct.
double compute_majority_error(std::size_t voter_count, double error_rate);
// exp(−½ N (1 − 2ε)²), an upper bound on the majority error for N voters with error rate ε < ½.
double compute_hoeffding_bound(std::size_t voter_count, double error_rate);

}  // namespace coppice
