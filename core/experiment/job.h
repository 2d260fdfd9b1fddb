// A job is a list of indexed, deterministic tasks. Tasks can therefore run locally or on workers, and those
// of a failed worker can be retried.
#pragma once

#include <memory>

#include "experiment/prepared_data.h"
#include "support/deadline.h"

namespace coppice {

class Job {
 public:
  virtual ~Job() = default;

  // Runs tasks until `deadline` and returns is_finished(). Must not be called after merge_result().
  virtual bool run_locally(const Deadline& deadline) = 0;
  // Returns the input of deserialize_job().
  [[nodiscard]] virtual std::string serialize() const = 0;
  // Merges the output of JobExecutor::run_tasks(). Out-of-order results are buffered until all earlier tasks
  // complete.
  virtual void merge_result(std::string_view serialized_results) = 0;

  [[nodiscard]] virtual std::size_t get_task_count() const = 0;
  [[nodiscard]] virtual std::size_t get_completed_count() const = 0;
  [[nodiscard]] virtual bool has_independent_tasks() const = 0;
  [[nodiscard]] virtual bool is_finished() const = 0;
  [[nodiscard]] virtual const Status& get_status() const = 0;
};

// Runs the tasks of a Job on a worker.
class JobExecutor {
 public:
  virtual ~JobExecutor() = default;
  // Runs tasks [first_index, first_index + count) and returns their serialized results.
  virtual std::string run_tasks(std::size_t first_index, std::size_t count) = 0;
};

std::unique_ptr<JobExecutor> deserialize_job(std::string_view serialized_job);

// Every serialized job starts with its JobKind and its data.
enum class JobKind : std::uint8_t { Ensemble, Comparison };
ByteWriter serialize_job_data(JobKind kind, const TrainingSet& data, const DataMatrix& test = {});
std::unique_ptr<PreparedData> deserialize_job_data(ByteReader& in);

}  // namespace coppice
