#pragma once

#include <emscripten/val.h>

#include "support/json_writer.h"
#include "support/result.h"

namespace coppice {

// As a bound function's parameter, this has the TypeScript type (bytes: Uint8Array) => void.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsWrite);

// Calls `write` with a view of each chunk, which is valid only during that call.
Sink sink_from_js(const emscripten::val& write);

// Returns the error message, escaped for a terminal, or an empty string on success.
std::string status_to_js(const Status& status, Language language = Language::English);

}  // namespace coppice
