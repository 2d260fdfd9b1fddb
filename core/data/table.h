// A table of named, typed columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/import_options.h"
#include "support/result.h"

namespace coppice {

enum class TableRole : std::uint8_t { Main, Test, Validation };

enum class ColumnType : std::uint8_t { Numeric, Categorical };

// How the default task is inferred if a numeric column is the target; see experiment/default_columns.h.
enum class TaskRule : std::uint8_t { ByValues, Regression, FirstRelease };

struct Column {
  std::string name;  // unique within its table and never empty
  ColumnType type = ColumnType::Numeric;
  bool is_identifier = false;
  // Sorted: numbers by value, then text by code point.
  std::vector<std::string> categories;
  // Per row: a number, an index into `categories`, or kMissing.
  std::vector<double> values;
  // The categories that the file's header lists, in its order and including unused ones. Usually empty.
  std::vector<std::string> declared_categories;
  std::string format;  // of a numeric column; see value_format.h
  TaskRule task_rule = TaskRule::ByValues;
  bool is_excluded = false;  // a preparation step replaces it, or it would reveal the target; never saved

  [[nodiscard]] bool is_default_feature() const { return !is_identifier && !is_excluded; }
  [[nodiscard]] bool is_categorical() const { return type == ColumnType::Categorical; }
  [[nodiscard]] std::size_t count_missing() const;
  [[nodiscard]] bool has_category(std::string_view category) const;
  // Returns the category or the number as text; empty if the value is missing.
  [[nodiscard]] std::string format_cell(std::size_t row) const;
};

// One change to a table; see apply_edit() in table_edit.h.
struct TableEdit {
  enum class Kind : std::uint8_t {
    SetCell,
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
    RenameColumn,
    ToNumeric,
    ToCategorical
  };
  Kind kind;
  std::size_t row = 0;
  std::size_t column = 0;
  std::string text;  // a cell's text or a column's name
};

// The edits since a table was imported, so that they can be replayed when its file is imported again.
struct EditLog {
  std::size_t imported_row_count = 0;
  std::size_t imported_column_count = 0;
  std::vector<TableEdit> edits;
};

struct Table {
  std::vector<Column> columns;
  std::size_t row_count = 0;
  bool has_header = true;
  std::vector<LocalizedText> notices;
  ImportInfo import_info;
  EditLog edit_log;                // never saved
  std::string declared_target;     // the column that the file marks as the target, if any
  std::vector<bool> dropped_rows;  // by preparation steps; empty if there are none, and never saved

  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> list_column_names() const;
  [[nodiscard]] bool is_dropped(std::size_t row) const { return !dropped_rows.empty() && dropped_rows[row]; }
  [[nodiscard]] bool has_same_cells(const Table& other) const;

  void save(ByteWriter& out) const;
  static Table load(ByteReader& in);
};

// The sort order of categories and classes.
bool is_category_less(std::string_view a, std::string_view b);

// Makes each distinct number a category, as format_cell() writes it. A categorical `column` is
// returned unchanged.
Column to_categorical(const Column& column);
// Returns `column` with category i named `names[i]`. Categories of the same name are merged.
Column rename_categories(Column column, const std::vector<std::string>& names);
// The inverse of to_categorical; NA tokens become missing. The error names a non-numeric cell and its row.
Result<Column> to_numeric(const Column& column);

}  // namespace coppice
