// Trains a lesson's steps on one student's rows, as `coppice run` would, and reads the answers from the
// results.
#pragma once

#include "document/lesson.h"
#include "grading/expected_answer.h"

namespace coppice {

// Has a value or an error for each question with an `answer_path`. An empty `student_id` gives the author's
// rows.
AnswerKey compute_answer_key(const Lesson& lesson, const std::string& student_id);

// See find_displayed_values().
std::vector<ExpectedAnswer> find_step_values(const Lesson& lesson, std::size_t step,
                                             const std::string& student_id, const std::string& text,
                                             const std::string& focus);

}  // namespace coppice
