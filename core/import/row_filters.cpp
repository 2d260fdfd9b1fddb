#include "import/row_filters.h"

#include <algorithm>

#include "import/cell_parsing.h"
#include "import/quoting.h"

namespace coppice {
namespace {

constexpr std::string_view kTotalLabels[] = {"total", "totals",  "grand total", "sum",  "合计",  "总计",
                                             "总和",  "average", "mean",        "平均", "平均值"};
constexpr std::string_view kFootnotePrefixes[] = {"source",   "note",     "*", "来源",
                                                  "数据来源", "资料来源", "注"};

bool is_markdown_row(const RawTable& raw_table, std::size_t row) {
  if (raw_table.get_row_width(row) == 1) return raw_table.get_cell(row, 0).starts_with("```");
  if (raw_table.get_separator() != "|") return false;
  for (std::size_t column = 0; column < raw_table.get_row_width(row); ++column) {
    if (raw_table.get_cell(row, column).find_first_not_of(":-") != std::string_view::npos) return false;
  }
  return true;
}

// `notice` takes the number of dropped rows and the line number of the first.
void drop_rows_if(const RawTable& raw_table, std::vector<std::size_t>& rows,
                  const std::function<bool(std::size_t)>& should_drop, const LocalizedText& notice,
                  std::vector<LocalizedText>& notices) {
  const auto first_match = std::ranges::find_if(rows, should_drop);
  if (first_match == rows.end()) return;
  const std::size_t line_number = raw_table.get_line_number(*first_match);
  notices.push_back(notice(std::erase_if(rows, should_drop), line_number));
}

}  // namespace

std::vector<std::size_t> find_content_rows(const RawTable& raw_table, std::vector<LocalizedText>& notices) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < raw_table.get_row_count(); ++row) {
    if (raw_table.get_trimmed_width(row) > 0) rows.push_back(row);
  }

  const auto first_content = std::ranges::find_if(
      rows, [&](std::size_t row) { return !raw_table.get_cell(row, 0).starts_with('|'); });
  if (first_content != rows.begin()) notices.push_back("table.comments"_t(first_content - rows.begin()));
  rows.erase(rows.begin(), first_content);

  drop_rows_if(
      raw_table, rows, [&](std::size_t row) { return is_markdown_row(raw_table, row); }, "table.markdown"_t,
      notices);
  return rows;
}

void drop_extra_headers(const RawTable& raw_table, std::size_t header_row, std::vector<std::size_t>& rows,
                        std::vector<LocalizedText>& notices) {
  drop_rows_if(
      raw_table, rows, [&](std::size_t row) { return raw_table.are_rows_equal(row, header_row); },
      "table.repeated_header"_t, notices);
  if (rows.size() < 2) return;
  // Require two text cells in numeric columns: a single one is more likely a typo in a data row.
  const HeaderEvidence evidence = compute_header_evidence(raw_table, rows);
  if (evidence.text_heading_count < 2 || evidence.numeric_heading_count > 0) return;
  notices.push_back("table.units_row"_t(raw_table.get_line_number(rows.front())));
  rows.erase(rows.begin());
}

void drop_totals_row(const RawTable& raw_table, std::vector<std::size_t>& rows,
                     std::vector<LocalizedText>& notices) {
  const auto is_footnote = [&](std::size_t row) {
    const std::string text = fold_case_and_width(raw_table.get_cell(row, 0));
    return raw_table.get_trimmed_width(row) == 1 && raw_table.get_trimmed_width(rows.front()) > 1 &&
           std::ranges::any_of(kFootnotePrefixes,
                               [&](std::string_view prefix) { return text.starts_with(prefix); });
  };
  for (; rows.size() > 1 && is_footnote(rows.back()); rows.pop_back())
    notices.push_back("table.footnote"_t(raw_table.get_line_number(rows.back())));
  const std::size_t last_row = rows.back();
  const std::string_view label = raw_table.get_cell(last_row, 0);
  if (rows.size() < 3 || !std::ranges::contains(kTotalLabels, fold_case_and_width(label))) return;
  if (std::ranges::count(rows, label, [&](std::size_t row) { return raw_table.get_cell(row, 0); }) > 1)
    return;
  for (std::size_t column = 1; column < raw_table.get_row_width(last_row); ++column) {
    if (is_text(raw_table.get_cell(last_row, column))) return;
  }
  notices.push_back("table.totals_row"_t(raw_table.get_line_number(last_row), quote_text(label)));
  rows.pop_back();
}

void report_empty_rows(const RawTable& raw_table, RowIndices rows, std::vector<LocalizedText>& notices) {
  std::size_t empty_row_count = 0;
  std::size_t first_line_number = 0;
  for (std::size_t row = rows.front(); row < rows.back(); ++row) {
    if (raw_table.get_trimmed_width(row) == 0 && empty_row_count++ == 0)
      first_line_number = raw_table.get_line_number(row);
  }
  if (empty_row_count > 0) notices.push_back("table.empty_rows"_t(empty_row_count, first_line_number));
}

}  // namespace coppice
