#include "experiment/used_columns.h"

#include <set>

#include "experiment/prepared_data.h"

namespace coppice {
namespace {

// Returns the name of the target, then those of the features and of the preparation steps' inputs.
std::vector<std::string> list_used_columns(const Experiment& experiment) {
  const DataSpec& data = experiment.data;
  const std::shared_ptr<const Table> table =
      data.file.empty() ? std::make_shared<Table>(load_builtin_table(data, experiment.seed))
                        : experiment.tables.at(data.file);
  std::vector names{data.target.value_or(table->columns.back().name)};
  names.append_range(list_features(data, *table, names.front()));
  std::vector<std::string> column_names = table->list_column_names();
  for (const DerivedColumn& column : list_derived_columns(data.steps)) column_names.push_back(column.name);
  for (const PreparationStep& step : data.steps) names.append_range(step.list_input_columns(column_names));
  return names;
}

}  // namespace

std::vector<std::string> find_unused_columns(const Experiment& experiment) {
  if (experiment.tables.empty()) return {};
  std::set<std::string> seen_names(std::from_range, list_used_columns(experiment));
  std::vector<std::string> names;
  for (const auto& [table_name, table] : experiment.tables) {
    for (const Column& column : table->columns) {
      if (seen_names.insert(column.name).second) names.push_back(column.name);
    }
  }
  return names;
}

void remove_unused_tables(Experiment& experiment) {
  const DataSpec& data = experiment.data;
  std::erase_if(experiment.tables, [&](const auto& entry) {
    return entry.first != data.file && entry.first != data.test_file && entry.first != data.validation_file;
  });
}

void remove_unused_columns(Experiment& experiment) {
  const std::set<std::string> unused_names(std::from_range, find_unused_columns(experiment));
  if (unused_names.empty()) return;
  const std::string target = list_used_columns(experiment).front();
  for (auto& [table_name, table] : experiment.tables) {
    Table reduced{.row_count = table->row_count};
    for (const Column& column : table->columns) {
      if (!unused_names.contains(column.name)) reduced.columns.push_back(column);
    }
    // A serialized table needs a column.
    if (reduced.columns.empty())
      reduced.columns.push_back({.name = target, .values = std::vector(table->row_count, kMissing)});
    table = std::make_shared<Table>(std::move(reduced));
  }
  if (!experiment.data.file.empty())
    std::erase_if(experiment.data.categorical,
                  [&](const std::string& name) { return unused_names.contains(name); });
}

}  // namespace coppice
