// Filters for a file's non-data rows. Each function appends a notice about the rows that it drops.
#pragma once

#include <vector>

#include "import/header.h"
#include "support/localized_text.h"

namespace coppice {

// Returns the indices of all rows except empty rows, leading comments, and Markdown rules and fences.
std::vector<std::size_t> find_content_rows(const RawTable& raw_table, std::vector<LocalizedText>& notices);

// Drops a units row below the header, and repeated headers from concatenated files.
void drop_extra_headers(const RawTable& raw_table, std::size_t header_row, std::vector<std::size_t>& rows,
                        std::vector<LocalizedText>& notices);

void drop_totals_row(const RawTable& raw_table, std::vector<std::size_t>& rows,
                     std::vector<LocalizedText>& notices);

// Reports only empty rows between data rows, because they shift the numbers of later rows.
void report_empty_rows(const RawTable& raw_table, RowIndices rows, std::vector<LocalizedText>& notices);

}  // namespace coppice
