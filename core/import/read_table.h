// Infers the header, column types and missing values of a RawTable. Each inference adds a notice;
// docs/tables.md has the rules.
#pragma once

#include "data/table.h"
#include "import/raw_table.h"
#include "support/result.h"

namespace coppice {

Result<Table> read_table(const RawTable& cells, const ImportOptions& options = {});

// Reads a test or validation file. Columns are matched to `train_table` by name, or by position if either
// has no header. They get the order, names and types of `train_table` but have their own categories.
// Columns that the file lacks are omitted. Custom missing markers and the date order are inherited from
// `train_table` unless `options` sets them.
Result<Table> read_holdout_table(const RawTable& cells, const Table& train_table,
                                 const ImportOptions& options = {});

}  // namespace coppice
