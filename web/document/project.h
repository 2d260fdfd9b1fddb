// Serializes a Document as an experiment file with the page's state under "page". Links, project files and
// autosave use this format, so it must stay backward compatible, and an omitted default must never change.
// See docs/sharing.md.
#pragma once

#include "document/displayed_experiment.h"

namespace coppice {

enum class ProjectPurpose : std::uint8_t {
  // Embeds the columns in use, omits the work on other tables, and activates the draft assignment.
  Sharing,
  SharingAllColumns,
  // Everything, except that the shell stores or appends the tables, which may be large.
  File,
  Autosave,
};

TableMap get_used_tables(const Document& document);
// Returns the document that the recipient of a link with all columns gets.
Document make_shared_document(Document document);
// `schema` is null if the data is invalid.
std::string write_project(const Document& document, const Schema* schema, ProjectPurpose purpose);
// Also reads a plain experiment, whose files must then be in `open_tables`. So must the tables of an
// autosave.
Result<Document> read_project(std::string_view json, const TableMap& open_tables = {},
                              bool is_autosave = false);
Document read_project(JsonObjectReader& reader, const TableMap& open_tables, bool is_autosave = false);

}  // namespace coppice
