#pragma once

#include "document/lesson.h"
#include "grading/expected_answer.h"

namespace coppice {

// Sets `is_visible` for each answer that the student can read off the step's screen
// or its report.
void mark_visible_answers(const Lesson& lesson, const std::string& student_id, AnswerKey& key);

}  // namespace coppice
