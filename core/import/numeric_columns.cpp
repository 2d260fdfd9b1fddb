#include "import/numeric_columns.h"

#include <algorithm>

#include "data/value_format.h"
#include "import/date_columns.h"
#include "import/quantities.h"
#include "import/quoting.h"
#include "support/minimize_size.h"
#include "support/numbers.h"

namespace coppice {
namespace {

struct NumericParse {
  std::optional<std::vector<double>> values;
  std::size_t failed_row = 0;  // if there are no `values`
  std::string format;
  // The first row that needs localized parsing, such as a decimal comma or digit grouping.
  std::optional<std::size_t> first_localized_row;
  std::optional<std::size_t> first_infinite_row;
  bool has_point = false;
};

NumericParse parse_with_decimal_mark(const RawColumn& column, DecimalMark mark) {
  NumericParse result;
  std::vector<double> values;
  values.reserve(column.size());
  bool has_plain_number = false;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::string_view cell = column.get_cell(row);
    if (column.get_markers().is_always_missing(cell)) {
      values.push_back(kMissing);
      continue;
    }
    const bool contains_point = cell.contains('.');
    result.has_point = result.has_point || contains_point;
    std::optional<double> value =
        mark == DecimalMark::Comma && contains_point ? std::nullopt : parse_number(cell);
    bool is_plain = true;
    if (!value && (column.get_markers().is_possibly_missing(cell) || is_infinity(cell))) {
      if (!result.first_infinite_row && is_infinity(cell)) result.first_infinite_row = row;
      values.push_back(kMissing);
      continue;
    }
    if (!value) {
      const std::optional<Quantity> quantity = parse_quantity(cell, mark);
      if (!quantity) return {.failed_row = row};
      value = quantity->value;
      is_plain = quantity->format.empty();
      if (result.format.empty()) result.format = quantity->format;
      if (!is_plain && quantity->format != result.format) return {.failed_row = row};
      if (!result.first_localized_row && (is_plain || cell.contains(mark == DecimalMark::Point ? ',' : '.') ||
                                          (mark == DecimalMark::Comma && cell.contains(','))))
        result.first_localized_row = row;
    }
    // Among percentages or durations, a plain number other than 0 has an unknown scale.
    has_plain_number = has_plain_number || (is_plain && *value != 0);
    if (has_plain_number && !result.format.empty() &&
        (result.format == kPercentFormat || is_time_format(result.format)))
      return {.failed_row = row};
    values.push_back(*value);
  }
  if (result.first_infinite_row && std::ranges::all_of(values, is_missing))
    return {.failed_row = *result.first_infinite_row};
  result.values = std::move(values);
  return result;
}

struct NumericParses {
  NumericParse point;
  NumericParse comma;  // empty if it would equal `point`
  // The first row on which `point` and `comma` differ, if both parses succeed.
  std::optional<std::size_t> first_ambiguous_row;
};

NumericParses parse_with_both_marks(const RawColumn& column) {
  NumericParses parses{.point = parse_with_decimal_mark(column, DecimalMark::Point)};
  if (parses.point.values && !parses.point.first_localized_row && !parses.point.has_point)
    return parses;  // plain integers
  parses.comma = parse_with_decimal_mark(column, DecimalMark::Comma);
  if (!parses.point.values || !parses.comma.values) return parses;
  const std::vector<double>& point_values = *parses.point.values;
  const std::vector<double>& comma_values = *parses.comma.values;
  parses.first_ambiguous_row = column.find_row([&](std::size_t row) {
    return !is_missing(point_values[row]) && point_values[row] != comma_values[row];
  });
  if (!parses.first_ambiguous_row) parses.comma = {};
  return parses;
}

// Returns the decimal mark of the unambiguous columns, if they all use the same one.
std::optional<DecimalMark> infer_decimal_mark(std::span<const NumericParses> column_parses) {
  bool uses_point = false;
  bool uses_comma = false;
  for (const NumericParses& column : column_parses) {
    if (column.first_ambiguous_row) continue;
    uses_comma = uses_comma || column.comma.values;
    uses_point = uses_point || column.point.has_point;
  }
  if (uses_point == uses_comma) return std::nullopt;
  return uses_point ? DecimalMark::Point : DecimalMark::Comma;
}

LocalizedText format_parsed_cell(const RawColumn& column, const std::vector<double>& values,
                                 std::size_t row) {
  return "numbers.example"_t(column.get_line_number(row), quote_text(column.get_cell(row)),
                             format_round_trip(values[row]));
}

}  // namespace

