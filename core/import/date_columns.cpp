#include "import/date_columns.h"

#include <algorithm>
#include <utility>

#include "data/value_format.h"
#include "import/dates.h"
#include "import/quoting.h"
#include "support/minimize_size.h"
#include "support/numbers.h"

namespace coppice {
namespace {

struct DateParse {
  DateOrder order;
  std::vector<double> values;  // ends before the first cell that is not a date
  bool uses_order = false;
};

DateParse parse_in_order(const RawColumn& column, DateOrder order) {
  DateParse parse{order};
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::string_view cell = column.get_cell(row);
    const bool is_absent = column.get_markers().is_missing_number(cell) || cell == "NaT";
    const std::optional<ParsedDate> date = is_absent ? ParsedDate{kMissing} : parse_date(cell, order);
    if (!date) break;
    parse.values.push_back(date->days);
    parse.uses_order = parse.uses_order || date->uses_order;
  }
  return parse;
}

// Returns the parses that cover the column, with the conventional order for its separator first.
std::vector<DateParse> parse_in_each_order(const RawColumn& column, const ImportInfo& import_info) {
  using enum DateOrder;
  const bool has_slash =
      column.find_row([&](std::size_t row) { return column.get_cell(row).contains('/'); }).has_value();
  const bool is_american = has_slash && import_info.separator != ";" && !import_info.decimal_comma;
  std::vector<DateParse> parses;
  for (const DateOrder order :
       {is_american ? MonthFirst : DayFirst, is_american ? DayFirst : MonthFirst, YearFirst}) {
    DateParse parse = parse_in_order(column, order);
    if (parse.values.size() < column.size()) continue;
    parses.push_back(std::move(parse));
    if (!parses.back().uses_order) break;
  }
  return parses;
}

std::optional<std::size_t> find_ambiguous_row(const RawColumn& column, std::span<const DateParse> parses) {
  return column.find_row([&](std::size_t row) {
    return std::ranges::any_of(parses, [&](const DateParse& parse) {
      return !is_missing(parse.values[row]) && parse.values[row] != parses.front().values[row];
    });
  });
}

}  // namespace

COPPICE_MINIMIZE_SIZE void read_date_columns(std::span<const RawColumn> columns,
                                             std::optional<DateOrder> date_order,
                                             std::span<NumericColumn> parsed_columns, Table& table) {
  ImportInfo& import_info = table.import_info;
  if (!date_order) date_order = import_info.date_order;  // declared by the file
  std::vector<std::vector<DateParse>> column_parses(columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (parsed_columns[index]) continue;
    const std::vector<DateParse>& parses = column_parses[index] =
        parse_in_each_order(columns[index], import_info);
    if (!date_order && parses.size() == 1 && parses.front().uses_order) date_order = parses.front().order;
  }

  for (std::size_t index = 0; index < columns.size(); ++index) {
    std::vector<DateParse>& parses = column_parses[index];
    if (parses.empty()) continue;
    const RawColumn& column = columns[index];
    const auto known =
        std::ranges::find_if(parses, [&](const DateParse& parse) { return parse.order == date_order; });
    DateParse& parse = known != parses.end() ? *known : parses.front();
    const bool has_times =
        std::ranges::any_of(parse.values, [](double days) { return days > std::floor(days); });
    const std::string format(has_times ? kDateTimeFormat : kDateFormat);
    if (const auto row = known == parses.end() ? find_ambiguous_row(column, parses) : std::nullopt) {
      import_info.is_date_order_guessed = true;
      table.notices.push_back("dates.ambiguous"_t(
          quote_text(column.get_field().name),
          "numbers.example"_t(column.get_line_number(*row), quote_text(column.get_cell(*row)),
                              format_value(format, parse.values[*row]))));
    }
    if (parse.uses_order) import_info.date_order = parse.order;
    parsed_columns[index] = Column{.values = std::move(parse.values), .format = format};
  }
}

std::size_t find_non_date_row(const RawColumn& column) {
  std::size_t row = 0;
  for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst})
    row = std::max(row, parse_in_order(column, order).values.size());
  return row;
}

}  // namespace coppice
