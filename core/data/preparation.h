// The steps that prepare a table for training. docs/tables.md describes each.
#pragma once

#include <array>
#include <map>

#include "data/table.h"

namespace coppice {

struct PreparationStep {
  enum class Kind : std::uint8_t {
    DropRows,
    DropMissing,
    Cut,
    Log,
    Formula,
    Fill,
    RenameLevels,
    OrderLevels,
    Sample
  };
  static constexpr std::array<std::string_view, 9> kKindNames{"drop_rows",     "drop_missing", "cut",
                                                              "log",           "formula",      "fill",
                                                              "rename_levels", "order_levels", "sample"};
  enum class Statistic : std::uint8_t { Mode, Median, Mean };
  static constexpr std::array<std::string_view, 3> kStatisticNames{"mode", "median", "mean"};

  Kind kind = Kind::DropRows;
  std::vector<std::string> columns;  // the step applies to each; empty for DropRows, Formula and Sample
  std::string formula;
  std::string name;                 // of the new column of Formula, of Cut if set, or of the merged level
  std::optional<double> threshold;  // of Cut; unset for the median
  std::vector<std::string> levels;  // Cut's two classes, the levels to rename, or all levels in order
  Statistic statistic = Statistic::Mode;
  double fraction = 0.8;  // of the rows that Sample keeps
  std::uint64_t seed = 1;

  bool operator==(const PreparationStep&) const = default;
  [[nodiscard]] bool needs_training_rows() const {
    return kind == Kind::Fill || (kind == Kind::Cut && !threshold);
  }
  // Returns the name of the column that holds the result for `column`.
  [[nodiscard]] std::string get_output_name(const std::string& column) const;
  // Returns the columns that the step reads, given all `column_names`.
  [[nodiscard]] std::vector<std::string> list_input_columns(std::span<const std::string> column_names) const;
  void rename_columns(const std::map<std::string, std::string>& new_names);
};

// A column that a step adds. If it has a `source`, it takes that column's place as a feature or the target.
struct DerivedColumn {
  std::string name;
  std::optional<std::string> source;
};
std::vector<DerivedColumn> list_derived_columns(std::span<const PreparationStep> steps);

// Returns the other columns that would reveal `target`: those from which `steps` compute it, and those that
// they compute from it or from those. `column_names` may omit the derived columns.
std::vector<std::string> list_leaking_columns(std::span<const PreparationStep> steps,
                                              std::vector<std::string> column_names,
                                              const std::string& target);

// Applies `step` to `tables`, of which the first is the main one. Statistics come from its `training_rows`.
// Another table that lacks a column, such as the target, skips the step for it. No row is removed or moved:
// see Table::dropped_rows.
Status apply_preparation_step(const PreparationStep& step, std::span<Table> tables,
                              std::span<const std::uint32_t> training_rows);

}  // namespace coppice
