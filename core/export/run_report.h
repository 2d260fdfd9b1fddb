// The output of `coppice run`.
#pragma once

#include "evaluation/scores.h"
#include "experiment/run.h"
#include "support/json_writer.h"

namespace coppice {

struct RunReportOptions {
  bool is_full = false;
  bool explains = false;  // adds SHAP values and partial dependence
};

void write_run_json(const Run& run, RunReportOptions options, const Sink& sink);
void write_score(JsonWriter& json, const Schema& schema, const Score& score);
// Also writes probabilities if the task is classification and `outputs` is not empty.
void write_predictions(JsonWriter& json, const Schema& schema, std::span<const double> predictions,
                       std::span<const double> outputs);

void write_run_text(const Run& run, RunReportOptions options, const Sink& sink);

}  // namespace coppice
