// Edits the tables in use and updates the specs that refer to their rows and columns. The first edit of a
// built-in dataset copies it to a user table.
#pragma once

#include "document/document.h"

namespace coppice {

// `data` is a DataSpec, const or not.
auto& get_file_name(auto& data, TableRole role) {
  if (role == TableRole::Main) return data.file;
  return role == TableRole::Test ? data.test_file : data.validation_file;
}

class TableEditor {
 public:
  // `main` is the current main table; `copy_name` names the copy of a built-in dataset.
  TableEditor(Document& document, std::shared_ptr<const Table> main, std::string copy_name)
      : document_(&document), main_(std::move(main)), copy_name_(std::move(copy_name)) {}

  // Returns a notice if the edit changes the column's type.
  LocalizedText set_cell(TableRole role, std::size_t row, std::size_t column, const std::string& text);
  // Writes a block of cells from the given position, and adds any rows that it needs.
  Status paste_cells(TableRole role, std::size_t first_row, std::size_t first_column,
                     const std::vector<std::vector<std::string>>& rows);
  Status add_row(TableRole role, const std::vector<std::string>& cells = {});
  void remove_row(TableRole role, std::size_t row);

  // These modify a column of the main table and the columns of the same name in the test and validation
  // tables.
  Status add_column();
  void remove_column(std::size_t column);
  Status rename_column(std::size_t column, const std::string& name);
  Status set_type(std::size_t column, ColumnType type);

  // These change no table, so `main` may be the prepared table.
  void set_target(const std::string& name);
  void set_feature_enabled(std::size_t column, bool is_enabled);

 private:
  [[nodiscard]] const Table& get_table(TableRole role) const;
  void replace_table(TableRole role, Table table);
  Status edit_table(TableRole role, std::span<const TableEdit> edits);
  // Applies `edit` to `column` of the main table, and to the columns of the same name in the others.
  Status edit_column(std::size_t column, TableEdit edit);
  void update_class_order();
  // Returns false if the column still has text in any table.
  bool convert_to_numeric_if_possible(const std::string& name);
  // Makes each categorical column of the table in `role` categorical in the other tables too.
  void match_column_types(TableRole role);
  [[nodiscard]] std::vector<TableRole> get_used_roles() const;
  [[nodiscard]] std::string get_target_name() const {
    return document_->data.target.value_or(main_->columns.back().name);
  }

  Document* document_;
  std::shared_ptr<const Table> main_;
  std::string copy_name_;
};

std::string add_name_suffix(const std::string& base_name, int number);
// Returns `base_name`, with a numeric suffix if `tables` already contains it.
std::string make_unique_name(const TableMap& tables, const std::string& base_name);
// Makes a table with two features and a target, with all values missing.
Table make_empty_table(std::size_t empty_row_count, const std::string& target);

// Parse and format row number lists such as "4, 5, 8-12".
Result<std::vector<std::uint32_t>> parse_row_list(const std::string& text, std::size_t max_row_number);
std::string format_row_list(std::span<const std::uint32_t> numbers);

}  // namespace coppice
