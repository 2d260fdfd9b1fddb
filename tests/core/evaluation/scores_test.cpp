#include "evaluation/scores.h"

#include "evaluation/confusion_matrix.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE("rejected rows and unseen classes count as errors, and unlabeled rows are excluded") {
  const Doubles predictions{0, 1, kRejected, 1, 0};
  const Doubles targets{0, 0, 1, kUnseenClass, kMissing};
  const Score score = score_predictions(Task::Classification, predictions, targets);
  CHECK(score.row_count == 4);
  CHECK(score.rejected_count == 1);
  CHECK(score.get_accuracy() == 0.25);
  CHECK(ConfusionMatrix(2, predictions, targets).get_counts() == std::vector<std::uint32_t>{1, 1, 0, 0});
  CHECK(score_predictions(Task::Regression, Doubles{-1, 2}, Doubles{-2, 5}).get_error() == 5);
}

TEST_CASE("a margin is the target's vote fraction minus the largest other, including for unseen classes") {
  const Doubles probabilities{0.5, 0.2, 0.3, 0.5, 0.2, 0.3, 0.5, 0.2, 0.3, 0.5, 0.2, 0.3};
  CHECK(are_all_close(compute_vote_margins(3, probabilities, Doubles{0, 1, kUnseenClass, kMissing}),
                      {0.2, -0.3, -0.5, kMissing}));
}

}  // namespace coppice
