// Turns files that shell/import has split into cells into tables, for the page's workers and `coppice
// inspect`.
#pragma once

#include "import/raw_table.h"
#include "support/json_writer.h"
#include "support/result.h"

namespace coppice {

// Returns the serialized table, or its error with `import_info`. `serialized_reference` is the training table
// when reading a test or validation file, and otherwise empty.
std::string import_and_serialize_table(const Result<RawTable>& raw_table, const ImportInfo& import_info,
                                       const ImportOptions& options, const std::string& serialized_reference);

struct InspectedFile {
  std::string name;
  Result<RawTable> raw_table;
};

struct InspectRequest {
  InspectedFile file;
  std::optional<InspectedFile> test_file;
  ImportOptions options;
  bool json = false;
  bool full = false;
};

Status write_inspection(const InspectRequest& request, const Sink& sink);

}  // namespace coppice
