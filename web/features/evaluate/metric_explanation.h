// Works out each metric with its numbers.
#pragma once

#include "features/common/card_writer.h"
#include "features/evaluate/evaluation_view_model.h"

namespace coppice {

// The metrics that the Evaluate screen lists, in order.
std::vector<Metric> list_displayed_metrics(const Schema& schema);

// Why `metric` can be undefined.
LocalizedText explain_undefined_metric(Metric metric, const Schema& schema);

// The lines calculate `metric` on `rows`, or say why it is undefined. The note says what it measures.
CalculationStep explain_metric(Metric metric, const Schema& schema, const DataMatrix& rows,
                               const SplitEvaluation& evaluation);

}  // namespace coppice
