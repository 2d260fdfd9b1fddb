// The grades of the teacher's gradebook, as far as workers have computed their keys.
#pragma once

#include "grading/marking.h"
#include "views/layout/view_context.h"

namespace coppice {

struct ClassGrades {
  LessonPtr lesson;
  GradebookPtr gradebook;
  std::vector<StudentGrade> grades;  // of the first entries

  [[nodiscard]] bool is_complete() const { return grades.size() == gradebook->entries.size(); }
};

// Requires a draft. The result is valid for the frame.
const ClassGrades& get_class_grades(const ViewContext& context);
LocalizedText summarize_grades(const ClassGrades& grades);
// The commands that save the gradebook and the feedback.
std::vector<MenuCommand> make_grade_exports(ViewContext& context);

}  // namespace coppice
