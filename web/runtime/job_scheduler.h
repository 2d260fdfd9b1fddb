// Runs the active screen's job: within the frame budget while it is cheap, and then on the workers.
#pragma once

#include "document/action.h"
#include "runtime/pending_job.h"
#include "runtime/training_progress.h"

namespace coppice {

// Runs one job at a time on background workers.
class WorkerPool {
 public:
  virtual ~WorkerPool() = default;
  // Results arrive through App::merge_worker_result().
  virtual void start(Job& job) = 0;
  virtual void cancel() = 0;
};

// In each method, `active_job` is the job that the active screen needs now, or null. Results and failures of
// any other job are stale, and are ignored.
class JobScheduler {
 public:
  // Errors are reported through `actions`.
  JobScheduler(WorkerPool& workers, const Workspace& workspace, ActionQueue& actions)
      : workers_(&workers), workspace_(&workspace), actions_(&actions) {}

  void advance(PendingJob* active_job, FrameBudget& budget);
  void stop_workers();
  [[nodiscard]] bool is_waiting_for_workers() const { return worker_job_id_ != 0; }

  [[nodiscard]] bool is_paused(std::uint64_t job_id) const {
    return workspace_->paused_job_ids.contains(job_id);
  }
  // Returns nullopt unless `active_job` is unfinished, and is paused or running on the workers.
  [[nodiscard]] std::optional<TrainingProgress> get_progress(PendingJob* active_job) const;

  // Returns null unless the workers were started for `active_job`.
  [[nodiscard]] Job* get_worker_job(PendingJob* active_job) const;
  // Returns true once no more results are needed.
  bool merge_worker_result(PendingJob* active_job, std::string_view result);
  // Pauses the job, so that the user can resume it.
  void handle_worker_failure(PendingJob* active_job, const std::string& error);

 private:
  void report_status(PendingJob& job);

  WorkerPool* workers_;
  const Workspace* workspace_;
  ActionQueue* actions_;
  std::uint64_t worker_job_id_ = 0;  // 0 if the workers are idle
};

}  // namespace coppice
