#include "import/layout.h"

#include <algorithm>
#include <map>
#include <set>

#include "import/cell_parsing.h"
#include "import/quoting.h"
#include "import/row_filters.h"
#include "support/minimize_size.h"

namespace coppice {
namespace {

bool has_spaced_fields(const RawTable& raw_table, std::size_t row) {
  return raw_table.get_separator() != " " && raw_table.get_row_width(row) == 1 &&
         raw_table.get_cell(row, 0).contains(' ');
}

// A tie goes to the width that occurs first.
std::size_t find_most_common_width(const RawTable& raw_table, RowIndices rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const std::size_t row : rows) ++counts[raw_table.get_row_width(row)];
  return raw_table.get_row_width(
      std::ranges::max(rows, {}, [&](std::size_t row) { return counts[raw_table.get_row_width(row)]; }));
}

LocalizedText make_width_error(const RawTable& raw_table, std::size_t row, std::size_t expected) {
  const std::size_t width = raw_table.get_row_width(row);
  if (raw_table.get_separator() == " ")
    return "table.spaced_row"_t(raw_table.get_line_number(row), width, expected);
  if (width > expected) return "table.long_row"_t(raw_table.get_line_number(row), width, expected);
  const LocalizedText error = "table.short_row"_t(raw_table.get_line_number(row), width, expected);
  return has_spaced_fields(raw_table, row) ? "table.spaces_do_not_separate"_t(error) : error;
}

// Trailing empty fields are accepted only up to the most common width: in a single row, they may be caused
// by an unquoted separator inside a value.
Status check_widths(const RawTable& raw_table, RowIndices rows, std::span<const LayoutField> fields) {
  const std::size_t max_width = std::max(fields.size(), find_most_common_width(raw_table, rows));
  std::size_t min_width = fields.size();
  while (min_width > 0 && fields[min_width - 1].is_padding()) --min_width;
  for (const std::size_t row : rows) {
    if (raw_table.get_row_width(row) < min_width)
      return make_failure(make_width_error(raw_table, row, min_width));
    if (raw_table.get_row_width(row) > max_width || raw_table.get_trimmed_width(row) > fields.size()) {
      return make_failure(make_width_error(raw_table, row, fields.size()));
    }
  }
  return {};
}

LocalizedText make_header_width_error(const RawTable& raw_table, std::size_t header_row, RowIndices rows) {
  return "table.header_width"_t(raw_table.get_line_number(header_row), raw_table.get_row_width(header_row),
                                find_most_common_width(raw_table, rows));
}

// A header that is one field short omits the name of column 0, if that holds unique row names or the only
// text of its row. Returns the notice that says so.
Result<LocalizedText> check_unnamed_first_column(const RawTable& raw_table, RowIndices rows,
                                                 std::size_t header_row) {
  std::set<std::string_view> names;
  for (const std::size_t row : rows) names.insert(raw_table.get_cell(row, 0));
  if (names.size() == rows.size()) return "table.row_names"_t;
  for (std::size_t column = 0; column < raw_table.get_row_width(rows.front()); ++column) {
    if (is_text(raw_table.get_cell(rows.front(), column)) != (column == 0))
      return make_failure(make_header_width_error(raw_table, header_row, rows));
  }
  return "table.row_labels"_t;
}

// Returns the headings of a two-row header whose upper row names groups of columns, or nothing if the rows
// are not one. Unlike a title, the upper row has several groups, or completes empty or repeated names.
COPPICE_MINIMIZE_SIZE std::vector<std::string> merge_header_rows(const RawTable& raw_table,
                                                                 std::size_t upper_row, RowIndices rows) {
  const std::size_t lower_row = rows.front();
  if (rows.size() < 2 || lower_row != upper_row + 1 || raw_table.has_literal_cells() ||
      raw_table.get_row_width(upper_row) != raw_table.get_row_width(lower_row) ||
      (raw_table.get_trimmed_width(upper_row) == 1))
    return {};
  std::vector<std::string> headings;
  std::set<std::string_view> lower_names;
  std::string_view group;
  std::set<std::string_view> groups;
  bool needs_upper_row = false;
  for (std::size_t column = 0; column < raw_table.get_row_width(lower_row); ++column) {
    const std::string_view upper = raw_table.get_cell(upper_row, column);
    const std::string_view lower = raw_table.get_cell(lower_row, column);
    const bool continues_group = !group.empty() && !lower.empty() && (upper.empty() || upper == group);
    if (continues_group) groups.insert(group);
    needs_upper_row = needs_upper_row || (lower.empty() ? !upper.empty() : !lower_names.insert(lower).second);
    if (!continues_group) group = upper;
    headings.push_back(std::string(group).append(group.empty() || lower.empty() ? "" : " ").append(lower));
    if (lower.empty()) group = {};
  }
  const auto is_name = [](std::string_view text) {
    return text.find_first_of(":0123456789") == std::string_view::npos && !text.contains("：");
  };
  const bool has_several_groups = groups.size() > 1 && std::ranges::all_of(groups, is_name);
  if (groups.empty() || !(needs_upper_row || has_several_groups)) return {};
  const HeaderEvidence evidence = compute_header_evidence(raw_table, rows);
  return evidence.is_header ? headings : std::vector<std::string>();
}

void assign_field_names(RawTableLayout& layout) {
  std::set<std::string> used_names;
  std::map<std::string, int> duplicate_counts;
  for (LayoutField& field : layout.fields) {
    if (!field.heading.empty() && used_names.insert(field.heading).second) field.name = field.heading;
  }
  for (LayoutField& field : layout.fields) {
    if (!field.name.empty()) continue;
    const std::string base_name =
        field.heading.empty() ? make_positional_name(field.position) : field.heading;
    field.name = base_name;
    while (!used_names.insert(field.name).second)
      field.name = base_name + " (" + std::to_string(++duplicate_counts[base_name] + 1) + ")";
    if (!field.heading.empty()) {
      layout.notices.push_back(
          "table.repeated_name"_t(field.position + 1, quote_text(base_name), quote_text(field.name)));
    } else if (layout.has_header && !field.is_empty) {
      layout.notices.push_back("table.unnamed_column"_t(field.position + 1, quote_text(field.name)));
    }
  }
}

// Removes the header and the title rows above it from `layout.row_indices`, and returns the headings.
COPPICE_MINIMIZE_SIZE Result<std::vector<std::string>> extract_header(const RawTable& raw_table,
                                                                      std::size_t header_index,
                                                                      RawTableLayout& layout) {
  std::vector<std::size_t>& rows = layout.row_indices;
  // The detected header may be either row of a two-row header.
  for (std::size_t lower = std::max<std::size_t>(header_index, 1);
       lower < std::min(header_index + 2, rows.size()); ++lower) {
    std::vector<std::string> merged =
        merge_header_rows(raw_table, rows[lower - 1], RowIndices(rows).subspan(lower));
    if (merged.empty()) continue;
    const std::size_t line_number = raw_table.get_line_number(rows[lower - 1]);
    if (lower > 1) layout.notices.push_back("table.title"_t(lower - 1, line_number));
    layout.notices.push_back("table.two_row_header"_t(line_number));
    rows.erase(rows.begin(), rows.begin() + lower + 1);
    return merged;
  }
  const std::size_t header_row = rows[header_index];
  const HeaderEvidence evidence = compute_header_evidence(raw_table, RowIndices(rows).subspan(header_index));
  if (header_index > 0)
    layout.notices.push_back("table.title"_t(header_index, raw_table.get_line_number(header_row)));
  if (evidence.numeric_heading_count > 0)
    layout.notices.push_back("table.numbers_in_header"_t(raw_table.get_line_number(header_row)));
  rows.erase(rows.begin(), rows.begin() + header_index + 1);
  drop_extra_headers(raw_table, header_row, rows, layout.notices);
  if (rows.empty()) return make_failure("table.only_header"_t(raw_table.get_line_number(header_row)));
  if (evidence.column_offset > 0) {
    const Result<LocalizedText> notice = check_unnamed_first_column(raw_table, rows, header_row);
    COPPICE_TRY(notice);
    layout.notices.push_back(*notice);
  }
  std::vector<std::string> headings(evidence.column_offset);
  for (std::size_t field = 0; field < raw_table.get_row_width(header_row); ++field)
    headings.emplace_back(raw_table.get_cell(header_row, field));
  // NumPy writes its header as a comment.
  if (raw_table.get_separator() == " " && headings.front() == "#" &&
      headings.size() == find_most_common_width(raw_table, rows) + 1)
    headings.erase(headings.begin());
  return headings;
}

// The layout of a format that declares its columns; no detection is needed.
Result<RawTableLayout> make_declared_layout(const RawTable& raw_table) {
  RawTableLayout layout{.has_header = true};
  for (std::size_t row = 1; row < raw_table.get_row_count(); ++row) layout.row_indices.push_back(row);
  for (const std::optional<ColumnType> type : raw_table.get_declared_types()) {
    const std::size_t position = layout.fields.size();
    layout.fields.push_back({.position = position,
                             .heading = std::string(raw_table.get_cell(0, position)),
                             .declared_type = type});
  }
  if (layout.row_indices.empty()) return make_failure("table.only_header"_t(raw_table.get_line_number(0)));
  if (layout.row_indices.size() > kMaxRows) return make_failure("table.too_many_rows"_t(kMaxRows));
  COPPICE_TRY(check_widths(raw_table, layout.row_indices, layout.fields));
  assign_field_names(layout);
  return layout;
}

}  // namespace

