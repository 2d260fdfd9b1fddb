// Distribution functions for pruning and significance tests. Counts may be fractional.
#pragma once

namespace coppice {

// The probability that a chi-square variable is at least `statistic`.
double compute_chi_square_p_value(double statistic, double degrees_of_freedom);

// The exact (Clopper-Pearson) upper bound: the error rate at which at most `error_count` errors in
// `trial_count` trials have probability `confidence`. Requires `error_count` < `trial_count`.
double compute_binomial_upper_bound(double error_count, double trial_count, double confidence);

// The probability that a Student's t variable is at least as far from 0 as `statistic`.
double compute_student_p_value(double statistic, double degrees_of_freedom);

// The two-sided probability that tosses of a fair coin split at least as unevenly as these counts.
double compute_sign_test_p_value(double first_count, double second_count);

// The value that a standard normal variable exceeds with probability `tail_probability`.
double compute_normal_upper_quantile(double tail_probability);

// log₂ of the binomial coefficient C(n, k).
double compute_log2_binomial(double n, double k);

}  // namespace coppice
