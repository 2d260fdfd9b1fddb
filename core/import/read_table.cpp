#include "import/read_table.h"

#include "import/categorical_columns.h"
#include "import/column_warnings.h"
#include "import/identifiers.h"
#include "import/quoting.h"
#include "import/table_metadata.h"
#include "import/transpose.h"
#include "support/minimize_size.h"

namespace coppice {
namespace {

// Sets `column.is_identifier` and returns the highest-priority notice about the column.
std::optional<LocalizedText> classify_column(Column& column, const RawColumn& raw_column,
                                             const RawTableLayout& layout) {
  const bool is_inferred_categorical =
      column.is_categorical() && !raw_column.get_field().is_always_categorical();
  std::optional<LocalizedText> warning =
      is_inferred_categorical ? check_column_type(raw_column, column) : std::nullopt;
  // A numeric column with stray text or units may also be unique per row, but is not an identifier.
  column.is_identifier =
      is_identifier_column(column, raw_column.get_field(), layout) || (!warning && is_unique_text(column));
  if (column.is_identifier) return "table.identifier"_t(quote_text(column.name));
  if (column.count_missing() == raw_column.size()) return "table.no_values"_t(quote_text(column.name));
  return !warning && is_inferred_categorical ? check_similar_categories(raw_column, column) : warning;
}

}  // namespace

COPPICE_MINIMIZE_SIZE Result<Table> read_table(const RawTable& cells, const ImportOptions& options) {
  const auto transposed = transpose_if_needed(cells, options, nullptr);
  COPPICE_TRY(transposed);
  const std::optional<RawTable>& transposed_cells = *transposed;
  const RawTable& raw_table = transposed_cells ? *transposed_cells : cells;
  const Result<RawTableLayout> layout = detect_layout(raw_table, make_header_hint(options.has_header));
  COPPICE_TRY(layout);
  const MissingMarkers markers(options.missing_markers);
  Table table = make_table_metadata(raw_table, *layout, markers);

  std::vector<RawColumn> raw_columns;
  std::vector<RawColumn> numeric_candidates;
  for (const LayoutField& field : layout->fields) {
    if (field.is_padding()) continue;
    raw_columns.emplace_back(raw_table, *layout, field, markers);
    if (!field.is_always_categorical()) numeric_candidates.push_back(raw_columns.back());
  }
  if (const std::size_t padding_count = layout->fields.size() - raw_columns.size(); padding_count > 0) {
    table.notices.push_back("table.spare_columns"_t(padding_count));
  }
  if (raw_columns.size() == 1 && table.import_info.format == FileFormat::Delimited)
    table.notices.push_back("table.one_column"_t);

  std::vector<NumericColumn> numeric_values = read_numeric_columns(numeric_candidates, options, table);
  const TokenSet na_tokens = collect_na_tokens(numeric_candidates, numeric_values);
  auto next_values = numeric_values.begin();
  for (const RawColumn& raw_column : raw_columns) {
    const LayoutField& field = raw_column.get_field();
    NumericColumn values = field.is_always_categorical() ? NumericColumn() : std::move(*next_values++);
    if (!values && field.declared_type == ColumnType::Numeric) {
      const std::size_t row = find_non_numeric_row(raw_column);
      return make_failure("arff.not_a_number"_t(
          raw_column.get_line_number(row), quote_text(raw_column.get_cell(row)), quote_text(field.name)));
    }
    Column column =
        values ? std::move(*values) : read_categorical_column(raw_column, na_tokens, nullptr, table.notices);
    column.declared_categories = raw_table.get_declared_categories(field.position);
    column.name = field.name;
    // JSON has no other type for class codes.
    if (field.declared_type == ColumnType::Numeric && table.import_info.format != FileFormat::Json)
      column.task_rule = TaskRule::Regression;
    const DeclaredRole role = raw_table.get_declared_role(field.position);
    if (role == DeclaredRole::Target && table.declared_target.empty()) {
      table.declared_target = field.name;
    } else if (role != DeclaredRole::Feature) {
      column.is_identifier = true;
      table.notices.push_back("table.declared_unused"_t(quote_text(field.name)));
    } else if (auto notice = classify_column(column, raw_column, *layout)) {
      table.notices.push_back(std::move(*notice));
    }
    record_missing_markers(raw_column, column, table.import_info);
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace coppice
