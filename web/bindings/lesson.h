#pragma once

#include <emscripten/val.h>

#include "document/gradebook.h"

namespace coppice {

// A list of shell/import/submissions.ts's SubmissionSource.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsSubmissionList);
std::vector<SubmissionSource> submissions_from_js(const emscripten::val& list);

}  // namespace coppice
