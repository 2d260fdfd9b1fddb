#include "support/distributions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace coppice {
namespace {

constexpr double kConvergenceTolerance = 1e-15;
constexpr int kMaxTerms = 100'000;

// 1 + a₁/(1 + a₂/(1 + …)) by Lentz's method.
template <class Numerator>
double evaluate_continued_fraction(Numerator numerator) {
  const auto clamp_nonzero = [](double value) { return std::abs(value) < 1e-300 ? 1e-300 : value; };
  double value = 1;
  double c = 1;
  double d = 0;
  for (int term = 1; term < kMaxTerms; ++term) {
    const double a = numerator(term);
    c = clamp_nonzero(1 + a / c);
    d = 1 / clamp_nonzero(1 + a * d);
    value *= c * d;
    if (std::abs(c * d - 1) < kConvergenceTolerance) break;
  }
  return value;
}

struct BetaDistribution {
  double a;
  double b;
  double log_norm = std::lgamma(a + b) - std::lgamma(a) - std::lgamma(b);

  [[nodiscard]] double compute_pdf(double x) const {
    return std::exp(log_norm + (a - 1) * std::log(x) + (b - 1) * std::log1p(-x));
  }
  // The continued fraction converges quickly below the mean; above it, use I(x; a, b) = 1 − I(1 − x; b, a).
  [[nodiscard]] double compute_cdf(double x) const {
    return x <= (a + 1) / (a + b + 2) ? compute_lower_tail(x)
                                      : 1 - BetaDistribution{b, a, log_norm}.compute_lower_tail(1 - x);
  }
  [[nodiscard]] double compute_lower_tail(double x) const {
    return compute_pdf(x) * x * (1 - x) / a / evaluate_continued_fraction([&](int term) {
             const int m = term / 2;
             return x * (term % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) /
                    ((a + term - 1) * (a + term));
           });
  }
};

}  // namespace

double compute_chi_square_p_value(double statistic, double degrees_of_freedom) {
  if (statistic <= 0 || degrees_of_freedom <= 0) return 1;
  const double a = degrees_of_freedom / 2;
  const double x = statistic / 2;
  const double prefactor = std::exp(a * std::log(x) - x - std::lgamma(a));
  if (x > a + 1) {
    const auto denominator = [&](int term) { return x + 2 * term + 1 - a; };
    return prefactor / denominator(0) / evaluate_continued_fraction([&](int term) {
             return term * (a - term) / (denominator(term - 1) * denominator(term));
           });
  }
  double term = 1 / a;
  double sum = term;
  for (int index = 1; term > kConvergenceTolerance * sum; ++index) {
    term *= x / (a + index);
    sum += term;
  }
  return std::max(0.0, 1 - prefactor * sum);
}

double compute_binomial_upper_bound(double error_count, double trial_count, double confidence) {
  if (error_count <= 0) return -std::expm1(std::log(confidence) / trial_count);
  // P(X ≤ error_count) is 1 minus this beta CDF. Solve by Newton's method, with bisection if a step leaves
  // [low, high].
  const BetaDistribution beta{error_count + 1, trial_count - error_count};
  double low = 0;
  double high = 1;
  double rate = beta.a / (beta.a + beta.b);
  for (int iteration = 0; iteration < 100 && rate < 1; ++iteration) {
    const double residual = beta.compute_cdf(rate) - (1 - confidence);
    (residual > 0 ? high : low) = rate;
    const double next_rate = rate - residual / beta.compute_pdf(rate);
    if (std::abs(next_rate - rate) <= 1e-11 * rate) return std::min(next_rate, 1.0);
    rate = next_rate > low && next_rate < high ? next_rate : (low + high) / 2;
  }
  return rate;
}

double compute_student_p_value(double statistic, double degrees_of_freedom) {
  const double x = degrees_of_freedom / (degrees_of_freedom + statistic * statistic);
  return x > 0 && x < 1 ? BetaDistribution{degrees_of_freedom / 2, 0.5}.compute_cdf(x) : x;
}

double compute_sign_test_p_value(double first_count, double second_count) {
  if (first_count == second_count) return 1;
  const auto [low, high] = std::minmax(first_count, second_count);
  return std::min(1.0, 2 * BetaDistribution{high, low + 1}.compute_cdf(0.5));
}

double compute_normal_upper_quantile(double tail_probability) {
  // The tail of a normal variable is half that of its square. The probability underflows beyond 40.
  const double two_sided_probability = 2 * std::min(tail_probability, 1 - tail_probability);
  double low = 0;
  double high = 40;
  for (int iteration = 0; iteration < 60; ++iteration) {
    const double middle = (low + high) / 2;
    (compute_chi_square_p_value(middle * middle, 1) > two_sided_probability ? low : high) = middle;
  }
  return tail_probability > 0.5 ? -low : low;
}

double compute_log2_binomial(double n, double k) {
  if (k <= 0) return 0;
  return (std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1)) / std::numbers::ln2;
}

}  // namespace coppice
