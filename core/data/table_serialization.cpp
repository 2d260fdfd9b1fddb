#include "data/table_serialization.h"

namespace coppice {

std::string serialize_table(const Result<Table>& table, const ImportInfo& partial_info) {
  ByteWriter out;
  (table ? table->import_info : partial_info).save(out);
  out(table.has_value());
  if (table) {
    table->save(out);
  } else {
    table.error().save(out);
  }
  return out.take_bytes();
}

Result<Table> deserialize_table(std::string_view bytes) {
  ByteReader in(bytes);
  ImportInfo::load(in);
  if (in.read_value<bool>()) return Table::load(in);
  return make_failure(LocalizedText::load(in));
}

ImportInfo deserialize_import_info(std::string_view bytes) {
  ByteReader in(bytes);
  return ImportInfo::load(in);
}

}  // namespace coppice
