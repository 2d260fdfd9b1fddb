#include "learners/log_odds.h"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/simd.h"

namespace coppice {

// V8 rebuilds a vector constant with three instructions wherever it is used, but loads a variable with one.
// These are therefore not const.
struct ExpConstants {
  double log2_e = std::numbers::log2e;
  // NOLINTNEXTLINE(modernize-use-std-numbers)
  double ln2_high = 0x1.62e42feep-1;  // trailing zero bits make k * ln2_high exact
  double ln2_low = 0x1.a39ef35793c76p-33;
  double rounding_bias = 0x1.8p52 + 1023;  // puts the biased exponent of 2^k in the low bits
  double min_exponent = -708;
  // 1 / n!
  std::array<double, 14> taylor{1,
                                1,
                                1.0 / 2,
                                1.0 / 6,
                                1.0 / 24,
                                1.0 / 120,
                                1.0 / 720,
                                1.0 / 5040,
                                1.0 / 40320,
                                1.0 / 362880,
                                1.0 / 3628800,
                                1.0 / 39916800,
                                1.0 / 479001600,
                                1.0 / 6227020800};
};
inline constinit ExpConstants exp_constants;

namespace {

// e^x for x ≤ 0, accurate to 2 ULP. With x = k ln 2 + r, it is 2^k times the Taylor series of e^r. std::exp()
// is scalar and five times slower.
F64x2 exp_nonpositive(F64x2 x) {
  const auto& [log2_e, ln2_high, ln2_low, rounding_bias, min_exponent, c] = exp_constants;
  const F64x2 rounded = x * log2_e + rounding_bias;
  const F64x2 k = rounded - rounding_bias;
  const F64x2 r = x - k * ln2_high - k * ln2_low;
  const F64x2 r2 = r * r;
  const F64x2 r4 = r2 * r2;
  // Estrin's scheme, which shortens the dependency chains.
  const F64x2 low = (c[2] + r * c[3]) + r2 * (c[4] + r * c[5]);
  const F64x2 middle = (c[6] + r * c[7]) + r2 * (c[8] + r * c[9]);
  const F64x2 high = (c[10] + r * c[11]) + r2 * (c[12] + r * c[13]);
  const F64x2 series = c[0] + (r + r2 * (low + r4 * (middle + r4 * high)));
  return apply_mask(~(x < min_exponent), series * F64x2(F64x2Mask(rounded) << 52));
}

void exp_in_place(std::span<double> values) {
  std::size_t index = 0;
  for (; index + 1 < values.size(); index += 2)
    as_f64x2(&values[index]) = exp_nonpositive(as_f64x2(&values[index]));
  if (index < values.size()) values[index] = exp_nonpositive(splat(values[index]))[0];
}

double find_max_score(std::span<const double> scores) {
  F64x2 max_score = splat(scores.back());
  for (std::size_t k = 0; k + 1 < scores.size(); k += 2)
    max_score = simd_max(max_score, as_f64x2(&scores[k]));
  return simd_max(max_score, splat(max_score[1]))[0];
}

// Writes exp(score − row maximum) per class. With one score per row, writes the odds of the less probable
// class.
void compute_relative_odds(std::span<const double> scores, std::size_t score_count, std::span<double> odds) {
  if (score_count == 1) {
    for (std::size_t index = 0; index < scores.size(); ++index) odds[index] = -std::abs(scores[index]);
  } else {
    for (std::size_t offset = 0; offset < scores.size(); offset += score_count) {
      const double max_score = find_max_score(scores.subspan(offset, score_count));
      for (std::size_t index = offset; index < offset + score_count; ++index)
        odds[index] = scores[index] - max_score;
    }
  }
  exp_in_place(odds);
}

double compute_sum(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum;
}

// Σ weight × ln(1 + x). Consecutive terms of equal weight are multiplied first, which avoids most logarithm
// calls.
class LogSum {
 public:
  void add_log1p(double x, double weight) {
    if (weight != weight_ || product_minus_one_ > 1e100) [[unlikely]] {
      flushed_sum_ = get_total();
      product_minus_one_ = 0;
      weight_ = weight;
    }
    product_minus_one_ = (product_minus_one_ + x) + product_minus_one_ * x;
  }
  [[nodiscard]] double get_total() const { return flushed_sum_ + weight_ * std::log1p(product_minus_one_); }

 private:
  double flushed_sum_ = 0;
  double weight_ = 0;
  double product_minus_one_ = 0;  // preserves the precision of small terms
};

}  // namespace

void scores_to_probabilities(std::span<const double> scores, std::span<double> probabilities,
                             std::size_t class_count) {
  if (scores.size() < probabilities.size()) {
    // `odds` aliases the second half of `probabilities`. Each element is read before it is overwritten.
    const std::span<double> odds = probabilities.last(scores.size());
    compute_relative_odds(scores, 1, odds);
    for (std::size_t row = 0; row < scores.size(); ++row) {
      const F64x2 relative_odds = splat(odds[row]);
      const F64x2Mask is_top_class = (splat(scores[row]) > 0) ^ F64x2Mask { -1, 0 };
      as_f64x2(&probabilities[2 * row]) =
          (is_top_class ? splat(1) : relative_odds) * (1 / (1 + relative_odds));
    }
    return;
  }
  compute_relative_odds(scores, class_count, probabilities);
  for (std::size_t offset = 0; offset < scores.size(); offset += class_count) {
    const std::span<double> row = probabilities.subspan(offset, class_count);
    for (const double sum = compute_sum(row); double& probability : row) probability /= sum;
  }
}

double compute_mean_log_loss(std::span<const double> scores, std::span<const double> targets,
                             std::span<const double> weights) {
  const std::size_t score_count = scores.size() / targets.size();
  std::vector<double> odds(scores.size());
  compute_relative_odds(scores, score_count, odds);
  // A row's loss is (maximum score − target class score) + ln(1 + the relative odds of the non-maximum
  // classes).
  double score_deficit_sum = 0;
  double total_weight = 0;
  LogSum log_sum;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    total_weight += weights[row];
    if (score_count == 1) {
      score_deficit_sum += weights[row] * simd_max(splat(scores[row] * (1 - 2 * targets[row])), F64x2{})[0];
      log_sum.add_log1p(odds[row], weights[row]);
    } else {
      const std::span<const double> row_scores = scores.subspan(row * score_count, score_count);
      score_deficit_sum +=
          weights[row] * (find_max_score(row_scores) - row_scores[static_cast<int>(targets[row])]);
      log_sum.add_log1p(compute_sum(std::span(odds).subspan(row * score_count, score_count)) - 1,
                        weights[row]);
    }
  }
  return (score_deficit_sum + log_sum.get_total()) / total_weight;
}

}  // namespace coppice
