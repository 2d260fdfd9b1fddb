#pragma once

#include "experiment/run.h"

namespace coppice {

struct SklearnScript {
  std::string python;
  // The rows, if they are too many to embed. The script reads them from its own path with the suffix
  // ".rows.csv".
  std::string csv;
};

// Returns a script that fits the closest scikit-learn estimator to the rows of the finished `run`, and prints
// its scores beside the run's. Its comments list the differences. Fails if there is no such estimator.
Result<SklearnScript> make_sklearn_script(const Run& run, Seed seed, Language language);

}  // namespace coppice
