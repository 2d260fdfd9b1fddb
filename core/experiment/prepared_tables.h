// Applies an experiment's preparation steps without letting held-out rows affect any other row.
#pragma once

#include "experiment/prepared_data.h"

namespace coppice {

// The same experiment without steps.
struct PreparedTables {
  std::vector<Table> tables;  // the main one, then any validation and test tables
  DataSpec data;
  SplitSpec split;

  [[nodiscard]] InputTables get_input_tables(const InputTables& original) const {
    return {tables.data(), original.validation != nullptr ? &tables[1] : nullptr,
            original.test != nullptr ? &tables.back() : nullptr};
  }
};

// Rows are held out just before the first step that needs a statistic, or else after the last step.
Result<PreparedTables> prepare_tables(const InputTables& tables, const DataSpec& data, const SplitSpec& split,
                                      Seed seed);

// Returns the name of the target. By default it is the last column of `table`, or what a step derives from
// it.
std::string get_prepared_target(const DataSpec& data, const Table& table);

}  // namespace coppice
