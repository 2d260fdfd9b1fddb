#pragma once

#include "app/app.h"

namespace coppice {

// Runs a job's tasks from its serialized form, as a worker does, but only when the test calls run_task().
class FakeWorkerPool final : public WorkerPool {
 public:
  int start_count = 0;
  int cancel_count = 0;

  void start(Job& job) override {
    ++start_count;
    executor_ = deserialize_job(job.serialize());
    next_task_index_ = job.get_completed_count();
  }
  // Keeps the executor, because a real worker's result may already be in transit.
  void cancel() override { ++cancel_count; }

  // Returns the serialized result of the next task of the last started job.
  std::string run_task() { return executor_->run_tasks(next_task_index_++, 1); }

 private:
  std::unique_ptr<JobExecutor> executor_;
  std::size_t next_task_index_ = 0;
};

}  // namespace coppice
