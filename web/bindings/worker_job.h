// JavaScript bindings for running jobs on workers.
#pragma once

#include <emscripten/val.h>

#include "experiment/job.h"

namespace coppice {

// As a bound function's result, this has the TypeScript type Uint8Array.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsBytes);
JsBytes copy_to_js(const std::string& bytes);
// As a bound function's parameter, this accepts any Uint8Array. An embind std::string would be copied twice.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsInputBytes);
std::string copy_from_js(const emscripten::val& bytes);

// A job for shell/workers/pool.ts, whose tasks from `first_index` up to `task_count` remain to be run.
struct JsJobSpec {
  JsBytes serialized_job{emscripten::val::undefined()};
  std::size_t first_index = 0;
  std::size_t task_count = 0;
  // Independent tasks are distributed over all workers; sequential ones (boosting rounds) stay on one.
  bool has_independent_tasks = false;
};
JsJobSpec job_spec_to_js(const Job& job);

}  // namespace coppice
