#include "export/evaluation_json.h"

#include "evaluation/partial_dependence.h"

namespace coppice {

void write_schema_fields(JsonWriter& json, const Schema& schema) {
  json.write_key("task").write_value(schema.is_regression() ? "regression" : "classification");
  json.write_key("target").write_value(schema.target);
  json.write_key("classes").write_array(schema.classes);
  if (!schema.is_regression())
    json.write_key("positive_class").write_value(schema.classes[schema.positive_class]);
  json.write_key("features").begin_array();
  for (const Feature& feature : schema.features) json.write_value(feature.name);
  json.end_array();
}

void write_metric_fields(JsonWriter& json, Task task, const Metrics& metrics) {
  for (const MetricInfo& metric : get_metric_infos()) {
    if (metric.task == task && !is_class_metric(metric.id))
      json.write_key(metric.name).write_value(metrics[metric.id]);
  }
}

void write_metrics(JsonWriter& json, const PreparedData& data, const DataMatrix& rows,
                   std::span<const double> outputs, std::span<const double> predictions) {
  if (!rows.has_targets()) return;
  const Schema& schema = data.schema;
  const double baseline_error = data.get_baseline_error(rows);
  json.write_key("metrics").begin_object();
  json.write_key("baseline").write_value(schema.is_regression() ? baseline_error : 1 - baseline_error);
  write_metric_fields(json, schema.task, {schema, outputs, predictions, rows.targets});
  if (!schema.is_regression()) {
    const std::size_t class_count = schema.classes.size();
    const ConfusionMatrix confusion(class_count, predictions, rows.targets);
    json.write_key("confusion").begin_array();
    for (std::size_t k = 0; k < class_count; ++k)
      json.write_array(std::span(confusion.get_counts()).subspan(k * class_count, class_count));
    json.end_array();
    for (const auto& [key, compute_value] : {std::pair("precision", &ConfusionMatrix::compute_precision),
                                             {"recall", &ConfusionMatrix::compute_recall},
                                             {"f1", &ConfusionMatrix::compute_f1},
                                             {"support", &ConfusionMatrix::get_support}}) {
      json.write_key(key).begin_array();
      for (std::size_t k = 0; k < class_count; ++k) json.write_value((confusion.*compute_value)(k));
      json.end_array();
    }
  }
  json.end_object();
}

const DataMatrix& get_explained_rows(const Dataset& data) {
  return !data.test.empty() ? data.test : !data.validation.empty() ? data.validation : data.train;
}

Result<ShapExplainer> explain_rows(const Model& model, const Dataset& data) {
  Result<ShapExplainer> explainer = ShapExplainer::create(model, data.schema);
  COPPICE_TRY(explainer);
  explainer->set_rows(get_explained_rows(data));
  explainer->extend(Deadline::make_unlimited());
  return explainer;
}

void write_contributions(JsonWriter& json, const ShapExplainer& explainer, std::size_t feature_count) {
  const std::span<const double> contributions = explainer.get_contributions();
  json.write_key("contributions").begin_array();
  for (std::size_t index = 0; index < contributions.size(); index += feature_count)
    json.write_array(contributions.subspan(index, feature_count));
  json.end_array();
}

void write_partial_dependence(JsonWriter& json, const Model& model, const Dataset& data) {
  json.write_key("partial_dependence").begin_object();
  for (std::size_t index = 0; index < data.schema.features.size(); ++index) {
    const Feature& feature = data.schema.features[index];
    PartialDependence dependence(model, data, index);
    dependence.extend(Deadline::make_unlimited());
    json.write_key(feature.name).begin_object();
    json.write_key("grid");
    feature.categorical ? json.write_array(std::span(feature.categories).first(dependence.get_grid().size()))
                        : json.write_array(dependence.get_grid());
    json.write_key("values").write_array(dependence.get_means());
    json.end_object();
  }
  json.end_object();
}

}  // namespace coppice
