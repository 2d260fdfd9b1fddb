#include "runtime/job_scheduler.h"

#include "document/actions/document_actions.h"
#include "document/actions/playback_actions.h"

namespace coppice {

void JobScheduler::advance(PendingJob* active_job, FrameBudget& budget) {
  if (active_job == nullptr) return stop_workers();
  Job& job = active_job->get_job();
  active_job->is_paused = is_paused(active_job->get_id());
  if (active_job->is_paused || job.is_finished()) return stop_workers();
  if (active_job->get_id() == worker_job_id_) return;

  stop_workers();
  if (!active_job->run_in_frame(budget)) {
    worker_job_id_ = active_job->get_id();
    workers_->start(job);
  }
  report_status(*active_job);
  // Another job may be queued.
  if (job.is_finished()) budget.request_frame();
}

void JobScheduler::stop_workers() {
  if (std::exchange(worker_job_id_, 0) != 0) workers_->cancel();
}

std::optional<TrainingProgress> JobScheduler::get_progress(PendingJob* active_job) const {
  if (active_job == nullptr || !(active_job->is_paused || is_waiting_for_workers())) return std::nullopt;
  const Job& job = active_job->get_job();
  if (job.is_finished()) return std::nullopt;
  const std::size_t task_count = job.get_task_count();
  return TrainingProgress{active_job->get_id(), active_job->is_paused,
                          static_cast<double>(job.get_completed_count()) / task_count,
                          "steps.trained"_t(job.get_completed_count(), task_count),
                          "steps.trained"_t(task_count, task_count)};
}

Job* JobScheduler::get_worker_job(PendingJob* active_job) const {
  return active_job != nullptr && active_job->get_id() == worker_job_id_ ? &active_job->get_job() : nullptr;
}

bool JobScheduler::merge_worker_result(PendingJob* active_job, std::string_view result) {
  Job* job = get_worker_job(active_job);
  if (job == nullptr) return true;
  job->merge_result(result);
  report_status(*active_job);
  if (job->is_finished()) worker_job_id_ = 0;
  return job->is_finished();
}

void JobScheduler::handle_worker_failure(PendingJob* active_job, const std::string& error) {
  const std::uint64_t job_id = std::exchange(worker_job_id_, 0);
  if (active_job == nullptr || active_job->get_id() != job_id) return;
  actions_->emplace_back(SetJobPaused{job_id, true});
  actions_->emplace_back(ShowMessage{"message.workers_failed"_t(error), true});
}

void JobScheduler::report_status(PendingJob& job) {
  if (const Status status = job.get_job().get_status(); !status && !job.is_failure_shown_by_screen())
    actions_->emplace_back(ShowMessage{status.error(), true});
}

}  // namespace coppice
