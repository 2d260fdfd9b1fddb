#include "bindings/lesson.h"

#include <emscripten/bind.h>

#include "app/lesson_commands.h"
#include "bindings/sink.h"
#include "bindings/worker_job.h"
#include "document/bundled_lessons.h"
#include "document/lesson_file.h"
#include "document/lesson_state.h"
#include "document/link_error.h"

namespace coppice {
namespace {

// These return an error message, or an empty string on success.
std::string write_key_to_js(const std::string& lesson, const std::string& student_id, bool as_json,
                            const JsWrite& write) {
  return status_to_js(
      get_lesson_commands()->write_key(lesson, student_id, as_json).transform(sink_from_js(write)));
}

// Calls `write` with the JSON, and then with the CSV.
std::string write_grades_to_js(const std::string& lesson, const JsSubmissionList& sources,
                               const JsWrite& write) {
  return status_to_js(get_lesson_commands()
                          ->write_grades(lesson, submissions_from_js(sources))
                          .transform([&](const auto& files) {
                            sink_from_js(write)(files.first);
                            sink_from_js(write)(files.second);
                          }));
}

std::string write_student_lesson(const std::string& json, const JsWrite& write) {
  return status_to_js(parse_lesson(json).transform(
      [&](const LessonPtr& lesson) { sink_from_js(write)(make_student_lesson(lesson)->json); }));
}

JsBytes answer_js_queries(const JsInputBytes& request) {
  return copy_to_js(get_lesson_commands()->answer_queries(copy_from_js(request)));
}

}  // namespace

std::vector<SubmissionSource> submissions_from_js(const emscripten::val& list) {
  std::vector<SubmissionSource> sources(list["length"].as<std::size_t>());
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const emscripten::val source = list[index];
    sources[index].name = source["name"].as<std::string>();
    source["json"].isUndefined()
        ? void(sources[index].error = format_link_error(source["error"].as<LinkErrorCode>()))
        : void(sources[index].json = copy_from_js(source["json"]));
  }
  return sources;
}

EMSCRIPTEN_BINDINGS(lesson) {
  emscripten::register_type<JsSubmissionList>(
      R"(import("../../shell/import/submissions.ts").SubmissionSource[])");
  emscripten::function("provideLesson(json)", +[](const std::string& json) { provide_lesson(json); });
  emscripten::function("writeStudentLesson(lesson, write)", &write_student_lesson);
  // The rest need linkScreens().
  emscripten::function("writeAnswerKey(lesson, studentId, asJson, write)", &write_key_to_js);
  emscripten::function("writeGrades(lesson, sources, write)", &write_grades_to_js);
  emscripten::function("answerLessonQueries(request)", &answer_js_queries);
}

}  // namespace coppice
