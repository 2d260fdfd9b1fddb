#include "experiment/comparison_run.h"

namespace coppice {
namespace {

template <class Archive, class Plan>
void archive_plan(Archive& archive, Plan& plan) {
  archive(plan.tasks, plan.grid.base_row, plan.grid.xs, plan.grid.ys, plan.grid.x_feature,
          plan.grid.y_feature, plan.seed);
}

template <class Archive, class TaskResult>
void archive_result(Archive& archive, TaskResult& result) {
  archive(result.train, result.validation, result.held_out, result.fit_time_ms, result.leaf_count,
          result.predictions, result.grid_predictions, result.outputs, result.targets);
}

Result<EvaluationResult> run_evaluation_task(const PreparedData& data, const ComparisonPlan& plan,
                                             std::size_t index) {
  const EvaluationTask& task = plan.tasks[index];
  return fit_and_score(task, data.make_fit_request(plan.models[task.model_index], plan.seed), data.test,
                       plan.grid, plan.seed);
}

class ComparisonExecutor final : public JobExecutor {
 public:
  explicit ComparisonExecutor(ByteReader in) : data_(deserialize_job_data(in)) {
    archive_plan(in, plan_);
    while (!in.is_at_end()) plan_.models.push_back(ModelParams::load(in));
  }

  std::string run_tasks(std::size_t first_index, std::size_t count) override {
    ByteWriter out;
    for (std::size_t index = first_index; index < first_index + count; ++index) {
      const Result<EvaluationResult> result = run_evaluation_task(*data_, plan_, index);
      out(index, result.has_value());
      result ? archive_result(out, *result) : result.error().save(out);
    }
    return out.take_bytes();
  }

 private:
  std::unique_ptr<PreparedData> data_;
  ComparisonPlan plan_;
};

}  // namespace

void ComparisonRun::append_result(Result<EvaluationResult> result) {
  if (!result) model_errors_.try_emplace(plan_.tasks[get_completed_count()].model_index, result.error());
  if (model_errors_.size() == plan_.models.size()) {
    status_ = make_failure(model_errors_.begin()->second);
  } else {
    results_.push_back(std::move(result).value_or(EvaluationResult{.fit_time_ms = kMissing}));
  }
}

bool ComparisonRun::run_locally(const Deadline& deadline) {
  while (!is_finished()) {
    append_result(run_evaluation_task(*data_, plan_, get_completed_count()));
    if (deadline.is_expired()) break;
  }
  return is_finished();
}

std::string ComparisonRun::serialize() const {
  ByteWriter out = serialize_job_data(JobKind::Comparison, data_->training, data_->test);
  archive_plan(out, plan_);
  for (const auto& model : plan_.models) model->save(out);
  return out.take_bytes();
}

void ComparisonRun::merge_result(std::string_view serialized_results) {
  for (ByteReader in(serialized_results); !in.is_at_end();) {
    Result<EvaluationResult>& result = pending_results_[in.read_value<std::size_t>()];
    result = in.read_value<bool>() ? Result<EvaluationResult>() : make_failure(LocalizedText::load(in));
    if (result) archive_result(in, *result);
  }
  while (!is_finished() && pending_results_.contains(get_completed_count()))
    append_result(std::move(pending_results_.extract(get_completed_count()).mapped()));
}

std::unique_ptr<JobExecutor> deserialize_comparison_job(std::string_view serialized_job) {
  return std::make_unique<ComparisonExecutor>(ByteReader(serialized_job));
}

}  // namespace coppice
