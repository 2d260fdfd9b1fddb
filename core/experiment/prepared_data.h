// Builds the encoded, split dataset from the input tables, a DataSpec and a SplitSpec.
#pragma once

#include <memory>

#include "data/table.h"
#include "data/training_set.h"
#include "ensemble/trainer.h"
#include "evaluation/metrics.h"
#include "experiment/default_columns.h"
#include "experiment/experiment.h"

namespace coppice {

struct InputTables {
  const Table* main = nullptr;
  const Table* validation = nullptr;
  const Table* test = nullptr;
};

// A Dataset and its TrainingSet. Not copyable, because `training` points into the dataset.
struct PreparedData : Dataset {
  explicit PreparedData(Dataset dataset) : Dataset(std::move(dataset)), training(schema, train, &validation) {
    for (const DataMatrix* rows : {&train, &validation, &test})
      baseline_errors_[rows] = compute_baseline_error(schema, train, *rows);
  }
  PreparedData(const PreparedData&) = delete;
  PreparedData& operator=(const PreparedData&) = delete;

  // Returns a request to fit `params` on all training rows. `seed` is the experiment seed.
  [[nodiscard]] FitRequest make_fit_request(std::shared_ptr<const ModelParams> params, Seed seed) const {
    seed = derive_seed(seed, SeedUse::Model);
    // The UI trains a single network as a one-member voting ensemble. Use that member's seed so that the
    // results match.
    if (params->algorithm == Algorithm::Mlp) seed = derive_member_seed(seed, 0);
    return {&training, std::move(params), RowSample::from_all_rows(training), seed};
  }

  // The same for an EnsembleRun, which needs the class weights applied.
  [[nodiscard]] FitRequest make_ensemble_request(std::shared_ptr<const ModelParams> params, Seed seed) const {
    return std::get<FitRequest>(make_fit_task(make_fit_request(std::move(params), seed)));
  }
  // `rows` is one of this dataset's parts.
  [[nodiscard]] double get_baseline_error(const DataMatrix& rows) const { return baseline_errors_.at(&rows); }

  TrainingSet training;

 private:
  std::map<const DataMatrix*, double> baseline_errors_;
};

// Declared numbers the classes as an ARFF header does, unless `data.classes` is set.
enum class ClassOrder : std::uint8_t { Sorted, Declared };

Result<std::shared_ptr<const PreparedData>> prepare_data(const InputTables& tables, const DataSpec& data,
                                                         const SplitSpec& split, Seed seed,
                                                         ClassOrder class_order = ClassOrder::Sorted);

// Makes `column` of `table` missing in the dropped rows.
void blank_dropped_rows(const Table& table, Column& column);

// Loads or generates the built-in dataset `data.builtin_id`.
Table load_builtin_table(const DataSpec& data, Seed seed);

}  // namespace coppice
