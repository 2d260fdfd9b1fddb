// Lets a teacher set a question's answer by clicking it on the screen. The clicked text is looked up in the
// results of the step's model.
#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Draws the current answer of the edited step's question, and the controls that pick another.
void draw_answer_picker(ViewContext& context, Form& form, std::size_t step);
// Call after everything that can be picked has been drawn.
void finish_answer_picking(ViewContext& context);

}  // namespace coppice
