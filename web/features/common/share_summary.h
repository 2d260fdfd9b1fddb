// Sentences that say what a link carries.
#pragma once

#include "experiment/run.h"

namespace coppice {

// Names the columns of `experiment.tables` that are included and left out. Empty if there are no tables.
LocalizedText describe_shared_columns(const Experiment& experiment, bool includes_unused_columns);
// Names the model that `coppice run` trains, with its settings unless `is_brief`.
LocalizedText describe_shared_model(const Experiment& experiment, const Schema& schema, bool is_brief);
// Lists the training, validation and test scores of a finished `run`.
LocalizedText describe_scores(const Run& run);

}  // namespace coppice
