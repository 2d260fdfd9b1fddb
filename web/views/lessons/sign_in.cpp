// Asks a student for the ID that selects their rows, and offers their earlier work.
#include "app/autosave.h"
#include "document/actions/lesson_actions.h"
#include "support/strings.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Only the work of the ID that was typed is offered, as the computer may be shared.
void draw_resume_buttons(ViewContext& context, Form& form, const Lesson& lesson,
                         const std::string& student_id) {
  if (student_id.empty() || context.document.teacher.draft) return;
  for (const Language language : get_languages()) {
    const std::string query = format_resume_title(lesson, {student_id}, language);
    if (context.host.count_autosaves(query) == 0) continue;
    const Host::AutosaveEntry entry = context.host.get_autosave(query, 0);
    if (form.draw_buttons(
            {{"student.resume", "student.resume"_t(entry.saved_at), ButtonProps::Kind::Primary}}))
      context.host.open_autosave(entry.id);
    return;
  }
}

void draw_sign_in_form(ViewContext& context, Form& form) {
  const Lesson& lesson = *context.document.custom_lesson;
  auto& student = context.ui.get_widget_state<Student>("student");
  form.draw_note("student.title", lesson.get_title(context.get_language()), {22, kTextColor, true});
  form.draw_note("student.about", lesson.description.get_text(context.get_language()), kBodyStyle);
  form.draw_note("student.why", lesson.variant_fraction ? "student.why_own_rows"_t : "student.why_id"_t);
  student.id = form.draw_text_field_row({"student.id", "student.id"_t, student.id}).value_or(student.id);
  student.name =
      form.draw_text_field_row({"student.name", "student.name"_t, student.name}).value_or(student.name);
  const bool is_preview = context.document.teacher.draft != nullptr;
  bool& is_incomplete = context.ui.get_widget_state<bool>("student.is_incomplete");
  const bool is_complete = !fold_text(student.id).empty() &&
                           (is_preview || lesson.mode != Lesson::Mode::Graded || !student.name.empty());
  is_incomplete &= !is_complete;
  const std::optional<std::size_t> clicked_index =
      form.draw_buttons({{"student.start", "student.start"_t, ButtonProps::Kind::Primary},
                         is_preview ? ButtonProps{"lesson.leave", "author.back"_t}
                                    : ButtonProps{"student.open", "student.open_file"_t}});
  if (clicked_index == 1) is_preview ? context.emit(LeaveLesson{false}) : context.host.pick_file();
  if (clicked_index == 0)
    is_complete ? context.emit(SetStudent{std::exchange(student, {})}) : void(is_incomplete = true);
  draw_resume_buttons(context, form, lesson, student.id);
  if (is_incomplete)
    form.draw_note("student.error", "student.incomplete"_t, kCaptionStyle.with_color(kErrorColor));
  form.draw_note("student.privacy", "student.privacy"_t, kTickStyle);
}

}  // namespace

void draw_sign_in(ViewContext& context, Rect rect) {
  const float content_height = context.ui.get_widget_state<ScrollState>("student.scroll").content_size.y;
  rect = rect.inset(std::max(0.0F, rect.get_width() / 2 - 250), context.ui.is_short() ? 0 : 30);
  rect = rect.take_top(std::min(rect.get_height(), content_height + 40));
  context.ui.paint(RectShape{rect, kSurfaceColor, kBorderColor, 10});
  draw_scroll_area(context.ui, "student", rect.inset(24, 20), [&](const Rect& content_rect) {
    Form form(context.ui, content_rect);
    draw_sign_in_form(context, form);
    context.ui.is_animating |= form.get_height() != content_height;
    return form.get_height();
  });
}

}  // namespace coppice
