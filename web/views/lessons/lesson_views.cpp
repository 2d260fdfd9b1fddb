#include "views/lessons/lesson_views.h"

#include "views/layout/screen_views.h"
#include "views/lessons/answer_picker.h"
#include "views/lessons/control_choices.h"

namespace coppice {
namespace {

void finish_lesson_frame(ViewContext& context) {
  finish_answer_picking(context);
  draw_hand_in_dialog(context);
  draw_hand_out_dialog(context);
}

}  // namespace

// Weak for web/first_screen/without_screens.cpp.
[[gnu::weak]] const LessonViews* get_lesson_views() {
  static constexpr LessonViews kViews{draw_presentation,    draw_sign_in,     draw_step_panel,
                                      draw_chosen_controls, draw_step_editor, draw_teacher_bar,
                                      finish_lesson_frame};
  return &kViews;
}

std::span<const CardView> get_lessons_card_views() {
  static constexpr auto kViews = std::to_array<CardView>({
      {"lessons.list", draw_lesson_library},
      {"draft.settings", draw_draft_settings},
      {"draft_steps.list", draw_draft_steps},
      {"gradebook.table", draw_gradebook_table},
      {"gradebook.rejected", draw_rejected_files},
      {"graded_answer.only", draw_graded_answer},
  });
  return kViews;
}

}  // namespace coppice
