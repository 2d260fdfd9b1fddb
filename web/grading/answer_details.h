#pragma once

#include "experiment/run.h"
#include "grading/answer_path.h"

namespace coppice {

// Adds to `expected` the values that tie with it, and its calculation. `keys` is its path into the results of
// `run`.
void add_answer_details(const Run& run, const PathKeys& keys, ExpectedAnswer& expected);

}  // namespace coppice
