// A Job that runs a list of evaluation tasks, locally or on workers.
#pragma once

#include <map>

#include "evaluation/evaluation.h"
#include "experiment/job.h"

namespace coppice {

struct ComparisonPlan {
  std::vector<std::shared_ptr<const ModelParams>> models;
  std::vector<EvaluationTask> tasks;
  EvaluationGrid grid;
  Seed seed = 1;
};

class ComparisonRun final : public Job {
 public:
  // `data` must stay valid until the run has finished.
  ComparisonRun(const PreparedData& data, ComparisonPlan plan)
      : data_(&data), schema_(data.schema), plan_(std::move(plan)) {}

  [[nodiscard]] const Schema& get_schema() const { return schema_; }
  [[nodiscard]] const ComparisonPlan& get_plan() const { return plan_; }
  // The results of the longest completed prefix of the plan's tasks.
  [[nodiscard]] const std::vector<EvaluationResult>& get_results() const { return results_; }

  // Maps the index of each model that failed to fit to its first error. Failed tasks have empty results.
  // get_status() is a failure only if every model has failed.
  [[nodiscard]] const std::map<std::uint32_t, LocalizedText>& get_model_errors() const {
    return model_errors_;
  }

  bool run_locally(const Deadline& deadline) override;
  [[nodiscard]] std::string serialize() const override;
  void merge_result(std::string_view serialized_results) override;
  [[nodiscard]] std::size_t get_task_count() const override { return plan_.tasks.size(); }
  [[nodiscard]] std::size_t get_completed_count() const override { return results_.size(); }
  [[nodiscard]] bool has_independent_tasks() const override { return true; }
  [[nodiscard]] bool is_finished() const override {
    return !status_ || get_completed_count() == get_task_count();
  }
  [[nodiscard]] const Status& get_status() const override { return status_; }

 private:
  void append_result(Result<EvaluationResult> result);

  const PreparedData* data_;
  Schema schema_;
  ComparisonPlan plan_;
  std::vector<EvaluationResult> results_;
  std::map<std::size_t, Result<EvaluationResult>> pending_results_;
  std::map<std::uint32_t, LocalizedText> model_errors_;
  Status status_;
};

std::unique_ptr<JobExecutor> deserialize_comparison_job(std::string_view serialized_job);

}  // namespace coppice
