#include "import/header.h"

#include <algorithm>
#include <set>

#include "import/quantities.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxTitleRows = 30;
constexpr std::string_view kCaptionPrefixes[] = {"table", "tab.", "figure", "exhibit", "表"};

RowIndices get_leading_rows(RowIndices rows) { return rows.first(std::min<std::size_t>(rows.size(), 1000)); }

bool is_one_field_short(const RawTable& raw_table, std::size_t header_row, RowIndices data_rows) {
  const std::size_t width = raw_table.get_row_width(header_row);
  return std::ranges::none_of(data_rows,
                              [&](std::size_t row) { return raw_table.get_row_width(row) == width; }) &&
         std::ranges::any_of(data_rows,
                             [&](std::size_t row) { return raw_table.get_trimmed_width(row) == width + 1; });
}

enum class ColumnContent : std::uint8_t { Text, Numbers, FormattedValues };

ColumnContent detect_content(const RawTable& raw_table, std::size_t header_row, RowIndices data_rows,
                             std::size_t column) {
  ColumnContent content = ColumnContent::Text;
  for (const std::size_t row : get_leading_rows(data_rows)) {
    const std::string_view cell = raw_table.get_cell(row, column);
    if (is_number(cell)) {
      content = std::max(content, ColumnContent::Numbers);
    } else if (!is_text(cell) || is_infinity(cell) || raw_table.are_rows_equal(row, header_row)) {
      continue;  // concatenated files repeat their header
    } else if (is_formatted_value(cell)) {
      content = ColumnContent::FormattedValues;
    } else {
      return ColumnContent::Text;
    }
  }
  return content;
}

bool occurs_in_column(const RawTable& raw_table, RowIndices rows, std::size_t column, std::string_view cell) {
  return std::ranges::any_of(rows, [&](std::size_t row) { return raw_table.get_cell(row, column) == cell; });
}

// Whether the values of `column` repeat as class labels do, so that one that never recurs is unusual.
bool has_repeating_values(const RawTable& raw_table, RowIndices rows, std::size_t column) {
  std::set<std::string_view> values;
  for (const std::size_t row : get_leading_rows(rows)) values.insert(raw_table.get_cell(row, column));
  return 3 * values.size() <= 2 * get_leading_rows(rows).size();
}

// Whether the first of `rows` is a header such as "2021,2022,trend", with only numbers above the numbers.
bool is_header_of_numbers(const RawTable& raw_table, RowIndices rows, bool has_text_column) {
  std::vector<double> numbers;
  bool has_text = false;
  bool has_label_column = false;
  for (std::size_t column = 0; column < raw_table.get_row_width(rows.front()); ++column) {
    const std::string_view cell = raw_table.get_cell(rows.front(), column);
    if (cell.empty() && column == 0) continue;
    if (const std::optional<double> number = parse_number(cell)) {
      if (std::ranges::contains(numbers, *number)) return false;
      numbers.push_back(*number);
      continue;
    }
    if (!is_text(cell) || is_infinity(cell) || is_formatted_value(cell) ||
        occurs_in_column(raw_table, rows.subspan(1), column, cell))
      return false;
    has_text = true;
    has_label_column = has_label_column || has_repeating_values(raw_table, rows.subspan(1), column);
  }
  // In a column of names no cell recurs, so the numbers must be the evidence.
  const auto is_year = [](double number) {
    return number >= 1900 && number <= 2100 && number == std::floor(number);
  };
  const bool are_years =
      numbers.size() > 1 && std::ranges::is_sorted(numbers) && std::ranges::all_of(numbers, is_year);
  const bool has_year_below =
      rows.size() > 1 &&
      is_year(
          parse_number(raw_table.get_cell(rows[1], raw_table.get_row_width(rows.front()) / 2)).value_or(0));
  const bool is_sequence = numbers.size() > 2 && std::ranges::adjacent_find(numbers, [&](double a, double b) {
                                                   return b - a != numbers[1] - numbers[0];
                                                 }) == numbers.end();
  // pandas numbers every column from 0 by default, a text column too.
  if (!has_text) return has_text_column && is_sequence && numbers[0] == 0 && numbers[1] == 1;
  return has_label_column || is_sequence || (are_years && !has_year_below);
}

bool is_comment_row(const RawTable& raw_table, std::size_t row) {
  const std::string_view cell = raw_table.get_cell(row, 0);
  if (cell.size() == 1 && raw_table.get_separator() != " ") return false;  // the name of a column
  return cell.starts_with('#') || cell.starts_with(';') || cell.starts_with('%') || cell.starts_with("//");
}

bool has_caption_prefix(const RawTable& raw_table, std::size_t row) {
  std::string text = fold_case_and_width(raw_table.get_cell(row, 0));
  if (raw_table.get_separator() == " ") text += raw_table.get_cell(row, 1);
  std::erase(text, ' ');
  return std::ranges::any_of(kCaptionPrefixes, [&](std::string_view prefix) {
    return text.starts_with(prefix) && is_digit(text[prefix.size()]);
  });
}

