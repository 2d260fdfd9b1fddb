#include "document/lesson_progress.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("lesson progress is kept per lesson and never decreases") {
  std::string progress = record_completed_steps("", "tour", 3);
  progress = record_completed_steps(progress, "tour-2", 1);
  progress = record_completed_steps(progress, "tour", 2);
  CHECK(get_completed_step_count(progress, "tour") == 3);
  CHECK(get_completed_step_count(progress, "tour-2") == 1);
  CHECK(get_completed_step_count(progress, "pruning") == 0);
}

}  // namespace coppice
