// Serializes the document for autosave and project files. Tables are serialized separately because they are
// large and rarely change.
#pragma once

#include "app/app.h"
#include "document/project.h"

namespace coppice {

// The title that a student's work on a lesson has in the list of earlier work.
std::string format_resume_title(const Lesson& lesson, const Student& student, Language language);

class AutosaveSerializer {
 public:
  // Returns the JSON of a Snapshot in shell/page/project-serializer.ts. Tables are referenced by ID, and stay
  // in memory until retain_tables() omits them.
  std::string serialize_state(const App& app, Language language,
                              ProjectPurpose purpose = ProjectPurpose::Autosave);
  // Removes the workspace's archived documents, and returns them as a JSON array of snapshots.
  std::string take_archived_documents(App& app, Language language);
  // Returns one chunk of the JSON of table `id`. Empty if `chunk_index` is past the end or the table has
  // been freed.
  [[nodiscard]] std::string serialize_table_chunk(std::uint32_t id, std::size_t chunk_index) const;
  void retain_tables(std::span<const std::uint32_t> ids);

  // Parses the concatenated chunks of a table and returns its ID, or 0 if `json` is invalid.
  std::uint32_t load_table(std::string_view json);

  enum class OpenResult : std::uint8_t { Failed, Partial, Complete };
  // Opens `projects[current_index]`, with the other projects as its undo history. So that they can share
  // tables, each of their tables is a placeholder with one column, whose name is a table ID, "missing" or
  // "damaged".
  OpenResult open_snapshot(App& app, std::span<const std::string> projects, std::size_t current_index,
                           const std::string& title);
  // Snapshots have `isModified` false until the document differs from its present state.
  void mark_unmodified(const App& app) { unmodified_document_ = app.get_document(); }

 private:
  std::uint32_t register_table(const std::shared_ptr<const Table>& table);
  void write_parts(JsonWriter& json, const std::string& project, const TableMap& tables);
  void write_history(JsonWriter& json, const Workspace& workspace);
  bool check_modified(const Document& document);
  // Replaces the placeholders in `state`. Removes the tables that are unavailable, and returns an error for
  // each.
  std::vector<LocalizedText> resolve_tables(UndoableState& state) const;

  std::map<std::uint32_t, std::shared_ptr<const Table>> tables_;
  std::uint32_t last_id_ = 0;
  std::map<std::shared_ptr<const UndoableState>, std::string> projects_by_state_;
  std::optional<Document> unmodified_document_;
};

}  // namespace coppice
