#include "learners/log_odds.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("probabilities match std::exp() over the full range of scores") {
  Doubles scores;
  for (int step = -1900; step <= 1900; ++step) scores.push_back(step * 0.37);
  Doubles probabilities(2 * scores.size());
  scores_to_probabilities(scores, probabilities, 2);
  double max_relative_error = 0;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    max_relative_error =
        std::max(max_relative_error, std::abs(probabilities[2 * row] * (1 + std::exp(scores[row])) - 1));
    max_relative_error =
        std::max(max_relative_error, std::abs(probabilities[2 * row + 1] * (1 + std::exp(-scores[row])) - 1));
  }
  CHECK(max_relative_error < 1e-15);

  Doubles extremes(6);
  scores_to_probabilities(Doubles{0, 1e300, -kInfinity}, extremes, 2);
  CHECK(extremes == Doubles{0.5, 0.5, 0, 1, 1, 0});
  scores_to_probabilities(Doubles{-2000, 5, 5, 7, 7, 7}, extremes, 3);
  CHECK(extremes == Doubles{0, 0.5, 0.5, 1.0 / 3, 1.0 / 3, 1.0 / 3});
}

TEST_CASE("log loss stays precise for tiny losses, many rows and non-uniform weights") {
  CHECK(is_close(compute_mean_log_loss(Doubles{50, -50}, Doubles{1, 0}, Doubles{1, 1}) / std::exp(-50), 1,
                 1e-14));
  CHECK(is_close(compute_mean_log_loss(Doubles(5000), Doubles(5000), Doubles(5000, 1)), std::log(2), 1e-14));
  CHECK(is_close(compute_mean_log_loss(Doubles{0, 0, 0, 0, 900, 0}, Doubles{2, 0}, Doubles{3, 1}),
                 (3 * std::log(3) + 900) / 4));
}

}  // namespace coppice
