// The current step of a lesson as a student sees it: its text, its question and the way on.
#include "document/actions/lesson_actions.h"
#include "document/bundled_lessons.h"
#include "document/lesson_progress.h"
#include "views/lessons/lesson_views.h"
#include "views/lessons/question_form.h"

namespace coppice {
namespace {

void draw_student_footer(ViewContext& context, Form& form, const Lesson& lesson) {
  const Document& document = context.document;
  if (!document.custom_lesson) return;
  std::vector<ButtonProps> buttons;
  // On the last step, the header has this button.
  if (lesson.mode == Lesson::Mode::Graded &&
      document.lesson.value_or(LessonPosition()).step + 1 < lesson.steps.size())
    buttons.push_back({"lesson.hand_in", "student.hand_in"_t});
  if (context.is_open(Area::Model) || context.is_open(Area::Data))
    buttons.push_back({"lesson.reset", "student.reset"_t, ButtonProps::Kind::Flat, Icon::Undo});
  if (const auto index = form.draw_buttons(buttons))
    buttons[*index].id == "lesson.reset"
        ? context.emit(ResetLessonStep{})
        : void(context.ui.get_widget_state<bool>("hand_in.is_requested") = true);
  if (!document.student.id.empty())
    form.draw_note("lesson.student", document.student.id + " " + document.student.name, kTickStyle);
}

}  // namespace

void draw_step_panel(ViewContext& context, Form& form) {
  Ui& ui = context.ui;
  const Lesson& lesson = *find_open_lesson(context.document);
  const std::size_t step = context.document.lesson.value_or(LessonPosition()).step;
  const Language language = context.get_language();
  const LocalizedText title = lesson.get_title(language);
  const bool is_banner =
      ui.is_narrow() || is_simple_view(context.document) || context.document.screen == Screen::Lessons;
  if (!is_banner) form.draw_note("lesson.name", title, kHeadingStyle.with_color(kAccentDarkColor));
  Rect header_rect = form.allocate_row(28, 6);
  form.draw_note("lesson.heading", lesson.steps[step].title.get_text(language), kHeadingStyle);
  form.draw_note("lesson.text", lesson.steps[step].text.get_text(language), kBodyStyle);
  const bool is_answered = !lesson.steps[step].question || draw_question_form(context, form, lesson, step);
  draw_student_footer(context, form, lesson);

  const bool is_last_step = step + 1 == lesson.steps.size();
  const bool hands_in = is_last_step && lesson.mode == Lesson::Mode::Graded;
  const bool leave_clicked = draw_button_at_right(
      ui, header_rect, {"lesson.leave", "lessons.leave"_t, ButtonProps::Kind::Flat, Icon::Close, true});
  const bool next_clicked =
      draw_button_at_right(ui, header_rect,
                           {"lesson.next",
                            hands_in       ? "student.hand_in"_t
                            : is_last_step ? "lessons.finish"_t
                                           : "lessons.next"_t,
                            ButtonProps::Kind::Primary, Icon::None, false, !is_answered});
  const bool back_clicked = draw_button_at_right(
      ui, header_rect,
      {"lesson.back", "steps.back"_t, ButtonProps::Kind::Outlined, Icon::Left, true, step == 0});
  const LocalizedText step_label = "lessons.step"_t(title, step + 1, lesson.steps.size());
  const bool shows_title =
      is_banner && ui.get_text_layout().measure_width(step_label, kHeadingStyle) <= header_rect.get_width();
  ui.draw_label(header_rect, shows_title ? step_label : "lessons.place"_t(step + 1, lesson.steps.size()),
                is_banner ? kHeadingStyle.with_color(kAccentDarkColor) : kCaptionStyle);
  ui.add_accessibility_node(header_rect, {"lesson.title", Role::Heading, step_label});
  if (next_clicked && !context.document.custom_lesson)
    context.host.set_preference(
        kLessonProgressPreference,
        record_completed_steps(context.host.get_preference(kLessonProgressPreference), lesson.id, step + 1));
  if (next_clicked && hands_in) {
    ui.get_widget_state<bool>("hand_in.is_requested") = true;
  } else if (leave_clicked || (next_clicked && is_last_step)) {
    context.emit(LeaveLesson{next_clicked});
  } else if (next_clicked || back_clicked) {
    context.emit(GoToLessonStep{{lesson.id, back_clicked ? step - 1 : step + 1}});
  }
}

}  // namespace coppice
