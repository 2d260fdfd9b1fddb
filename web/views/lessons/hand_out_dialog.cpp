// Gives the students' copy of a draft as a link or as one HTML file, and saves the teacher's own file.
#include "document/lesson_state.h"
#include "support/text_lists.h"
#include "views/lessons/draft_editing.h"
#include "views/lessons/lesson_views.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

struct HandOut {
  LessonPtr draft;
  LessonPtr student_lesson;
  std::string url;  // empty if it would be too long
  bool is_copied = false;
};

void draw_student_copy(ViewContext& context, Form& form, HandOut& hand_out, const std::string& file_name) {
  constexpr std::size_t kMaxSafeLinkLength = 2000;
  const Lesson& lesson = *hand_out.student_lesson;
  form.draw_heading("hand_out.students", "hand_out.students"_t);
  form.draw_note("hand_out.about",
                 lesson.mode == Lesson::Mode::Graded ? "hand_out.about_graded"_t : "hand_out.about"_t,
                 kCaptionStyle.with_color(kTextColor));
  std::vector<LocalizedText> tables;
  for (const auto& [name, table] : lesson.tables) {
    const std::vector<std::string> columns = table->list_column_names();
    tables.push_back(
        "share.holds_columns"_t(name, format_truncated_list({columns.begin(), columns.end()}, 12)));
  }
  form.draw_note("hand_out.tables", join_sentences(tables), kCaptionStyle.with_color(kTextColor));
  if (!hand_out.url.empty()) {
    Rect rect = form.allocate_row(kControlHeight);
    if (draw_button_at_right(context.ui, rect,
                             {"hand_out.copy", hand_out.is_copied ? "share.copied"_t : "share.copy"_t,
                              ButtonProps::Kind::Primary})) {
      context.host.copy_to_clipboard(hand_out.url);
      hand_out.is_copied = true;
    }
    draw_text_field(context.ui, rect, {"hand_out.address", "share.link"_t, hand_out.url});
  }
  if (hand_out.url.empty() || hand_out.url.size() > kMaxSafeLinkLength)
    form.draw_note("hand_out.too_long",
                   hand_out.url.empty() ? "share.too_large"_t : "share.too_long"_t(hand_out.url.size()),
                   kTickStyle);
  if (form.draw_buttons({{"hand_out.page", "hand_out.page"_t, ButtonProps::Kind::Outlined, Icon::Download}}))
    context.host.save_page(file_name + ".html", lesson.json);
  form.draw_note("hand_out.about_page", "hand_out.about_page"_t, kTickStyle);
}

void draw_hand_out_form(ViewContext& context, Form& form) {
  const LessonPtr& draft = context.document.teacher.draft;
  auto& hand_out = context.ui.get_widget_state<HandOut>("hand_out");
  if (hand_out.draft != draft) {
    const LessonPtr student_lesson = make_student_lesson(draft);
    hand_out = {draft, student_lesson, context.host.make_link(student_lesson->json)};
  }
  const std::size_t warning_count =
      std::ranges::count_if(draft->list_question_steps(),
                            [&](std::size_t step) { return !list_question_warnings(context, step).empty(); });
  const std::string file_name =
      remove_reserved_characters(draft->get_title(context.get_language()).translate(context.get_language()));
  draw_student_copy(context, form, hand_out, file_name);
  form.draw_heading("hand_out.teacher", "hand_out.teacher"_t);
  if (form.draw_buttons(
          {{"hand_out.lesson", "hand_out.lesson"_t, ButtonProps::Kind::Outlined, Icon::Download}}))
    context.host.save_file(
        context.ui.get_text_layout().translate("hand_out.file_name"_t(file_name)) + ".json",
        "application/json", draft->json);
  form.draw_note("hand_out.about_lesson", "hand_out.about_lesson"_t, kTickStyle);
  if (draft->title.empty())
    form.draw_note("hand_out.untitled", "hand_out.untitled"_t, kCaptionStyle.with_color(kErrorColor));
  if (warning_count > 0)
    form.draw_note("hand_out.warnings", "hand_out.warnings"_t(warning_count),
                   kCaptionStyle.with_color(kErrorColor));
}

}  // namespace

void draw_hand_out_dialog(ViewContext& context) {
  if (context.document.teacher.draft)
    draw_dialog(context.ui, "hand_out", "hand_out.title"_t,
                [&](Form& form) { draw_hand_out_form(context, form); });
}

}  // namespace coppice
