// The parts of the JSON results that docs/evaluation.md describes. Each writes keys of the current object.
#pragma once

#include "evaluation/shap.h"
#include "experiment/prepared_data.h"
#include "support/json_writer.h"

namespace coppice {

// The keys "task", "target", "classes", "positive_class" and "features".
void write_schema_fields(JsonWriter& json, const Schema& schema);
// Every metric of the task but those of one class.
void write_metric_fields(JsonWriter& json, Task task, const Metrics& metrics);
// The key "metrics", if `rows` have targets.
void write_metrics(JsonWriter& json, const PreparedData& data, const DataMatrix& rows,
                   std::span<const double> outputs, std::span<const double> predictions);

// The test rows, or else the validation rows, or else the training rows.
const DataMatrix& get_explained_rows(const Dataset& data);
// Explains get_explained_rows().
Result<ShapExplainer> explain_rows(const Model& model, const Dataset& data);
void write_contributions(JsonWriter& json, const ShapExplainer& explainer, std::size_t feature_count);
void write_partial_dependence(JsonWriter& json, const Model& model, const Dataset& data);

}  // namespace coppice
