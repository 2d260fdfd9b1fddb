// JSON serialization of a table embedded in a project file. docs/sharing.md describes the format.
#pragma once

#include "data/table.h"
#include "support/json_writer.h"

namespace coppice {

class JsonObjectReader;

// A table is serialized as an array of column objects.
Table read_table_columns(std::vector<JsonObjectReader> columns, JsonObjectReader& parent_reader,
                         const std::string& name);
void write_column(JsonWriter& json, const Column& column, std::span<const double> values);

}  // namespace coppice
