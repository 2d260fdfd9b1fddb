// Adds arbitrary bytes to a gradebook as a submission, grades it, and checks that the gradebook can be stored
// and read again.
#include "document/lesson_file.h"
#include "experiment/json_object_reader.h"
#include "fuzz/fuzz_targets.h"
#include "grading/grade_reports.h"

namespace coppice {

void fuzz_submission(std::string_view bytes) {
  static const LessonPtr lesson =
      parse_lesson(
          R"({"id": "a", "steps": [{"question": {"answer": 42.9}}, {"question": {"choices": ["a", "b"], "answer": 0}}, {"question": {"free_text": true}}]})")
          .value();
  Gradebook gradebook;
  gradebook.add_source({"file", std::string(bytes)}, *lesson, Language::English);
  std::vector<StudentGrade> grades;
  for (const GradebookEntry& entry : gradebook.entries) {
    grades.push_back(grade_entry(*lesson, entry, AnswerKey(3)));
    require(grades.back().total <= 2 &&
            !format_feedback(*lesson, entry, grades.back(), Language::English).empty());
  }
  require(parse_json(format_grades_json(gradebook, grades)).has_value());
  require(!format_grades_csv(*lesson, gradebook, grades, Language::English).empty());
  const GradebookPtr stored = make_gradebook(gradebook);
  const Result<Json> parsed = parse_json(stored->json);
  require(parsed.has_value());
  LocalizedText error;
  require(read_gradebook({*parsed, "", error})->json == stored->json && error.empty());
}

}  // namespace coppice
