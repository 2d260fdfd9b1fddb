// The work that belongs to one table, which it keeps while another table is selected.
#pragma once

#include "document/voting_config.h"
#include "experiment/experiment.h"

namespace coppice {

struct TableChoices {
  DataSpec data;
  SplitSpec split;
  std::vector<ManualSplitSpec> manual_splits;
  // The entry of MemberSource::Custom is empty: those members are the same models on every table.
  OverridesBySource member_overrides;

  bool operator==(const TableChoices&) const = default;
  [[nodiscard]] bool is_for_table(const DataSpec& other) const {
    return data.file == other.file && data.builtin_id == other.builtin_id;
  }
  // `new_names` maps old names to new ones.
  void rename_columns(std::map<std::string, std::string> new_names);
};

// Makes a nonempty class order list exactly the values of `target`, and keeps the order of those that it had.
void adapt_class_order(std::vector<std::string>& classes, const Column& target);

// Returns `choices`, which were made on `previous`, for `imported`, another version of the same file. Returns
// nullopt if that lacks the target or a column that a preparation step reads.
std::optional<TableChoices> transfer_choices(TableChoices choices, const Table& previous,
                                             const Table& imported);

}  // namespace coppice
