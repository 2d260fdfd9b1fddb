// Actions that edit the cells, rows and columns of a table. `column` indexes the main table, except in
// SetCell and PasteCells.
#pragma once

#include "document/action.h"
#include "document/table_editor.h"

namespace coppice {

// If the built-in table is displayed in translated names, replaces it by a copy that has those names, so that
// the user can type them.
struct AdoptTranslatedNames {
  static constexpr Area kLockedBy = Area::Data;
  void apply(const ActionContext& context) const;
};

struct SetCell {
  static constexpr Area kLockedBy = Area::Data;
  TableRole role;
  std::size_t row;
  std::size_t column;
  std::string text;
  void apply(const ActionContext& context) const;
};

// `text` has tabs between its cells and line breaks between its rows, as a spreadsheet copies them.
struct PasteCells {
  static constexpr Area kLockedBy = Area::Data;
  TableRole role;
  std::size_t row;
  std::size_t column;
  std::string text;
  void apply(const ActionContext& context) const;
};

// Empty `cells` add a row of missing values.
struct AddRow {
  static constexpr Area kLockedBy = Area::Data;
  TableRole role;
  std::vector<std::string> cells;
  void apply(const ActionContext& context) const;
};

struct RemoveRow {
  static constexpr Area kLockedBy = Area::Data;
  TableRole role;
  std::size_t row;
  void apply(const ActionContext& context) const;
};

struct AddColumn {
  static constexpr Area kLockedBy = Area::Data;
  void apply(const ActionContext& context) const;
};

struct RemoveColumn {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t column;
  void apply(const ActionContext& context) const;
};

struct RenameColumn {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t column;
  std::string name;
  void apply(const ActionContext& context) const;
};

struct SetColumnType {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t column;
  ColumnType type;
  void apply(const ActionContext& context) const;
};

// `column` indexes the prepared table.
struct SetFeatureEnabled {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t column;
  bool is_enabled;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
