// Serializes a table or an import error for transfer between instances of the module. Deserialization does
// not validate the bytes: never persist them or read them from a link.
#pragma once

#include <string>
#include <string_view>

#include "data/table.h"

namespace coppice {

// On failure, `partial_info` is serialized with the error, so that the UI can offer another sheet.
std::string serialize_table(const Result<Table>& table, const ImportInfo& partial_info = {});
Result<Table> deserialize_table(std::string_view bytes);
// Returns the table's import_info, or the `partial_info` of a failed import.
ImportInfo deserialize_import_info(std::string_view bytes);

}  // namespace coppice