COPPICE_MINIMIZE_SIZE std::vector<NumericColumn> read_numeric_columns(std::span<const RawColumn> columns,
                                                                      const ImportOptions& options,
                                                                      Table& table) {
  const std::optional<bool> decimal_comma = options.decimal_comma;
  std::vector<NumericParses> column_parses;
  for (const RawColumn& column : columns) column_parses.push_back(parse_with_both_marks(column));
  // Only delimited text is locale-dependent; workbooks and ARFF files use a decimal point.
  std::optional<DecimalMark> file_mark = table.import_info.format == FileFormat::Delimited
                                             ? infer_decimal_mark(column_parses)
                                             : DecimalMark::Point;
  if (decimal_comma) file_mark = *decimal_comma ? DecimalMark::Comma : DecimalMark::Point;

  std::vector<NumericColumn> numbers;
  std::vector<std::string> converted_names;
  LocalizedText example;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const RawColumn& column = columns[index];
    auto& [point, comma, first_ambiguous_row] = column_parses[index];
    // Without a `file_mark`, 1.234 has a decimal point, and 1,234 has a decimal comma only if the separator
    // is a semicolon.
    const bool prefer_comma = file_mark ? file_mark == DecimalMark::Comma
                                        : point.first_localized_row && table.import_info.separator == ";";
    const bool use_comma = comma.values && (!point.values || prefer_comma);
    table.import_info.decimal_comma = table.import_info.decimal_comma || use_comma;
    auto& [values, failed_row, format, first_localized_row, first_infinite_row, has_point] =
        use_comma ? comma : point;
    if (values && (first_localized_row || !file_mark) && first_ambiguous_row && !decimal_comma) {
      table.notices.push_back("numbers.ambiguous"_t(
          quote_text(column.get_field().name), format_parsed_cell(column, *values, *first_ambiguous_row)));
    } else if (values && first_localized_row) {
      if (converted_names.empty()) example = format_parsed_cell(column, *values, *first_localized_row);
      converted_names.push_back(column.get_field().name);
    }
    if (first_infinite_row) {
      table.notices.push_back("numbers.infinite"_t(quote_text(column.get_field().name),
                                                   quote_text(column.get_cell(*first_infinite_row)),
                                                   column.get_line_number(*first_infinite_row)));
    }
    numbers.push_back(values ? NumericColumn({.values = std::move(*values), .format = format})
                             : std::nullopt);
  }
  if (!converted_names.empty())
    table.notices.push_back("numbers.converted"_t(quote_list(converted_names), example));
  read_date_columns(columns, options.date_order, numbers, table);
  return numbers;
}

std::size_t find_non_numeric_row(const RawColumn& column) {
  const auto is_unparsable = [&](std::size_t row) {
    const std::string_view cell = column.get_cell(row);
    return !column.get_markers().is_missing_number(cell) && !is_number(cell) && !is_infinity(cell) &&
           !is_formatted_value(cell);
  };
  if (const auto text_row = column.find_row(is_unparsable)) return *text_row;
  const std::size_t row =
      std::max({parse_with_decimal_mark(column, DecimalMark::Point).failed_row,
                parse_with_decimal_mark(column, DecimalMark::Comma).failed_row, find_non_date_row(column)});
  return std::min(row, column.size() - 1);
}

}  // namespace coppice
