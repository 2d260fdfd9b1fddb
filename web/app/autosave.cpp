#include "app/autosave.h"

#include "document/actions/document_actions.h"
#include "document/bundled_lessons.h"
#include "experiment/table_json.h"

namespace coppice {
namespace {

struct ClearArchivedDocuments {
  void apply(const ActionContext& context) const { context.workspace.archived_documents.clear(); }
};

struct RestoreUndoHistory {
  UndoHistory::States states;  // without the document's state, which belongs at `current_index`
  std::size_t current_index;

  void apply(const ActionContext& context) const {
    UndoHistory::States all_states = states;
    all_states.insert(all_states.begin() + static_cast<std::ptrdiff_t>(current_index),
                      std::make_shared<const UndoableState>(context.document));
    context.workspace.history = {std::move(all_states), current_index};
  }
};

std::string format_snapshot_title(const Document& document, Language language) {
  if (const LessonPtr& draft = document.teacher.draft)
    return "author.saved_title"_t(draft->get_title(language)).translate(language);
  if (const LessonPtr& lesson = document.custom_lesson)
    return format_resume_title(*lesson, document.student, language);
  if (!document.active_assignment.title.empty()) return document.active_assignment.title;
  if (const Lesson* lesson = find_open_lesson(document); lesson != nullptr && document.lesson)
    return "lessons.step"_t(lesson->get_title(language), document.lesson->step + 1, lesson->steps.size())
        .translate(language);
  return LocalizedText::join({format_table_title(document.data), get_screen_title(document.screen)}, " · ")
      .translate(language);
}

std::string write_undo_state(const UndoableState& state) {
  Document document;
  static_cast<UndoableState&>(document) = state;
  return write_project(document, nullptr, ProjectPurpose::Autosave);
}

}  // namespace

std::string format_resume_title(const Lesson& lesson, const Student& student, Language language) {
  const std::string title = lesson.get_title(language).translate(language);
  return student.id.empty() ? title : title + " · " + student.id + " " + student.name;
}

std::string AutosaveSerializer::serialize_state(const App& app, Language language, ProjectPurpose purpose) {
  const Document& document = app.get_document();
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    json.write_key("title").write_value(format_snapshot_title(document, language));
    write_parts(json, write_project(document, app.get_valid_schema(), purpose), document.tables);
    if (purpose == ProjectPurpose::Autosave) {
      json.write_key("isModified").write_value(check_modified(document));
      write_history(json, app.get_workspace());
    }
    json.end_object();
  });
}

std::string AutosaveSerializer::take_archived_documents(App& app, Language language) {
  const std::vector<Document> documents = app.get_workspace().archived_documents;
  if (!documents.empty()) app.dispatch(ClearArchivedDocuments{});
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_array();
    for (const Document& document : documents) {
      json.begin_object();
      json.write_key("title").write_value(format_snapshot_title(document, language));
      write_parts(json, write_project(document, nullptr, ProjectPurpose::Autosave), document.tables);
      json.end_object();
    }
    json.end_array();
  });
}

std::uint32_t AutosaveSerializer::register_table(const std::shared_ptr<const Table>& table) {
  for (const auto& [id, registered] : tables_) {
    if (registered == table) return id;
  }
  tables_[++last_id_] = table;
  return last_id_;
}

void AutosaveSerializer::retain_tables(std::span<const std::uint32_t> ids) {
  std::erase_if(tables_, [&](const auto& entry) { return !std::ranges::contains(ids, entry.first); });
}

void AutosaveSerializer::write_parts(JsonWriter& json, const std::string& project, const TableMap& tables) {
  json.write_key("project").write_value(project);
  json.write_key("tables").begin_array();
  for (const auto& [name, table] : tables)
    json.write_array(std::array{name, std::to_string(register_table(table))});
  json.end_array();
}

// Writes the states on each side of the document's, nearest first.
void AutosaveSerializer::write_history(JsonWriter& json, const Workspace& workspace) {
  constexpr std::size_t kMaxStatesPerSide = 100;
  constexpr double kMaxExtraCells = 4e6;  // in tables that the document does not have
  const UndoHistory::States& states = workspace.history.get_states();
  const std::size_t current_index = workspace.history.get_current_index();
  // During a gesture the document is ahead of the history, and recording it will drop the redo states.
  const bool is_recorded = *states[current_index] == workspace.document;
  const std::size_t undo_count = current_index + (is_recorded ? 0 : 1);
  const std::size_t redo_count = is_recorded ? states.size() - current_index - 1 : 0;

  std::set<const Table*> counted_tables;
  for (const auto& [name, table] : workspace.document.tables) counted_tables.insert(table.get());
  double cell_count = 0;
  auto cached_projects = std::exchange(projects_by_state_, {});
  for (const bool is_undo : {true, false}) {
    json.write_key(is_undo ? "undo" : "redo").begin_array();
    const std::size_t state_count = std::min(is_undo ? undo_count : redo_count, kMaxStatesPerSide);
    for (std::size_t offset = 0; offset < state_count; ++offset) {
      const auto& state = states[is_undo ? undo_count - 1 - offset : current_index + 1 + offset];
      const double previous_cell_count = cell_count;
      for (const auto& [name, table] : state->tables)
        cell_count +=
            counted_tables.insert(table.get()).second ? 1.0 * table->row_count * table->columns.size() : 0;
      if (offset > 0 && cell_count > std::max(previous_cell_count, kMaxExtraCells)) break;
      std::string& project = projects_by_state_[state] = std::move(cached_projects[state]);
      if (project.empty()) project = write_undo_state(*state);
      json.begin_object();
      write_parts(json, project, state->tables);
      json.end_object();
    }
    json.end_array();
  }
}

