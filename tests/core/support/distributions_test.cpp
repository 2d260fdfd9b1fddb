#include "support/distributions.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("the chi-square p-value matches closed forms and a tabulated value") {
  for (const double x : {0.01, 0.9, 2.9, 3.1, 5.0, 40.0, 900.0}) {
    CHECK(is_close(compute_chi_square_p_value(x, 1) / std::erfc(std::sqrt(x / 2)), 1));
    CHECK(is_close(compute_chi_square_p_value(x, 2) / std::exp(-x / 2), 1));
    CHECK(is_close(compute_chi_square_p_value(x, 4) / (std::exp(-x / 2) * (1 + x / 2)), 1));
  }
  CHECK(is_close(compute_chi_square_p_value(124.342, 100), 0.05, 1e-5));
  CHECK(compute_chi_square_p_value(0, 3) == 1);
}

TEST_CASE("the binomial CDF at the upper bound equals the confidence") {
  for (const int trial_count : {1, 2, 5, 16, 400}) {
    for (const int error_count : {0, trial_count / 3, trial_count / 2, trial_count - 1}) {
      for (const double confidence : {0.001, 0.25, 0.9}) {
        const double rate = compute_binomial_upper_bound(error_count, trial_count, confidence);
        double probability = 0;
        double binomial_coefficient = 1;
        for (int k = 0; k <= error_count; ++k) {
          probability += std::exp(std::log(binomial_coefficient) + k * std::log(rate) +
                                  (trial_count - k) * std::log1p(-rate));
          binomial_coefficient *= (trial_count - k) / (k + 1.0);
        }
        CHECK(is_close(probability, confidence, 1e-8));
      }
    }
  }
}

TEST_CASE("the binomial upper bound accepts fractional counts") {
  // With trial_count − error_count = 1, the CDF is 1 − p^trial_count.
  CHECK(is_close(compute_binomial_upper_bound(0.5, 1.5, 0.25), std::pow(0.75, 1 / 1.5)));
  CHECK(is_close(compute_binomial_upper_bound(1e-17, 6, 0.25), 1 - std::pow(0.25, 1.0 / 6)));
  CHECK(is_close(compute_binomial_upper_bound(1e-9, 3e-9, 0.25), 1));
}

}  // namespace coppice
