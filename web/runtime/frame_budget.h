// The compute time of one frame. A task that does not finish requests another frame.
#pragma once

#include "support/deadline.h"

namespace coppice {

class FrameBudget {
 public:
  explicit FrameBudget(double milliseconds = 0) : deadline_(milliseconds) {}

  // While true, all tasks are deferred to a later frame.
  bool is_suspended = false;
  // While true, tasks compute every point of a series that they would otherwise subsample.
  bool is_export = false;

  // `task` takes a Deadline and returns whether it finished. It is called even if the deadline has passed.
  template <class Task>
  bool run_task(Task task) {
    const bool finished = !is_suspended && task(deadline_);
    has_pending_work_ |= !finished;
    return finished;
  }
  // For deferrable tasks such as curves and thumbnails. They are skipped after the deadline, but only once
  // they have used 2 ms in this frame, which prevents starvation on slow machines.
  template <class Task>
  bool run_low_priority_task(Task task) {
    return run_task([&](const Deadline& deadline) {
      if (low_priority_milliseconds_ > 2 && deadline.is_expired()) return false;
      const Stopwatch stopwatch;
      const bool finished = task(deadline);
      low_priority_milliseconds_ += stopwatch.get_elapsed_ms();
      return finished;
    });
  }

  [[nodiscard]] bool is_exhausted() const { return deadline_.is_expired(); }
  void request_frame() { has_pending_work_ = true; }
  [[nodiscard]] bool has_pending_work() const { return has_pending_work_; }

 private:
  Deadline deadline_;
  bool has_pending_work_ = false;
  double low_priority_milliseconds_ = 0;
};

}  // namespace coppice
