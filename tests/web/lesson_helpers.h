// A graded lesson and its students, for tests.
#pragma once

#include "document/actions/authoring_actions.h"
#include "document/actions/grading_actions.h"
#include "document/bundled_lessons.h"
#include "document/lesson_file.h"
#include "document/lesson_state.h"
#include "grading/answer_key.h"
#include "grading/marking.h"
#include "web/app_helpers.h"

namespace coppice {

// `question_fields` is the inside of a question's object.
inline LessonPtr make_one_question_lesson(const std::string& state, const std::string& question_fields,
                                          const std::string& lesson_fields = R"("mode": "graded")") {
  return unwrap(parse_lesson(R"({"id": "week-3", )" + lesson_fields + R"(, "steps": [{"state": )" + state +
                             R"(, "question": {)" + question_fields + "}}]}"));
}

inline std::unique_ptr<HeadlessApp> make_student_app(const LessonPtr& lesson, const std::string& student_id) {
  auto app = std::make_unique<HeadlessApp>();
  CHECK(app->open_project(make_student_lesson(lesson)->json, ""));
  dispatch_and_run(*app, SetStudent{{student_id, "A. Student"}});
  return app;
}

inline void reload_app(HeadlessApp& app) {
  app.dispatch(ReplaceDocument{unwrap(read_project(serialize_project_file(app)))});
  app.run_until_idle();
}

}  // namespace coppice
