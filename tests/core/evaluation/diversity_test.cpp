#include "evaluation/diversity.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("the majority-vote error is the binomial tail and does not exceed Hoeffding's bound") {
  CHECK(is_close(compute_majority_error(1, 0.3), 0.3));
  CHECK(is_close(compute_majority_error(3, 0.3), 0.027 + 3 * 0.09 * 0.7));
  CHECK(is_close(compute_majority_error(2, 0.3), 1 - 0.49));       // a tie counts as an error
  CHECK(is_close(compute_majority_error(21, 0.3), 0.0264, 1e-4));  // Dietterich's example
  CHECK(is_close(compute_majority_error(1001, 0.5), 0.5, 1e-9));
  CHECK(are_all_close(Doubles{compute_majority_error(5, 0), compute_majority_error(5, 1)}, {0, 1}));
  CHECK(is_close(compute_hoeffding_bound(50, 0.4), std::exp(-1)));
  for (const std::size_t voter_count : {1, 2, 21, 1001}) {
    for (const double error_rate : {0.0, 0.1, 0.49, 0.5, 0.9})
      CHECK(compute_majority_error(voter_count, error_rate) <=
            compute_hoeffding_bound(voter_count, error_rate));
  }
}

TEST_CASE("pairwise measures match the contingency table for more than 64 rows") {
  // a = 50, b = 20, c = 10, d = 20
  Doubles first(70, 0.0), second(50, 0.0);
  first.resize(100, 1);
  second.resize(70, 1);
  second.resize(80, 0);
  second.resize(100, 1);
  const Doubles targets(100, 0.0);
  const PackedPredictions packed(first, targets, 2);
  CHECK(are_all_close(
      packed.compute_pairwise_measures({second, targets, 2}),
      {0.3, 0.2, 800.0 / 1200, 800 / std::sqrt(70.0 * 30 * 60 * 40), (0.7 - 0.54) / (1 - 0.54)}));
  const PackedPredictions perfect(targets, targets, 2);
  CHECK(are_all_close(perfect.compute_pairwise_measures(perfect), {0, 0, kMissing, kMissing, kMissing}));
}

}  // namespace coppice
