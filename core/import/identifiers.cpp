#include "import/identifiers.h"

#include <algorithm>
#include <cmath>

#include "import/cell_parsing.h"
#include "support/numbers.h"

namespace coppice {
namespace {

constexpr std::string_view kIdentifierNames[] = {"id", "name", "unnamed: 0", "rownames", "姓名", "名称"};
constexpr std::string_view kIdentifierSuffixes[] = {"_id",  " id",  ".id",  "-id",
                                                    "编号", "序号", "学号", "工号"};
// These may also name a measurement, so the values must also be consecutive integers.
constexpr std::string_view kCounterNames[] = {"#",      "no",      "no.",      "nr",   "number", "index",
                                              "idx",    "row",     "rid",      "tid",  "obs",    "case",
                                              "sample", "example", "instance", "样本", "样例"};

// Below these row counts, an ordinary feature may be unique by chance.
constexpr std::size_t kMinRowsForUniqueText = 20;
constexpr std::size_t kMinRowsForSerialCodes = 5;

bool has_identifier_name(std::string_view heading) {
  const std::string name = fold_case_and_width(heading);
  // "PassengerId" and "userID", but not "LIPID".
  const std::string_view prefix = heading.substr(0, heading.size() - 2);
  const bool has_id_suffix = heading.ends_with("Id") || (heading.ends_with("ID") && !prefix.empty() &&
                                                         (prefix.back() < 'A' || prefix.back() > 'Z'));
  return has_id_suffix || std::ranges::contains(kIdentifierNames, name) ||
         std::ranges::any_of(kIdentifierSuffixes,
                             [&](std::string_view suffix) { return name.ends_with(suffix); });
}

std::size_t count_distinct_values(const Column& column) {
  if (column.is_categorical()) return column.categories.size();
  std::vector<double> present_values = column.values;
  std::erase_if(present_values, is_missing);
  std::ranges::sort(present_values);
  return std::ranges::unique(present_values).begin() - present_values.begin();
}

bool has_non_integers(const Column& column) {
  return std::ranges::any_of(column.values,
                             [](double value) { return !is_missing(value) && value != std::floor(value); });
}

bool is_row_counter(const Column& column) {
  return !column.is_categorical() && !has_non_integers(column) &&
         std::ranges::adjacent_find(column.values, [](double a, double b) { return b != a + 1; }) ==
             column.values.end();
}

// A common prefix followed by a number, as in D1, D2, D3.
bool are_serial_codes(std::span<const std::string> categories) {
  const auto get_prefix = [](std::string_view category) {
    return category.substr(0, category.find_last_not_of("0123456789") + 1);
  };
  return std::ranges::all_of(categories, [&](const std::string& category) {
    return is_digit(category.back()) && get_prefix(category) == get_prefix(categories.front());
  });
}

}  // namespace

bool is_unique_text(const Column& column) {
  const std::size_t row_count = column.values.size();
  if (column.categories.size() < row_count) return false;
  return row_count >= kMinRowsForUniqueText ||
         (row_count >= kMinRowsForSerialCodes && are_serial_codes(column.categories));
}

bool is_identifier_column(const Column& column, const LayoutField& field, const RawTableLayout& layout) {
  if (!column.format.empty()) return false;
  const std::size_t row_count = column.values.size();
  if (field.position == 0 && field.heading.empty()) {
    if (layout.has_header) return count_distinct_values(column) == row_count;
    // Without a header every column is unnamed, and the first is usually a feature.
    if (layout.fields.size() > 2 && row_count >= kMinRowsForSerialCodes && is_row_counter(column))
      return true;
  }
  // Allow 10% duplicates. A column with more is a group key, such as a shop ID.
  if (has_identifier_name(field.heading))
    return !has_non_integers(column) && 10 * count_distinct_values(column) >= 9 * row_count;
  return std::ranges::contains(kCounterNames, fold_case_and_width(field.heading)) && is_row_counter(column);
}

}  // namespace coppice
