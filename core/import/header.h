// Header row detection.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "import/raw_table.h"

namespace coppice {

// Row indices into a RawTable.
using RowIndices = std::span<const std::size_t>;

// Statistics that compare a candidate header, the first of `rows`, with the rows below it.
struct HeaderEvidence {
  std::size_t column_offset = 0;  // 1 if the candidate is one field short, as when column 0 holds row names
  std::size_t numeric_column_count = 0;
  std::size_t text_heading_count = 0;
  std::size_t numeric_heading_count = 0;
  bool is_header = false;  // the decision based on the counts above
};

HeaderEvidence compute_header_evidence(const RawTable& raw_table, RowIndices rows);

// Whether `row` has one cell, or starts like "Table 3.2".
bool is_caption_row(const RawTable& raw_table, std::size_t row);

// Returns whether `row` is the header, or nullopt to decide from HeaderEvidence.
using HeaderHint = std::function<std::optional<bool>(std::size_t row, bool is_first)>;

// Makes a hint from the user's `has_header` option. If it is true, a header below title rows is still
// detected.
HeaderHint make_header_hint(std::optional<bool> has_header);

// Returns the header's index in `rows`. The rows before it are title rows.
std::optional<std::size_t> find_header(const RawTable& raw_table, RowIndices rows, const HeaderHint& hint);

}  // namespace coppice
