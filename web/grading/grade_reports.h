// Keys and grades as JSON, CSV and text, for the page and the command line alike.
#pragma once

#include "figures/table_model.h"
#include "grading/marking.h"

namespace coppice {

// Fails if a question other than a written one has no expected value.
Result<std::string> format_answer_key(const Lesson& lesson, const AnswerKey& key, bool as_json);

// In these, `grades` is indexed as the gradebook's entries.
std::string format_grades_json(const Gradebook& gradebook, std::span<const StudentGrade> grades);
std::string format_grades_csv(const Lesson& lesson, const Gradebook& gradebook,
                              std::span<const StudentGrade> grades, Language language);

// What one student gets back: each answer beside its expected value, with the points and the teacher's
// comment.
std::string format_feedback(const Lesson& lesson, const GradebookEntry& entry, const StudentGrade& grade,
                            Language language);

}  // namespace coppice
