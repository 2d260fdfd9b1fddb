// Parser for Weka's ARFF format, dense and sparse.
#pragma once

#include <string_view>

#include "import/raw_table.h"
#include "support/result.h"

namespace coppice {

// Returns the attribute names as row 0, then the data rows in dense form, with the declared types. A
// missing value becomes an empty cell. `metadata` records how `text` was decoded.
Result<RawTable> parse_arff(std::string_view text, RawTable::Metadata metadata = {});

}  // namespace coppice
