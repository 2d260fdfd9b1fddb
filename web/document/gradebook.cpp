#include "document/gradebook.h"

#include "document/lesson_file.h"
#include "experiment/json_object_reader.h"
#include "support/strings.h"

namespace coppice {
namespace {

void write_field_map(JsonWriter& json, std::string_view key, const auto& values) {
  if (values.empty()) return;
  json.write_key(key).begin_object();
  for (const auto& [id, value] : values) json.write_key(id).write_value(value);
  json.end_object();
}

void write_entry(JsonWriter& json, const GradebookEntry& entry) {
  json.begin_object();
  json.write_key("file").write_value(entry.file_name);
  json.write_key("submission").write_raw(serialize_submission(entry.submission));
  write_field_map(json, "points", entry.points);
  write_field_map(json, "comments", entry.comments);
  json.end_object();
}

GradebookEntry read_entry(JsonObjectReader reader) {
  GradebookEntry entry{reader.read_string("file").value_or(""),
                       reader.read_object("submission").transform(read_submission).value_or(Submission())};
  if (std::optional<JsonObjectReader> points = reader.read_object("points")) {
    for (const std::string& id : points->get_keys())
      entry.points[id] = points->read_number(id, kPointsRange).value_or(0);
  }
  if (std::optional<JsonObjectReader> comments = reader.read_object("comments")) {
    for (const std::string& id : comments->get_keys())
      entry.comments[id] = comments->read_string(id).value_or("");
  }
  reader.reject_unknown_keys();
  return entry;
}

}  // namespace

void Gradebook::add_source(const SubmissionSource& source, const Lesson& lesson, Language language) {
  const Result<Submission> submission =
      source.error.empty() ? parse_submission(source.json, lesson) : make_failure(source.error);
  if (!submission) return rejected_files.push_back({source.name, submission.error().translate(language)});
  GradebookEntry entry{source.name, *submission};
  const std::optional<std::size_t> index = find_student(submission->student.id);
  if (!index) return entries.push_back(std::move(entry));
  rejected_files.push_back(
      {source.name,
       "submission.duplicate"_t(submission->student.id, entries[*index].file_name).translate(language),
       entry});
}

std::optional<std::size_t> Gradebook::find_student(const std::string& id) const {
  const auto found = std::ranges::find(entries, fold_text(id), [](const GradebookEntry& entry) {
    return fold_text(entry.submission.student.id);
  });
  return found != entries.end() ? std::optional<std::size_t>(found - entries.begin()) : std::nullopt;
}

GradebookPtr make_gradebook(Gradebook gradebook) {
  gradebook.json = write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    json.write_key("entries").begin_array();
    for (const GradebookEntry& entry : gradebook.entries) write_entry(json, entry);
    json.end_array();
    json.write_key("rejected").begin_array();
    for (const RejectedFile& file : gradebook.rejected_files) {
      json.begin_object();
      json.write_key("file").write_value(file.file_name);
      json.write_key("message").write_value(file.message);
      if (file.duplicate) write_entry(json.write_key("duplicate"), *file.duplicate);
      json.end_object();
    }
    json.end_array();
    json.end_object();
  });
  return std::make_shared<const Gradebook>(std::move(gradebook));
}

GradebookPtr read_gradebook(JsonObjectReader reader) {
  Gradebook gradebook;
  for (const JsonObjectReader& entry : reader.read_objects("entries"))
    gradebook.entries.push_back(read_entry(entry));
  for (JsonObjectReader& file : reader.read_objects("rejected")) {
    gradebook.rejected_files.push_back({file.read_string("file").value_or(""),
                                        file.read_string("message").value_or(""),
                                        file.read_object("duplicate").transform(read_entry)});
    file.reject_unknown_keys();
  }
  reader.reject_unknown_keys();
  return make_gradebook(std::move(gradebook));
}

}  // namespace coppice
