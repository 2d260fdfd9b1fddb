#include "app/file_import.h"

#include "data/table_serialization.h"
#include "export/inspect_report.h"
#include "import/read_table.h"

namespace coppice {
namespace {

// If `reference` is not null, reads a test or validation file against that training table.
Result<Table> import_table(const Result<RawTable>& raw_table, const ImportOptions& options,
                           const Table* reference) {
  COPPICE_TRY(raw_table);
  return reference != nullptr ? read_holdout_table(*raw_table, *reference, options)
                              : read_table(*raw_table, options);
}

}  // namespace

std::string import_and_serialize_table(const Result<RawTable>& raw_table, const ImportInfo& import_info,
                                       const ImportOptions& options,
                                       const std::string& serialized_reference) {
  if (serialized_reference.empty())
    return serialize_table(import_table(raw_table, options, nullptr), import_info);
  const Result<Table> table = deserialize_table(serialized_reference).and_then([&](const Table& reference) {
    return import_table(raw_table, options, &reference);
  });
  return serialize_table(table, import_info);
}

Status write_inspection(const InspectRequest& request, const Sink& sink) {
  const Result<Table> table = import_table(request.file.raw_table, request.options, nullptr);
  if (!table) return make_failure("file.cause"_t(request.file.name, table.error()));

  std::optional<Table> test;
  if (const std::optional<InspectedFile>& test_file = request.test_file; test_file) {
    Result<Table> holdout_table = import_table(test_file->raw_table, request.options, &*table);
    if (!holdout_table) return make_failure("file.cause"_t(test_file->name, holdout_table.error()));
    test = std::move(*holdout_table);
  }

  const auto write = request.json ? write_inspection_json : write_inspection_text;
  write({.table = *table, .test = test, .full = request.full}, sink);
  return {};
}

}  // namespace coppice
