// Actions that open and select tables, and configure the target and the split.
#pragma once

#include "document/action.h"

namespace coppice {

// Adds the current table's choices to the inactive ones. Call before selecting another table.
void store_table_choices(const ActionContext& context);

// Opens an imported file as the main, test or validation table. If an open table is from the same source
// file, this replaces it and keeps its edits and choices. Otherwise no open table loses a cell.
struct OpenTable {
  static constexpr Area kLockedBy = Area::Data;
  std::string name;
  TableRole role;
  std::shared_ptr<const Table> table;
  void apply(const ActionContext& context) const;
};

// Leaves the document unchanged.
struct ReportImportFailure {
  FailedImport file;
  LocalizedText error;
  void apply(const ActionContext& context) const;
};

struct SelectBuiltinDataset {
  static constexpr Area kLockedBy = Area::Data;
  std::string id;
  void apply(const ActionContext& context) const;
};

// Switches to an open table, with the choices that it last had.
struct SelectTable {
  static constexpr Area kLockedBy = Area::Data;
  std::string name;
  void apply(const ActionContext& context) const;
};

// Creates a table of missing values to type into or, if `row_count` is 0, to paint.
struct CreateTable {
  static constexpr Area kLockedBy = Area::Data;
  std::size_t row_count;
  void apply(const ActionContext& context) const;
};

// Closes the main table, which stays in the earlier work, and returns to the user's previous table or the
// default dataset.
struct CloseTable {
  static constexpr Area kLockedBy = Area::Data;
  void apply(const ActionContext& context) const;
};

// If `task` is unset, it is inferred from the column.
struct SetTarget {
  static constexpr Area kLockedBy = Area::Data;
  std::string name;
  std::optional<Task> task;
  void apply(const ActionContext& context) const;
};

// Closes the preview of a newly opened table.
struct AcceptPreview {
  void apply(const ActionContext& context) const;
};

// Changes the size, noise, or feature or class order of the current table.
struct SetDataSpec {
  static constexpr Area kLockedBy = Area::Data;
  DataSpec data;
  void apply(const ActionContext& context) const;
};

// Holds out test or validation rows of the main table, replacing any file in that role.
struct SetHoldOut {
  static constexpr Area kLockedBy = Area::Data;
  TableRole role;
  HoldOutSpec holdout;
  void apply(const ActionContext& context) const;
};

struct SetSeed {
  static constexpr Area kLockedBy = Area::Data;
  Seed seed;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
