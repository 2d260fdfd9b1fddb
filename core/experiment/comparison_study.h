// Runs a comparison for the command line and the API, as a sequence of jobs: the models and the baseline,
// then the grid search on each variant of the data.
#pragma once

#include "experiment/comparison_config.h"
#include "experiment/cross_validation.h"

namespace coppice {

struct Comparison {
  Experiment experiment;
  ComparisonConfig config;
};
// Reads an experiment with "models", or what a project's Compare screen shows.
Result<Comparison> parse_comparison(std::string_view json);

class ComparisonStudy {
 public:
  // `tables` must outlive the study.
  static Result<std::unique_ptr<ComparisonStudy>> start(Comparison comparison, const InputTables& tables);

  [[nodiscard]] ComparisonRun& get_current_run() const { return *runs_.back(); }
  // Call once the current run has finished. Returns false if it was the last.
  Result<bool> start_next_run();

  [[nodiscard]] const Dataset& get_data() const { return *data_; }
  [[nodiscard]] const ComparisonConfig& get_config() const { return comparison_.config; }
  [[nodiscard]] FoldPlan get_folds() const { return {get_config().fold_count, get_config().repeat_count}; }
  // The baseline follows the models.
  [[nodiscard]] ModelScores get_model_scores(std::size_t index) const { return {runs_.front().get(), index}; }
  [[nodiscard]] const std::vector<ParamGrid::Point>& get_grid_points() const { return grid_.points; }
  [[nodiscard]] ModelScores get_grid_scores(const ParamGrid::Point& point) const {
    return {runs_[1 + point.variant_index].get(), point.model_index};
  }

 private:
  Status adapt_config();
  Status add_run(std::span<const ModelSpec> models, const PreparedVariant& variant);

  Comparison comparison_;
  InputTables tables_;
  std::shared_ptr<const PreparedData> data_;
  ParamGrid grid_;
  std::shared_ptr<const PreparedData> current_data_;
  std::vector<std::unique_ptr<ComparisonRun>> runs_;
};

}  // namespace coppice
