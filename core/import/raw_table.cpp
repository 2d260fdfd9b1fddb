#include "import/raw_table.h"

#include <algorithm>
#include <numeric>

namespace coppice {

RawTable::RawTable(Storage storage) : storage_(std::move(storage)), row_offsets_(get_row_count()) {
  std::exclusive_scan(storage_.row_widths.begin(), storage_.row_widths.end(), row_offsets_.begin(),
                      std::uint32_t{0});
  cell_offsets_.reserve(storage_.quoted.size() + 1);
  cell_offsets_.push_back(0);
  for (std::size_t offset = 0; offset < storage_.text.size(); ++offset) {
    if (storage_.text[offset] == '\0') cell_offsets_.push_back(offset + 1);
  }
}

bool RawTable::has_literal_cells() const { return std::ranges::contains(storage_.quoted, kLiteralCell); }

std::size_t RawTable::count_non_empty_cells(std::size_t row) const {
  std::size_t count = 0;
  for (std::size_t column = 0; column < get_row_width(row); ++column)
    count += get_cell(row, column).empty() ? 0 : 1;
  return count;
}

std::size_t RawTable::get_trimmed_width(std::size_t row) const {
  std::size_t trimmed_width = get_row_width(row);
  while (trimmed_width > 0 && get_cell(row, trimmed_width - 1).empty()) --trimmed_width;
  return trimmed_width;
}

bool RawTable::are_rows_equal(std::size_t a, std::size_t b) const {
  for (std::size_t column = 0; column < std::max(get_row_width(a), get_row_width(b)); ++column) {
    if (get_cell(a, column) != get_cell(b, column)) return false;
  }
  return true;
}

RawTable parse_simple_csv(std::string_view csv) {
  RawTable::Storage storage{.text = std::string(csv),
                            .metadata = {.import_info = {.encoding = "utf-8", .separator = ","}}};
  if (!csv.ends_with('\n')) storage.text += '\n';
  std::uint32_t width = 0;
  for (char& byte : storage.text) {
    if (byte != ',' && byte != '\n') continue;
    storage.quoted.push_back(0);
    ++width;
    if (byte == '\n') {
      storage.row_widths.push_back(width);
      storage.line_numbers.push_back(storage.row_widths.size());
      width = 0;
    }
    byte = '\0';
  }
  return RawTable(std::move(storage));
}

}  // namespace coppice
