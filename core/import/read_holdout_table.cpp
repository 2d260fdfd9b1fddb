#include <algorithm>

#include "data/value_format.h"
#include "import/categorical_columns.h"
#include "import/cell_parsing.h"
#include "import/column_warnings.h"
#include "import/quoting.h"
#include "import/read_table.h"
#include "import/table_metadata.h"
#include "import/transpose.h"
#include "support/minimize_size.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// A holdout file may be too short for header detection, so match `row` against the column names and
// categories of `train_table`.
std::optional<bool> detect_holdout_header(const Table& train_table, const RawTable& raw_table,
                                          std::size_t row) {
  TokenSet known_names;
  for (const Column& column : train_table.columns) known_names.insert(column.name);
  std::size_t name_match_count = 0;
  std::size_t category_match_count = 0;
  for (std::size_t position = 0; position < raw_table.get_trimmed_width(row); ++position) {
    const std::string_view cell = raw_table.get_cell(row, position);
    if (train_table.has_header && known_names.contains(cell)) ++name_match_count;
    if (position < train_table.columns.size() && train_table.columns[position].has_category(cell))
      ++category_match_count;
  }
  if (name_match_count > category_match_count && 2 * name_match_count >= raw_table.count_non_empty_cells(row))
    return true;
  return category_match_count > name_match_count ? std::optional(false) : std::nullopt;
}

// Per column of the training table: the matching field of the holdout file, or null.
using FieldMatches = std::vector<const LayoutField*>;

std::vector<std::string> find_unmatched_names(const RawTableLayout& layout, const FieldMatches& matches) {
  std::vector<std::string> names;
  for (const LayoutField& field : layout.fields) {
    if (!field.is_padding() && !std::ranges::contains(matches, &field)) names.push_back(field.name);
  }
  return names;
}

Result<FieldMatches> match_by_name(const RawTableLayout& layout, const Table& train_table,
                                   std::vector<LocalizedText>& notices) {
  FieldMatches matches(train_table.columns.size());
  std::vector<const LayoutField*> remaining_fields;
  for (const LayoutField& field : layout.fields) {
    if (const auto index = train_table.find_column(field.name)) {
      matches[*index] = &field;
    } else {
      remaining_fields.push_back(&field);
    }
  }
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (matches[index] != nullptr) continue;
    const std::string& name = train_table.columns[index].name;
    const auto similar =
        std::ranges::find(remaining_fields, fold_case_and_width(name),
                          [](const LayoutField* field) { return fold_case_and_width(field->name); });
    if (similar == remaining_fields.end()) continue;
    notices.push_back("companion.similar_name"_t(quote_text((*similar)->name), quote_text(name)));
    matches[index] = *similar;
    remaining_fields.erase(similar);
  }

  const std::vector<std::string> unmatched = find_unmatched_names(layout, matches);
  if (std::ranges::all_of(matches, std::logical_not()))
    return make_failure("companion.no_common_name"_t(quote_list(unmatched)));
  if (!unmatched.empty()) notices.push_back("companion.extra_columns"_t(quote_list(unmatched)));
  return matches;
}

Result<FieldMatches> match_by_position(const RawTableLayout& layout, const Table& train_table,
                                       std::vector<LocalizedText>& notices) {
  FieldMatches matches(train_table.columns.size());
  // Without a header, the generated names encode the original positions, even if empty columns were
  // dropped.
  for (const LayoutField& field : layout.fields) {
    const auto index = train_table.has_header ? field.position
                                              : train_table.find_column(make_positional_name(field.position));
    if (index && *index < matches.size()) matches[*index] = &field;
  }
  // Only the last column may be absent; otherwise matching by position is ambiguous.
  const std::size_t absent_count = std::ranges::count(matches, nullptr);
  const std::size_t extra_count = find_unmatched_names(layout, matches).size();
  if (absent_count > 1 || extra_count > 0)
    return make_failure(
        "companion.wrong_width"_t(matches.size() - absent_count + extra_count, matches.size()));
  notices.push_back(absent_count == 0
                        ? "companion.by_position"_t
                        : "companion.by_position_but_last"_t(quote_text(train_table.columns.back().name)));
  return matches;
}

}  // namespace

