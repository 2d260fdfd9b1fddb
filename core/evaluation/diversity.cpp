#include "evaluation/diversity.h"

#include <algorithm>
#include <bit>

#include "support/numbers.h"

namespace coppice {
namespace {}  // namespace

PackedPredictions::PackedPredictions(std::span<const double> predictions, std::span<const double> targets,
                                     std::size_t class_count)
    : row_count_(targets.size()),
      correct_bits_((row_count_ + 63) / 64),
      label_bits_(std::bit_width(class_count), correct_bits_),
      label_counts_(class_count + 1) {
  for (std::size_t row = 0; row < row_count_; ++row) {
    // kRejected is encoded as the extra label `class_count`.
    const std::size_t label =
        predictions[row] >= 0 ? static_cast<std::size_t>(predictions[row]) : class_count;
    const std::uint64_t correct_bit = predictions[row] == targets[row] ? 1 : 0;
    ++label_counts_[label];
    correct_count_ += correct_bit;
    correct_bits_[row / 64] |= correct_bit << row % 64;
    for (std::size_t bit = 0; bit < label_bits_.size(); ++bit)
      label_bits_[bit][row / 64] |= std::uint64_t{label >> bit & 1} << row % 64;
  }
}

PairwiseMeasures PackedPredictions::compute_pairwise_measures(const PackedPredictions& other) const {
  std::size_t both_correct_count = 0;
  std::size_t disagreement_count = 0;
  for (std::size_t word = 0; word < correct_bits_.size(); ++word) {
    std::uint64_t differing_bits = 0;
    for (std::size_t bit = 0; bit < label_bits_.size(); ++bit)
      differing_bits |= label_bits_[bit][word] ^ other.label_bits_[bit][word];
    disagreement_count += std::popcount(differing_bits);
    both_correct_count += std::popcount(correct_bits_[word] & other.correct_bits_[word]);
  }
  // The contingency table uses counts instead of fractions, so that zero tests are exact.
  const double n = row_count_;
  const double a = both_correct_count;
  const double b = correct_count_ - a;
  const double c = other.correct_count_ - a;
  const double d = n - a - b - c;
  double chance_agreement = 0;
  for (std::size_t label = 0; label < label_counts_.size(); ++label)
    chance_agreement += label_counts_[label] * other.label_counts_[label];
  return {(b + c) / n, d / n, divide_or_missing(a * d - b * c, a * d + b * c),
          divide_or_missing(a * d - b * c, std::sqrt((a + b) * (c + d) * (a + c) * (b + d))),
          divide_or_missing((n - disagreement_count) * n - chance_agreement, n * n - chance_agreement)};
}

void PairwiseAverage::add(const PairwiseMeasures& pair) {
  for (std::size_t index = 0; index < pair.size(); ++index) {
    if (is_missing(pair[index])) continue;
    totals_[index] += pair[index];
    ++counts_[index];
  }
}

PairwiseMeasures PairwiseAverage::compute_mean() const {
  PairwiseMeasures means{};
  std::ranges::transform(totals_, counts_, means.begin(), divide_or_missing);
  return means;
}

DiversityMeasures compute_diversity(std::span<const PackedPredictions* const> members,
                                    const PairwiseMeasures& pair_means) {
  const std::size_t row_count = members[0]->get_row_count();
  std::vector<std::uint32_t> failure_counts(row_count);
  for (const PackedPredictions* member : members) {
    for (std::size_t row = 0; row < row_count; ++row) failure_counts[row] += member->is_correct(row) ? 0 : 1;
  }
  const double member_count = members.size();
  double entropy = 0, kohavi_wolpert = 0, failure_sum = 0, failure_pair_sum = 0, coincident_failure_sum = 0,
         failed_row_count = 0;
  for (const double failure_count : failure_counts) {
    entropy += std::min(failure_count, member_count - failure_count);
    kohavi_wolpert += failure_count * (member_count - failure_count);
    failure_sum += failure_count;
    failure_pair_sum += failure_count * (failure_count - 1);
    coincident_failure_sum += failure_count > 0 ? member_count - failure_count : 0;
    failed_row_count += failure_count > 0 ? 1 : 0;
  }
  DiversityMeasures measures{};
  std::ranges::copy(pair_means, measures.begin());
  std::ranges::copy(std::array{divide_or_missing(entropy, row_count * std::floor(member_count / 2)),
                               kohavi_wolpert / (row_count * member_count * member_count),
                               (row_count * (failure_pair_sum + failure_sum) - failure_sum * failure_sum) /
                                   (member_count * member_count * row_count * row_count),
                               1 - divide_or_missing(failure_pair_sum, (member_count - 1) * failure_sum),
                               failed_row_count > 0 ? divide_or_missing(coincident_failure_sum,
                                                                        (member_count - 1) * failed_row_count)
                                                    : 0},
                    measures.begin() + pair_means.size());
  const double mean_error = failure_sum / (row_count * member_count);
  measures.back() = 1 - divide_or_missing(kohavi_wolpert / member_count,
                                          row_count * (member_count - 1) * mean_error * (1 - mean_error));
  return measures;
}

AmbiguityDecomposition decompose_ambiguity(std::span<const MemberOutputs> members,
                                           std::span<const double> targets) {
  const std::vector<double> means = combine_outputs({{.method = CombineMethod::WeightedMean}, 1}, members);
  AmbiguityDecomposition sums;
  double total_weight = 0;
  for (const MemberOutputs& member : members) {
    for (std::size_t row = 0; row < means.size(); ++row) {
      const double prediction = member.outputs[row];
      sums.member_error += targets.empty()
                               ? kMissing
                               : member.weight * (prediction - targets[row]) * (prediction - targets[row]);
      sums.ambiguity += member.weight * (prediction - means[row]) * (prediction - means[row]);
      total_weight += member.weight;
    }
  }
  return {sums.member_error / total_weight, sums.ambiguity / total_weight};
}

double compute_majority_error(std::size_t voter_count, double error_rate) {
  if (error_rate <= 0 || error_rate >= 1) return error_rate;
  double total = 0;
  double log_term = voter_count * std::log(error_rate);
  for (std::size_t correct_count = 0; correct_count <= voter_count / 2; ++correct_count) {
    total += std::exp(log_term);
    log_term +=
        std::log((voter_count - correct_count) * (1 - error_rate) / ((correct_count + 1) * error_rate));
  }
  return std::min(total, 1.0);
}

double compute_hoeffding_bound(std::size_t voter_count, double error_rate) {
  return error_rate < 0.5 ? std::exp(-0.5 * voter_count * (1 - 2 * error_rate) * (1 - 2 * error_rate)) : 1;
}

}  // namespace coppice
