// Import metadata, common to training and holdout tables.
#pragma once

#include "data/table.h"
#include "import/raw_column.h"

namespace coppice {

// Returns a table with every field set except `columns`.
Table make_table_metadata(const RawTable& raw_table, const RawTableLayout& layout,
                          const MissingMarkers& markers);

// Adds the cell strings that were parsed as missing in `column` to `import_info.missing_markers`.
void record_missing_markers(const RawColumn& raw_column, const Column& column, ImportInfo& import_info);

}  // namespace coppice
