#include "import/column_warnings.h"

#include <algorithm>
#include <unordered_map>

#include "import/cell_parsing.h"
#include "import/numeric_columns.h"
#include "import/quantities.h"
#include "import/quoting.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// Returns the "kg" of "12 kg"; empty if `cell` is not a number with a unit.
std::string_view extract_unit(std::string_view cell) {
  const std::size_t end = cell.find_first_not_of("+-0123456789., ");
  if (end == 0 || end == std::string_view::npos) return {};
  return is_number(cell.substr(0, cell.find_last_not_of(' ', end - 1) + 1)) ? cell.substr(end) : "";
}

bool has_common_unit(std::span<const std::string> categories) {
  if (categories.size() < 2) return false;
  const std::string_view unit = extract_unit(categories.back());
  return !unit.empty() && std::ranges::all_of(categories, [&](const std::string& category) {
    return extract_unit(category) == unit;
  });
}

bool is_mostly_numeric(const Column& column) {
  std::vector<bool> is_numeric_category;
  is_numeric_category.reserve(column.categories.size());
  for (const std::string& category : column.categories) is_numeric_category.push_back(is_number(category));
  const std::size_t number_count = std::ranges::count_if(column.values, [&](double value) {
    return !is_missing(value) && is_numeric_category[static_cast<std::size_t>(value)];
  });
  return number_count > 0 && 2 * number_count >= column.values.size() - column.count_missing();
}

// Tests only the leading rows, because each test tries several notations.
bool is_mostly_formatted(const Column& column) {
  constexpr std::size_t kMaxSampleSize = 200;
  std::size_t sample_size = 0;
  std::size_t formatted_count = 0;
  for (std::size_t row = 0; row < column.values.size() && sample_size < kMaxSampleSize; ++row) {
    if (is_missing(column.values[row])) continue;
    ++sample_size;
    formatted_count += is_formatted_value(column.format_cell(row)) ? 1 : 0;
  }
  return formatted_count > 0 && 2 * formatted_count >= sample_size;
}

std::string normalize_category(std::string_view category) {
  for (const std::string_view period : {".", "。"}) {
    if (category.ends_with(period)) category.remove_suffix(period.size());
  }
  return fold_case_and_width(category);
}

}  // namespace

std::optional<LocalizedText> check_column_type(const RawColumn& raw_column, const Column& column) {
  const bool has_stray_text = is_mostly_numeric(column) || is_mostly_formatted(column);
  if (!has_stray_text && !has_common_unit(column.categories)) return std::nullopt;
  const std::size_t row = find_non_numeric_row(raw_column);
  const LocalizedText notice = has_stray_text ? "numbers.stray_text"_t : "numbers.units"_t;
  return notice(quote_text(column.name), raw_column.get_line_number(row),
                quote_text(raw_column.get_cell(row)));
}

std::optional<LocalizedText> check_similar_categories(const RawColumn& raw_column, const Column& column,
                                                      std::span<const std::string> known_categories) {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& category : known_categories)
    spellings.try_emplace(normalize_category(category), category);
  std::vector<bool> seen(column.categories.size());
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    if (is_missing(column.values[row])) continue;
    const auto index = static_cast<std::size_t>(column.values[row]);
    if (seen[index]) continue;
    seen[index] = true;
    const std::string& category = column.categories[index];
    const std::string_view first_spelling =
        spellings.try_emplace(normalize_category(category), category).first->second;
    if (first_spelling != category)
      return "levels.look_alike"_t(quote_text(column.name), raw_column.get_line_number(row),
                                   quote_text(category), quote_text(first_spelling));
  }
  return std::nullopt;
}

}  // namespace coppice
