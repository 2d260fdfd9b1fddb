// The parts of the page that lessons add. Their code is linked on first use, so the page reaches them through
// a table.
#pragma once

#include "views/layout/card.h"

namespace coppice {

struct LessonViews {
  // Draws a slide or an embedded card in place of the page, and returns true, if the document is one.
  bool (*draw_presentation)(ViewContext&, Rect);
  void (*draw_sign_in)(ViewContext&, Rect);
  void (*draw_step_panel)(ViewContext&, Form&);
  void (*draw_chosen_controls)(ViewContext&, Form&);
  void (*draw_step_editor)(ViewContext&, Form&);
  // Removes the space that it uses from the top of the rectangle.
  void (*draw_teacher_bar)(ViewContext&, Rect&);
  // Draws the dialogs, and the highlight of a value that is being picked.
  void (*finish_frame)(ViewContext&);
};

const LessonViews* get_lesson_views();
inline const LessonViews* find_lesson_views() {
  return is_linked(Screen::Lessons) ? get_lesson_views() : nullptr;
}

// The table's entries, and the cards of the Lessons screen.
bool draw_presentation(ViewContext& context, Rect rect);
void draw_sign_in(ViewContext& context, Rect rect);
void draw_step_panel(ViewContext& context, Form& form);
void draw_step_editor(ViewContext& context, Form& form);
void draw_teacher_bar(ViewContext& context, Rect& available_rect);
void draw_hand_in_dialog(ViewContext& context);
void draw_hand_out_dialog(ViewContext& context);
void draw_lesson_library(Card& card);
void draw_draft_settings(Card& card);
void draw_draft_steps(Card& card);
void draw_gradebook_table(Card& card);
void draw_rejected_files(Card& card);
void draw_graded_answer(Card& card);

}  // namespace coppice
