#include "experiment/job.h"

#include "experiment/comparison_run.h"
#include "experiment/ensemble_run.h"

namespace coppice {

ByteWriter serialize_job_data(JobKind kind, const TrainingSet& data, const DataMatrix& test) {
  const DataMatrix empty_matrix;
  const DataMatrix& validation =
      data.get_validation_rows() != nullptr ? *data.get_validation_rows() : empty_matrix;
  ByteWriter out;
  // Also reserve capacity for the row sample and parameters that the caller appends.
  out.reserve((data.get_rows().size() + validation.size() + test.size()) *
                  (data.get_rows().feature_count + 3) * sizeof(double) +
              10'000);
  out(kind, data.get_schema().task, data.get_schema().classes, data.get_schema().positive_class);
  for (const DataMatrix* rows : {&data.get_rows(), &validation, &test})
    out(rows->feature_count, rows->values, rows->targets);
  for (const Feature& feature : data.get_schema().features)
    out(feature.categorical, feature.train_category_count, feature.declared_order.names,
        feature.declared_order.indices);
  out(data.get_schema().declared_class_order.names, data.get_schema().declared_class_order.indices);
  return out;
}

std::unique_ptr<PreparedData> deserialize_job_data(ByteReader& in) {
  Dataset data;
  in.read_value<JobKind>();
  in(data.schema.task, data.schema.classes, data.schema.positive_class);
  for (DataMatrix* rows : {&data.train, &data.validation, &data.test})
    in(rows->feature_count, rows->values, rows->targets);
  data.schema.features.resize(data.train.feature_count);
  for (Feature& feature : data.schema.features)
    in(feature.categorical, feature.train_category_count, feature.declared_order.names,
       feature.declared_order.indices);
  in(data.schema.declared_class_order.names, data.schema.declared_class_order.indices);
  return std::make_unique<PreparedData>(std::move(data));
}

std::unique_ptr<JobExecutor> deserialize_job(std::string_view serialized_job) {
  if (ByteReader(serialized_job).read_value<JobKind>() == JobKind::Comparison)
    return deserialize_comparison_job(serialized_job);
  return std::make_unique<EnsembleExecutor>(serialized_job);
}

}  // namespace coppice
