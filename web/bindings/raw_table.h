#pragma once

#include <emscripten/val.h>

#include "import/raw_table.h"
#include "support/result.h"

namespace coppice {

// As a bound function's parameter, this has the TypeScript type SplitFile.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsSplitFile);

// These take the result of shell/import/split-file.ts.
Result<RawTable> raw_table_from_js(const emscripten::val& split_file);
// Returns the import options detected so far, even if splitting failed.
ImportInfo import_info_from_js(const emscripten::val& split_file);

}  // namespace coppice