COPPICE_MINIMIZE_SIZE Result<Table> read_holdout_table(const RawTable& cells, const Table& train_table,
                                                       const ImportOptions& options) {
  const auto transposed = transpose_if_needed(cells, options, &train_table);
  COPPICE_TRY(transposed);
  const std::optional<RawTable>& transposed_cells = *transposed;
  const RawTable& raw_table = transposed_cells ? *transposed_cells : cells;
  const HeaderHint header_hint = [&](std::size_t row, bool) {
    return detect_holdout_header(train_table, raw_table, row);
  };
  const Result<RawTableLayout> layout =
      detect_layout(raw_table, options.has_header ? make_header_hint(options.has_header) : header_hint);
  COPPICE_TRY(layout);
  const bool inherit_markers = !options.missing_markers && train_table.import_info.has_custom_markers;
  const MissingMarkers markers(inherit_markers ? train_table.import_info.missing_markers
                                               : options.missing_markers);
  Table table = make_table_metadata(raw_table, *layout, markers);
  const auto match_fields = train_table.has_header && layout->has_header ? match_by_name : match_by_position;
  const Result<FieldMatches> matches = match_fields(*layout, train_table, table.notices);
  COPPICE_TRY(matches);

  std::vector<RawColumn> numeric_columns;
  for (std::size_t index = 0; index < matches->size(); ++index) {
    const LayoutField* field = (*matches)[index];
    if (field != nullptr && !train_table.columns[index].is_categorical())
      numeric_columns.emplace_back(raw_table, *layout, *field, markers);
  }
  const ImportInfo& train_info = train_table.import_info;
  std::vector<NumericColumn> numeric_values =
      read_numeric_columns(numeric_columns,
                           {.decimal_comma = options.decimal_comma,
                            .date_order = options.date_order ? options.date_order : train_info.date_order},
                           table);
  if (train_info.is_date_order_guessed && !options.date_order && table.import_info.date_order &&
      table.import_info.date_order != train_info.date_order)
    return make_failure("companion.date_order"_t);
  const TokenSet na_tokens = collect_na_tokens(numeric_columns, numeric_values);

  auto next_values = numeric_values.begin();
  for (std::size_t index = 0; index < matches->size(); ++index) {
    if ((*matches)[index] == nullptr) continue;
    const RawColumn raw_column(raw_table, *layout, *(*matches)[index], markers);
    const Column& train_column = train_table.columns[index];
    Column column;
    if (train_column.is_categorical()) {
      column = read_categorical_column(raw_column, na_tokens, &train_column, table.notices);
      if (auto warning = check_similar_categories(raw_column, column, train_column.categories))
        table.notices.push_back(std::move(*warning));
      record_missing_markers(raw_column, column, table.import_info);
    } else if (NumericColumn& values = *next_values++) {
      column = std::move(*values);
      const auto row =
          raw_column.find_row([&](std::size_t other) { return !is_missing(column.values[other]); });
      if (row && is_date_format(column.format) != is_date_format(train_column.format)) {
        const LocalizedText error =
            is_date_format(column.format) ? "companion.not_a_number"_t : "companion.not_a_date"_t;
        return make_failure(error(quote_text(train_column.name), raw_column.get_line_number(*row),
                                  quote_text(raw_column.get_cell(*row))));
      }
      if (!row || column.format.empty()) column.format = train_column.format;
      record_missing_markers(raw_column, column, table.import_info);
    } else if (train_column.is_identifier) {
      // Identifiers are not used for training, so accept text such as "test-1" where the training file has
      // numbers.
      column.values.assign(table.row_count, kMissing);
      table.notices.push_back("companion.text_identifier"_t(quote_text(train_column.name)));
    } else {
      const std::size_t row = find_non_numeric_row(raw_column);
      const LocalizedText error =
          is_date_format(train_column.format) ? "companion.not_a_date"_t : "companion.not_a_number"_t;
      return make_failure(error(quote_text(train_column.name), raw_column.get_line_number(row),
                                quote_text(raw_column.get_cell(row))));
    }
    column.name = train_column.name;
    column.is_identifier = train_column.is_identifier;
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace coppice
