#pragma once

#include <functional>
#include "document/document.h"
#include "experiment/prepared_tables.h"

namespace coppice {

// The table and the training data that a document's data specs describe.
struct LoadedData {
  std::shared_ptr<const Table> table;
  // After the preparation steps, or `table` if one fails. It starts with the columns of `table`.
  std::shared_ptr<const Table> prepared_table;
  LocalizedText error;                           // why `table` cannot be trained on; empty if it can
  std::shared_ptr<const PreparedData> prepared;  // after an error, the last valid data

  bool is_pending = false;  // a built-in dataset is being downloaded; `error` says so

  [[nodiscard]] bool is_valid() const { return error.empty(); }
  [[nodiscard]] std::string get_target_name(const DataSpec& data) const {
    return get_prepared_target(data, *table);
  }
};

// Returns `main_table` with the held-out tables that `state` names.
inline InputTables get_input_tables(const UndoableState& state, const Table& main_table) {
  const auto find_table = [&](const std::string& name) {
    return name.empty() ? nullptr : state.tables.at(name).get();
  };
  return {&main_table, find_table(state.data.validation_file), find_table(state.data.test_file)};
}

// Returns the data of a state. The result is valid until the next call.
using DataLoader = std::function<const LoadedData&(const UndoableState&)>;

}  // namespace coppice