// Whether the first of `rows` is the header although the row above it has as many cells.
bool is_header_below_wide_title(const RawTable& raw_table, std::size_t title_row, RowIndices rows) {
  const bool is_spaced = raw_table.get_separator() == " ";
  const bool is_comment = is_comment_row(raw_table, title_row);
  const bool is_caption = has_caption_prefix(raw_table, title_row);
  if (rows.size() < 2 || !(is_spaced || is_comment || is_caption)) return false;
  const HeaderEvidence evidence = compute_header_evidence(raw_table, rows);
  if (is_caption) return evidence.is_header;
  const std::size_t width = raw_table.get_row_width(rows.front());
  if (evidence.numeric_column_count > 0) {
    // Unlike a row of units, a header has a word above a text column too.
    bool names_text_column = evidence.numeric_column_count < width;
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view cell = raw_table.get_cell(rows.front(), column);
      names_text_column = names_text_column && is_text(cell) && cell.find_first_of("-([") != 0 &&
                          !occurs_in_column(raw_table, rows.subspan(1), column, cell);
    }
    return (is_comment || names_text_column) && evidence.text_heading_count == evidence.numeric_column_count;
  }
  std::size_t label_column_count = 0;
  for (std::size_t column = 0; column < width; ++column)
    label_column_count += has_repeating_values(raw_table, rows.subspan(1), column) ? 1 : 0;
  return evidence.is_header &&
         label_column_count >= (width > 3 ? width - 1 : std::max<std::size_t>(width, 2));
}

// The row above may be a title or a header with empty cells, so require stronger evidence than for the
// first row.
bool is_header_below_title(const HeaderEvidence& evidence, std::size_t title_cell_count,
                           std::size_t header_cell_count) {
  if (evidence.numeric_column_count == 0)
    return evidence.is_header && 2 * title_cell_count <= header_cell_count;
  return 2 * evidence.text_heading_count >= evidence.numeric_column_count &&
         evidence.numeric_heading_count == 0;
}

}  // namespace

HeaderEvidence compute_header_evidence(const RawTable& raw_table, RowIndices rows) {
  const std::size_t header_row = rows.front();
  const RowIndices data_rows = rows.subspan(1);
  HeaderEvidence evidence{.column_offset = is_one_field_short(raw_table, header_row, data_rows) ? 1U : 0U};
  bool heading_recurs = false;
  bool has_text_column = false;
  // An empty first heading usually marks a row-number column. Skip it so that an all-text table has no
  // numeric columns.
  for (std::size_t field = raw_table.get_cell(header_row, 0).empty() ? 1 : 0;
       field < raw_table.get_row_width(header_row); ++field) {
    const std::string_view cell = raw_table.get_cell(header_row, field);
    const std::size_t column = field + evidence.column_offset;
    const ColumnContent content = detect_content(raw_table, header_row, data_rows, column);
    has_text_column = has_text_column || content == ColumnContent::Text;
    if (data_rows.empty() ? is_number(cell) : content != ColumnContent::Text) {
      // A date above plain numbers is a name.
      const bool is_value =
          is_number(cell) || (content == ColumnContent::FormattedValues && is_formatted_value(cell));
      ++evidence.numeric_column_count;
      evidence.text_heading_count += !is_value && is_text(cell) && !is_infinity(cell) ? 1 : 0;
      evidence.numeric_heading_count += is_value ? 1 : 0;
    } else if (!heading_recurs && !cell.empty() && evidence.numeric_column_count == 0) {
      heading_recurs = occurs_in_column(raw_table, data_rows, column, cell);
    }
  }
  evidence.is_header =
      evidence.numeric_column_count > 0
          ? evidence.text_heading_count > 0 ||
                (!data_rows.empty() && is_header_of_numbers(raw_table, rows, has_text_column))
          : !heading_recurs;
  return evidence;
}

bool is_caption_row(const RawTable& raw_table, std::size_t row) {
  return raw_table.count_non_empty_cells(row) == 1 || has_caption_prefix(raw_table, row);
}

HeaderHint make_header_hint(std::optional<bool> has_header) {
  return [has_header](std::size_t, bool is_first) {
    return is_first || has_header == false ? has_header : std::nullopt;
  };
}

std::optional<std::size_t> find_header(const RawTable& raw_table, RowIndices rows, const HeaderHint& hint) {
  std::optional<std::size_t> header_index;
  std::size_t max_cell_count = 0;
  for (std::size_t index = 0; index < std::min(rows.size(), kMaxTitleRows + 1); ++index) {
    // A space separator splits a title into words, which may outnumber the columns.
    const bool is_split_title =
        raw_table.get_separator() == " " &&
        raw_table.get_row_width(rows[index]) > raw_table.get_row_width(rows[rows.size() / 2]);
    const std::size_t cell_count = is_split_title ? 1 : raw_table.count_non_empty_cells(rows[index]);
    const bool follows_title = index == 1 || (index > 1 && is_comment_row(raw_table, rows[index - 1]));
    if (follows_title && is_header_below_wide_title(raw_table, rows[index - 1], rows.subspan(index)) &&
        hint(rows[index], false).value_or(true)) {
      header_index = index;
      max_cell_count = cell_count;
    }
    if (cell_count <= max_cell_count) continue;  // a header has more non-empty cells than any row above it
    const HeaderEvidence evidence = compute_header_evidence(raw_table, rows.subspan(index));
    const bool is_detected =
        index == 0 ? evidence.is_header
                   : index + 1 < rows.size() && is_header_below_title(evidence, max_cell_count, cell_count);
    if (hint(rows[index], index == 0).value_or(is_detected)) header_index = index;
    max_cell_count = cell_count;
  }
  return header_index;
}

}  // namespace coppice
