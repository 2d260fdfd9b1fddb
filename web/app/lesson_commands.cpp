#include "app/lesson_commands.h"

#include "app/lesson_queries.h"
#include "document/lesson_file.h"
#include "grading/answer_key.h"
#include "grading/grade_reports.h"

namespace coppice {
namespace {

Result<LessonPtr> parse_teacher_lesson(std::string_view json) {
  const Result<LessonPtr> lesson = parse_lesson(json);
  if (lesson && (*lesson)->is_for_students && (*lesson)->mode == Lesson::Mode::Graded)
    return make_failure("grading.student_copy"_t);
  return lesson;
}

Result<std::string> write_lesson_key(std::string_view lesson_json, const std::string& student_id,
                                     bool as_json) {
  return parse_teacher_lesson(lesson_json).and_then([&](const LessonPtr& lesson) {
    return format_answer_key(*lesson, compute_answer_key(*lesson, student_id), as_json);
  });
}

Result<std::pair<std::string, std::string>> write_lesson_grades(std::string_view lesson_json,
                                                                std::span<const SubmissionSource> sources) {
  const Result<LessonPtr> parsed = parse_teacher_lesson(lesson_json);
  COPPICE_TRY(parsed);
  const Lesson& lesson = **parsed;
  // A question that has no answer even on the author's rows is a fault of the lesson.
  const AnswerKey author_key = compute_answer_key(lesson, "");
  COPPICE_TRY(format_answer_key(lesson, author_key, true));
  Gradebook gradebook;
  for (const SubmissionSource& source : sources) gradebook.add_source(source, lesson, Language::English);
  std::vector<StudentGrade> grades;
  grades.reserve(gradebook.entries.size());
  for (const GradebookEntry& entry : gradebook.entries)
    grades.push_back(grade_entry(
        lesson, entry,
        lesson.variant_fraction ? compute_answer_key(lesson, entry.submission.student.id) : author_key));
  return std::pair(format_grades_json(gradebook, grades),
                   format_grades_csv(lesson, gradebook, grades, Language::English));
}

}  // namespace

// Weak for web/first_screen/without_screens.cpp.
[[gnu::weak]] const LessonCommands* get_lesson_commands() {
  static constexpr LessonCommands kCommands{answer_lesson_queries, write_lesson_key, write_lesson_grades};
  return &kCommands;
}

}  // namespace coppice