bool AutosaveSerializer::check_modified(const Document& document) {
  if (!unmodified_document_) return true;
  // The first frame chooses the default axes, which is not a change by the user.
  if (!unmodified_document_->view.axes) unmodified_document_->view.axes = document.view.axes;
  if (unmodified_document_->tables != document.tables ||
      write_project(*unmodified_document_, nullptr, ProjectPurpose::Autosave) !=
          write_project(document, nullptr, ProjectPurpose::Autosave))
    unmodified_document_.reset();
  return !unmodified_document_;
}

std::uint32_t AutosaveSerializer::load_table(std::string_view json) {
  const Result<Document> document =
      read_project(std::string(R"({"data":{"file":"t"},"model":{"type":"cart"},"tables":{"t":)")
                       .append(json)
                       .append("}}"));
  return document ? register_table(document->tables.at("t")) : 0;
}

std::vector<LocalizedText> AutosaveSerializer::resolve_tables(UndoableState& state) const {
  std::vector<LocalizedText> errors;
  for (const auto& [name, placeholder] : std::exchange(state.tables, {})) {
    const std::string& id = placeholder->columns.front().name;
    if (const auto table = tables_.find(std::strtoul(id.c_str(), nullptr, 10)); table != tables_.end()) {
      state.tables[name] = table->second;
      continue;
    }
    errors.push_back(id == "damaged" ? "recent.table_damaged"_t(name) : "recent.table_missing"_t(name));
    if (state.data.test_file == name) state.data.test_file.clear();
    if (state.data.validation_file == name) state.data.validation_file.clear();
    if (state.data.file != name) continue;
    const UndoableState defaults;
    state.data = defaults.data;
    state.split = defaults.split;
    state.tree.splits.clear();
  }
  return errors;
}

AutosaveSerializer::OpenResult AutosaveSerializer::open_snapshot(App& app,
                                                                 std::span<const std::string> projects,
                                                                 std::size_t current_index,
                                                                 const std::string& title) {
  Result<Document> document = read_project(projects[current_index]);
  if (!document) {
    app.dispatch(ShowMessage{"recent.unreadable"_t(title, document.error()), true});
    return OpenResult::Failed;
  }
  const std::vector<LocalizedText> errors = resolve_tables(*document);
  RestoreUndoHistory history{};
  for (std::size_t index = 0; index < projects.size(); ++index) {
    if (index == current_index) {
      history.current_index = history.states.size();
    } else if (Result<Document> state = read_project(projects[index]);
               state && resolve_tables(*state).empty()) {
      history.states.push_back(std::make_shared<const UndoableState>(std::move(*state)));
    }
  }
  app.dispatch(ReplaceDocument{std::move(*document)});
  app.dispatch(history);
  if (errors.empty()) return OpenResult::Complete;
  app.dispatch(ShowMessage{"recent.partly_opened"_t(LocalizedText::join(errors, " ")), true});
  return OpenResult::Partial;
}

std::string AutosaveSerializer::serialize_table_chunk(std::uint32_t id, std::size_t chunk_index) const {
  if (!tables_.contains(id)) return "";
  const std::shared_ptr<const Table>& table = tables_.at(id);
  constexpr std::size_t kRowsPerChunk = 10'000;
  const std::size_t chunks_per_column = 1 + (std::max<std::size_t>(table->row_count, 1) - 1) / kRowsPerChunk;
  const std::size_t column_index = chunk_index / chunks_per_column;
  const std::size_t first_row = chunk_index % chunks_per_column * kRowsPerChunk;
  if (column_index >= table->columns.size()) return "";
  const Column& column = table->columns[column_index];
  const auto values =
      std::span(column.values).subspan(first_row, std::min(kRowsPerChunk, table->row_count - first_row));
  // A column's JSON ends with its values array, so strip the closing brackets and let later chunks continue
  // it.
  std::string chunk = write_json_to_string([&](JsonWriter& json) {
    first_row == 0 ? write_column(json, column, values) : json.write_array(values);
  });
  chunk.resize(chunk.size() - (first_row == 0 ? 2 : 1));
  chunk = (chunk_index == 0 ? "[" : ",") + chunk.substr(first_row == 0 ? 0 : 1);
  if (first_row + values.size() == table->row_count)
    chunk += column_index + 1 == table->columns.size() ? "]}]" : "]}";
  return chunk;
}

}  // namespace coppice
