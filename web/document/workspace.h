#pragma once

#include "document/undo_history.h"

namespace coppice {

struct Message {
  LocalizedText text;
  bool is_error = false;
  LocalizedText hint;
  bool is_from_earlier_action = false;
};

// A file that failed to import and can be retried with another encoding, separator or sheet.
struct FailedImport {
  std::string name;
  TableRole role = TableRole::Main;
  ImportInfo import_info;
  bool needs_other_sheet = false;  // it was read, but its default sheet holds the training rows
};

struct PlaybackState {
  bool is_playing = false;
  int speed = 1;
  std::uint64_t move_count = 0;  // incremented by each move of the playhead, so that StepPlayer can time it
  bool was_single_step = false;  // the last move was one step forward
};

// Edits and choices that did not fit a file's latest import. The next import of that file tries them again.
struct PendingWork {
  std::shared_ptr<const Table> table;
  TableChoices choices;
  bool has_default_columns = false;  // the user did not choose the target or the features
  std::shared_ptr<const Table> replacement;
};

// Everything that actions modify: the document, and the state that lasts only until the page is closed.
struct Workspace {
  Document document;
  UndoHistory history;
  // Documents with work that an action discarded. Autosave moves them to the list of earlier work.
  std::vector<Document> archived_documents;
  std::optional<Message> message;
  std::optional<FailedImport> failed_import;
  PlaybackState playback;
  std::set<std::uint64_t> paused_job_ids;
  bool needs_default_tree_type = false;  // a new table was selected, and has not been valid yet
  std::string previewed_table;           // the newly opened table whose target the user has not accepted yet
  std::optional<PendingWork> pending_work;
  std::optional<LessonPosition> requested_lesson;  // to open once the bundled lessons have arrived
  // The typed row of each table that was selected earlier, with its schema, by file name and built-in ID.
  std::map<std::pair<std::string, std::string>, std::pair<std::vector<double>, Schema>> custom_rows;
};

}  // namespace coppice
