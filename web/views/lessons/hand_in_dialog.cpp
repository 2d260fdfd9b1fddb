// Shows a student exactly what their submission contains, and saves it as a file or a link.
#include "document/actions/lesson_actions.h"
#include "document/lesson_state.h"
#include "grading/marking.h"
#include "support/strings.h"
#include "views/lessons/lesson_views.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

struct HandInState {
  bool omits_states = false;
  Submission submission;  // with the states
  LocalizedText status;
};

void draw_answer_list(ViewContext& context, Form& form, const Lesson& lesson, const Submission& submission) {
  std::size_t number = 0;
  for (const std::size_t step : lesson.list_question_steps()) {
    const LessonQuestion& question = lesson.get_question(step);
    const bool is_answered = submission.answers.contains(question.id);
    const LocalizedText answer =
        is_answered ? format_answer(question, submission.answers.at(question.id), context.get_language())
                    : "student.no_answer"_t;
    const bool is_invalid = !is_answered || (question.kind == LessonQuestion::Kind::Number &&
                                             !parse_answer_number(submission.answers.at(question.id)));
    form.draw_note(
        "hand_in.answer." + std::to_string(number),
        "student.listed_answer"_t(number + 1, question.text.get_text(context.get_language()),
                                  is_answered && is_invalid ? "student.not_a_number"_t(answer) : answer),
        kCaptionStyle.with_color(is_invalid ? kErrorColor : kTextColor));
    ++number;
  }
}

void draw_hand_in_form(ViewContext& context, Form& form, HandInState& state) {
  const Lesson& lesson = *context.document.custom_lesson;
  const Student& student = context.document.student;
  Submission submission = state.submission;
  submission.student = student;
  if (state.omits_states) submission.states.clear();
  const std::string json = serialize_submission(submission, &lesson);

  form.draw_note("hand_in.about", "student.contains"_t, kBodyStyle);
  if (const auto id = form.draw_text_field_row({"hand_in.id", "student.id"_t, student.id});
      id && !fold_text(*id).empty()) {
    context.emit(SetStudent{{*id, student.name}});
    Ui::close_popup();
  }
  if (const auto name = form.draw_text_field_row({"hand_in.name", "student.name"_t, student.name}))
    context.emit(SetStudent{{student.id, *name}});
  draw_answer_list(context, form, lesson, submission);
  if (!state.submission.states.empty())
    state.omits_states ^=
        form.draw_checkbox_row("hand_in.states", "student.include_states"_t(state.submission.states.size()),
                               {}, !state.omits_states);
  const std::optional<std::size_t> clicked_index =
      form.draw_buttons({{"hand_in.file", "student.save_file"_t, ButtonProps::Kind::Primary, Icon::Download},
                         {"hand_in.link", "student.copy_link"_t},
                         {"hand_in.other_id", "student.other_id"_t, ButtonProps::Kind::Flat}});
  if (clicked_index == 0) {
    const std::string name = remove_reserved_characters(
                                 student.id + " " + student.name + " - " +
                                 lesson.get_title(context.get_language()).translate(context.get_language())) +
                             ".json";
    context.host.save_file(name, "application/json", json);
    state.status = "student.saved"_t(name);
  } else if (clicked_index == 1) {
    context.host.copy_to_clipboard(context.ui.get_widget_state<std::string>("hand_in.url") =
                                       context.host.make_link(json));
    state.status = "student.copied"_t;
  } else if (clicked_index == 2) {
    context.emit(SetStudent{});
    Ui::close_popup();
  }
  form.draw_note("hand_in.status", state.status, kBodyStyle.with_color(kAccentDarkColor));
  if (const auto& url = context.ui.get_widget_state<std::string>("hand_in.url"); !url.empty())
    draw_text_field(context.ui, form.allocate_row(kControlHeight), {"hand_in.address", "share.link"_t, url});
  if (form.draw_disclosure("hand_in.show_json", "student.show_json"_t))
    form.draw_note("hand_in.json", json, kTickStyle);
}

}  // namespace

void draw_hand_in_dialog(ViewContext& context) {
  if (!context.document.custom_lesson) return;
  auto& state = context.ui.get_widget_state<HandInState>("hand_in");
  if (std::exchange(context.ui.get_widget_state<bool>("hand_in.is_requested"), false)) {
    state = {state.omits_states, make_submission(context.document, true)};
    context.ui.get_widget_state<std::string>("hand_in.url").clear();
    Ui::open_popup("hand_in");
  }
  draw_dialog(context.ui, "hand_in", "student.hand_in_title"_t,
              [&](Form& form) { draw_hand_in_form(context, form, state); });
}

}  // namespace coppice
