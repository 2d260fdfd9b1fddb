// Table editing operations. Categories stay sorted, and unused ones are removed.
#pragma once

#include "data/table.h"

namespace coppice {

// An empty `text` or ? sets a missing value. Non-numeric `text` converts a numeric column to categorical.
void set_cell(Column& column, std::size_t row, const std::string& text,
              std::optional<DateOrder> date_order = {});

// Appends a row of missing values.
Status add_row(Table& table);
void remove_row(Table& table, std::size_t row);
// Inserts a column of missing values at `index`. If `name` is empty, it gets a unique one.
Status add_column(Table& table, std::size_t index, std::string name = "");

// Returns kMissing if all values are missing.
double compute_column_median(const Column& column);

// Applies `edit`, and logs it if the table has a source file. On failure, `table` is unchanged.
Status apply_edit(Table& table, const TableEdit& edit);
// Applies the logged edits of `edited` to `imported`, another import of the same file. Returns how many could
// not be applied, which is all of them if its rows or columns are not the same ones.
std::size_t replay_edits(const Table& edited, Table& imported);
// Returns how the index of a row of `previous` changes in `imported`, if one has a header and the other not.
inline int get_header_row_offset(const Table& previous, const Table& imported) {
  return static_cast<int>(previous.has_header) - static_cast<int>(imported.has_header);
}

}  // namespace coppice
