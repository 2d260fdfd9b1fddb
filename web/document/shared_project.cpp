#include "document/shared_project.h"

#include "document/lesson_state.h"
#include "document/project.h"
#include "experiment/json_object_reader.h"
#include "experiment/used_columns.h"

namespace coppice {

Result<std::string> make_shared_project(std::string_view json, const SharingOptions& options) {
  Result<Json> project = parse_json(json);
  COPPICE_TRY(project);
  LocalizedText error;
  JsonObjectReader reader(*project, "", error);
  const Document document = read_project(reader, {});
  Experiment experiment = read_experiment(reader);
  if (!error.empty()) return make_failure(error);

  remove_unused_tables(experiment);
  if (!options.includes_unused_columns) remove_unused_columns(experiment);
  std::string shared = write_json_to_string([&](JsonWriter& writer) {
    writer.begin_object();
    write_experiment_fields(writer, experiment);
    writer.end_object();
  });
  if (!project->contains("page")) return shared;

  Json& page = (*project)["page"];
  if (options.includes_draft_assignment && page.contains("handout")) {
    page["brief"] = Json(page["handout"]);
    page.erase("visited");
    page.erase("studies");
  }
  for (const char* key : {"handout", "other_tables", "lesson_projects", "teacher"}) page.erase(key);
  if (document.custom_lesson)
    page["lesson_file"] = Json::parse(make_student_lesson(document.custom_lesson)->json);
  if (page.contains("voting")) page["voting"].erase("by_hand_largest");
  shared.insert(shared.size() - 1, R"(,"page":)" + page.dump());
  return shared;
}

}  // namespace coppice
