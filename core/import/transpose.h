// Reads a table with one variable per row, as textbooks print them.
#pragma once

#include "import/raw_table.h"
#include "support/result.h"

namespace coppice {

// Returns the transposed cells, or nullopt if the table is to be read as it is. For a holdout file,
// `train_table` is the training table; otherwise it is null.
Result<std::optional<RawTable>> transpose_if_needed(const RawTable& raw_table, const ImportOptions& options,
                                                    const Table* train_table);

}  // namespace coppice
