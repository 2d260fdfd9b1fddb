#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Draws the question of `step` for a student to answer, with feedback unless the lesson is graded. Returns
// whether they may go on.
bool draw_question_form(ViewContext& context, Form& form, const Lesson& lesson, std::size_t step);

}  // namespace coppice
