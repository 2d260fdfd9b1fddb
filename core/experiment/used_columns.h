// Restricts tables to the columns that a model reads, so that sharing it does not share the others.
#pragma once

#include "experiment/experiment.h"

namespace coppice {

// Returns the names of the columns of `experiment.tables` that are neither the target nor a feature.
std::vector<std::string> find_unused_columns(const Experiment& experiment);
// Removes the tables that `experiment.data` does not name.
void remove_unused_tables(Experiment& experiment);
// Removes the unused columns. The experiment's results do not change.
void remove_unused_columns(Experiment& experiment);

}  // namespace coppice
