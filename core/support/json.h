// Slow to compile: include it only from .cpp files.
#pragma once

#ifdef __EMSCRIPTEN__
// assert() would add the text of every condition to the WebAssembly binary.
#define JSON_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

#include <nlohmann/json.hpp>

namespace coppice {

using Json = nlohmann::json;

}  // namespace coppice
