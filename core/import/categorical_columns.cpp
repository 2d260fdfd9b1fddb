#include "import/categorical_columns.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "import/cell_parsing.h"
#include "import/quoting.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// R quotes all text, which distinguishes a missing NA from the category "NA".
bool is_all_text_quoted(const RawColumn& raw_column) {
  const auto is_unquoted_text = [&](std::size_t row) {
    return !raw_column.is_quoted(row) && !is_missing_marker(raw_column.get_cell(row)) &&
           !is_na_token(raw_column.get_cell(row));
  };
  return !raw_column.find_row(is_unquoted_text) &&
         raw_column.find_row([&](std::size_t row) { return raw_column.is_quoted(row); });
}

// Returns each row's category, or an empty string if the value is missing.
std::vector<std::string_view> read_labels(const RawColumn& raw_column, const TokenSet& na_tokens,
                                          const Column* train_column, std::vector<LocalizedText>& notices) {
  const MissingMarkers& markers = raw_column.get_markers();
  // A declared category may be spelled NA, or even ? in quotes.
  const bool is_declared = raw_column.get_field().declared_type.has_value();
  const bool text_is_quoted = is_all_text_quoted(raw_column);
  const bool train_has_missing = train_column != nullptr && train_column->count_missing() > 0;
  const auto is_missing_token = [&](std::size_t row) {
    if (text_is_quoted && !raw_column.is_quoted(row)) return true;
    if (train_column != nullptr && train_column->has_category(raw_column.get_cell(row))) return false;
    return train_has_missing || na_tokens.contains(raw_column.get_cell(row));
  };

  std::vector<std::string_view> labels(raw_column.size());
  std::set<std::pair<std::string_view, bool>> reported_tokens;
  for (std::size_t row = 0; row < raw_column.size(); ++row) {
    const std::string_view cell = raw_column.get_cell(row);
    const bool is_literal = (is_declared || raw_column.is_literal(row)) && !markers.get_custom_markers();
    if (!is_literal && markers.is_always_missing(cell)) continue;
    if (!is_literal && markers.is_possibly_missing(cell)) {
      const bool missing = is_missing_token(row);
      if (reported_tokens.emplace(cell, missing).second) {
        const LocalizedText notice = missing ? "levels.word_is_missing"_t : "levels.word_is_level"_t;
        notices.push_back(notice(quote_text(raw_column.get_field().name), quote_text(cell),
                                 raw_column.get_line_number(row)));
      }
      if (missing) continue;
    }
    labels[row] = cell;
  }
  return labels;
}

// UCI test files end each line with a period. Returns whether any label was changed.
bool strip_trailing_periods(std::span<std::string_view> labels, const Column& train_column) {
  bool any_stripped = false;
  for (std::string_view& label : labels) {
    if (!label.ends_with('.') || train_column.has_category(label)) continue;
    if (const std::string_view stripped = label.substr(0, label.size() - 1);
        train_column.has_category(stripped)) {
      label = stripped;
      any_stripped = true;
    }
  }
  return any_stripped;
}

// The first 8 bytes as a big-endian integer. It sorts like `text` and resolves most comparisons without a
// cache miss.
std::uint64_t make_prefix_key(std::string_view text) {
  std::uint64_t key = 0;
  for (std::size_t index = 0; index < sizeof key; ++index)
    key = key << 8 | (index < text.size() ? static_cast<unsigned char>(text[index]) : 0U);
  return key;
}

Column encode_labels(std::span<const std::string_view> labels) {
  struct CategoryKey {
    double number;  // the primary key of is_category_less, parsed only once
    std::uint64_t prefix;
    std::string_view text;
    std::size_t insertion_index;
  };
  std::vector<CategoryKey> categories;
  std::unordered_map<std::string_view, std::size_t> insertion_indices;
  Column column{.type = ColumnType::Categorical};
  column.values.reserve(labels.size());
  for (const std::string_view label : labels) {
    if (label.empty()) {
      column.values.push_back(kMissing);
      continue;
    }
    const auto [entry, inserted] = insertion_indices.try_emplace(label, categories.size());
    if (inserted)
      categories.push_back(
          {parse_number(label).value_or(kInfinity), make_prefix_key(label), label, entry->second});
    column.values.push_back(entry->second);
  }

  std::ranges::sort(categories, {}, [](const CategoryKey& category) {
    return std::tie(category.number, category.prefix, category.text);
  });
  std::vector<double> sorted_indices(categories.size());
  for (const CategoryKey& category : categories) {
    sorted_indices[category.insertion_index] = column.categories.size();
    column.categories.emplace_back(category.text);
  }
  for (double& value : column.values) {
    if (!is_missing(value)) value = sorted_indices[static_cast<std::size_t>(value)];
  }
  return column;
}

}  // namespace

TokenSet collect_na_tokens(std::span<const RawColumn> columns,
                           std::span<const NumericColumn> numeric_values) {
  TokenSet tokens;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const NumericColumn& column = numeric_values[index];
    if (!column || std::ranges::all_of(column->values, is_missing)) continue;
    for (std::size_t row = 0; row < column->values.size(); ++row) {
      if (is_missing(column->values[row]) && !is_missing_marker(columns[index].get_cell(row)))
        tokens.insert(columns[index].get_cell(row));
    }
  }
  return tokens;
}

Column read_categorical_column(const RawColumn& raw_column, const TokenSet& na_tokens,
                               const Column* train_column, std::vector<LocalizedText>& notices) {
  std::vector<std::string_view> labels = read_labels(raw_column, na_tokens, train_column, notices);
  if (train_column != nullptr && strip_trailing_periods(labels, *train_column))
    notices.push_back("levels.full_stops"_t(quote_text(train_column->name)));
  Column column = encode_labels(labels);
  column.name = raw_column.get_field().name;
  return column;
}

}  // namespace coppice
