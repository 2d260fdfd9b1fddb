// The limits at which shell/import aborts reading a file. They bound time and memory; read_table() enforces
// the exact limits of data/table_limits.h.
#pragma once

#include "data/table_limits.h"

namespace coppice {

struct ImportLimits {
  std::size_t max_file_bytes = kMaxFileBytes;
  std::size_t max_columns = kMaxColumns;
  // Allows for title rows and repeated headers, which the shell cannot distinguish from data.
  std::size_t max_non_empty_rows = kMaxRows + 10'000;
  // Exceeds a spreadsheet's 2^20 rows, all of which may be saved even if empty.
  std::size_t max_lines = std::size_t{1} << 21;
  std::size_t max_unzipped_bytes = std::size_t{250} << 20;
  // A sheet is read as its bounding rectangle, however few of its cells are used.
  std::size_t max_sheet_cells = 25'000'000;
};

inline constexpr ImportLimits kImportLimits;

}  // namespace coppice
