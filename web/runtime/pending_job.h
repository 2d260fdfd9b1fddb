// A Job whose result the UI needs. It runs on the main thread while cheap, and otherwise on workers.
#pragma once

#include "experiment/job.h"
#include "runtime/frame_budget.h"
#include "runtime/unique_id.h"

namespace coppice {

class PendingJob {
 public:
  // `task_cost` is an estimate from estimate_fit_cost(). A job starts on the main thread only if one task is
  // certain to fit in a frame.
  explicit PendingJob(double task_cost) : main_thread_milliseconds_left_(task_cost <= 10e6 ? 80 : 0) {}
  virtual ~PendingJob() = default;

  [[nodiscard]] virtual Job& get_job() = 0;
  // If true, the screen's refresh() returns the job's failure, which then disappears when the settings
  // change. Otherwise JobScheduler posts it as a message.
  [[nodiscard]] virtual bool is_failure_shown_by_screen() const { return false; }
  [[nodiscard]] std::uint64_t get_id() const { return id_; }
  bool is_paused = false;  // set by JobScheduler from Workspace::paused_job_ids

  // Runs the job within `budget`. Returns false once its main-thread time is used up and it must move to
  // the workers.
  bool run_in_frame(FrameBudget& budget) {
    if (main_thread_milliseconds_left_ <= 0) return false;
    const Stopwatch stopwatch;
    budget.run_task([this](const Deadline& deadline) { return get_job().run_locally(deadline); });
    main_thread_milliseconds_left_ -= stopwatch.get_elapsed_ms();
    return true;
  }

 private:
  std::uint64_t id_ = generate_unique_id();
  double main_thread_milliseconds_left_;
};

}  // namespace coppice