std::string make_positional_name(std::size_t position) { return "V" + std::to_string(position + 1); }

COPPICE_MINIMIZE_SIZE Result<RawTableLayout> detect_layout(const RawTable& raw_table,
                                                           const HeaderHint& hint) {
  if (!raw_table.get_declared_types().empty()) return make_declared_layout(raw_table);
  RawTableLayout layout;
  layout.row_indices = find_content_rows(raw_table, layout.notices);
  if (layout.row_indices.empty()) return make_failure("table.empty"_t);
  for (const std::size_t row : layout.row_indices) {
    if (raw_table.get_trimmed_width(row) > kMaxColumns)
      return make_failure("table.too_many_columns"_t(raw_table.get_line_number(row),
                                                     raw_table.get_trimmed_width(row), kMaxColumns));
  }

  std::vector<std::string> headings;
  std::optional<std::size_t> header_row;
  // Only an export has literal cells, and its first row is the header.
  const bool is_export = raw_table.has_literal_cells();
  const HeaderHint export_hint = [&](std::size_t row, bool is_first) {
    return std::optional(is_first && hint(row, true).value_or(true));
  };
  if (const auto header_index = find_header(raw_table, layout.row_indices, is_export ? export_hint : hint)) {
    header_row = layout.row_indices[*header_index];
    auto extracted = extract_header(raw_table, *header_index, layout);
    COPPICE_TRY(extracted);
    headings = std::move(*extracted);
    layout.has_header = true;
  } else {
    headings.resize(find_most_common_width(raw_table, layout.row_indices));
    if (const std::size_t first_row = layout.row_indices.front(); hint(first_row, true) != false)
      layout.notices.push_back("table.no_header"_t(raw_table.get_line_number(first_row)));
  }
  drop_totals_row(raw_table, layout.row_indices, layout.notices);
  if (layout.row_indices.size() > kMaxRows) return make_failure("table.too_many_rows"_t(kMaxRows));
  report_empty_rows(raw_table, layout.row_indices, layout.notices);

  headings.resize(std::min(headings.size(), kMaxColumns));  // any further columns are padding
  for (std::size_t position = 0; position < headings.size(); ++position) {
    const bool is_empty = std::ranges::all_of(
        layout.row_indices, [&](std::size_t row) { return raw_table.get_cell(row, position).empty(); });
    layout.fields.push_back(
        {.position = position, .heading = std::move(headings[position]), .is_empty = is_empty});
    layout.fields.back().has_literal_cells =
        is_export && std::ranges::any_of(layout.row_indices, [&](std::size_t row) {
          return raw_table.is_literal(row, position);
        });
  }
  if (const Status status = check_widths(raw_table, layout.row_indices, layout.fields); !status) {
    const bool is_header_at_fault = header_row && layout.row_indices.size() > 1 &&
                                    std::ranges::none_of(layout.row_indices, [&](std::size_t row) {
                                      return raw_table.get_row_width(row) == layout.fields.size();
                                    });
    return make_failure(is_header_at_fault
                            ? make_header_width_error(raw_table, *header_row, layout.row_indices)
                            : status.error());
  }
  assign_field_names(layout);
  return layout;
}

}  // namespace coppice
