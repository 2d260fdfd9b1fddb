#include "views/lessons/question_form.h"

#include "document/actions/lesson_actions.h"
#include "grading/marking.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

using Outcome = LessonAnswer::Outcome;
using QuestionKind = LessonQuestion::Kind;

// The features or classes to choose from; empty if the answer is not a name.
std::vector<std::string> list_answer_names(const ViewContext& context, const LessonQuestion& question) {
  if (question.kind == QuestionKind::Prediction) return context.get_schema().classes;
  std::vector<std::string> names;
  for (const Feature& feature : context.get_schema().features) {
    if (question.kind == QuestionKind::Feature) names.push_back(feature.name);
  }
  return names;
}

// A choice may be a sentence, so each gets a row that wraps.
std::optional<std::string> draw_choice_rows(ViewContext& context, Form& form, const LessonQuestion& question,
                                            const std::string& answer) {
  Ui& ui = context.ui;
  std::optional<std::string> chosen;
  for (std::size_t index = 0; index < question.choices.size(); ++index) {
    const LocalizedText text = question.choices[index].get_text(context.get_language());
    const bool is_selected = answer == std::to_string(index);
    Rect rect = form.allocate_row(
        ui.measure_text_height(text, kBodyStyle, form.allocate_row(0, 0).get_width() - 40) + 8, 5);
    const WidgetResponse response =
        ui.handle_interaction(rect, {.id = "lesson.choice." + std::to_string(index),
                                     .role = Role::Button,
                                     .label = text,
                                     .selected = is_selected});
    Figure figure(ui.get_text_layout());
    figure.add_shape(
        RectShape{rect, kSurfaceColor, is_selected || response.hovered ? kAccentColor : kOutlineColor, 6});
    figure.add_shape(MarkerShape{rect.take_left(32).get_center(), 6, 0,
                                 is_selected ? kAccentColor : kSurfaceColor,
                                 is_selected ? kAccentColor : kFaintColor, 1.5F});
    figure.add_paragraph({rect.left, rect.top + 4, rect.right - 8, rect.bottom}, text, kBodyStyle);
    ui.paint(figure);
    if (response.clicked) chosen = std::to_string(index);
  }
  return chosen;
}

// Returns the answer if the student has just entered it.
std::optional<std::string> draw_answer_input(ViewContext& context, Form& form, const LessonQuestion& question,
                                             const std::string& answer, bool has_check_button) {
  if (question.kind == QuestionKind::Choice) return draw_choice_rows(context, form, question, answer);
  if (question.kind == QuestionKind::FreeText)
    return draw_text_area(context.ui, form.allocate_row(136),
                          {"lesson.answer", "lessons.your_answer"_t, answer, "lessons.your_answer"_t});
  Rect row_rect = form.allocate_row(kControlHeight, 6);
  if (const std::vector<std::string> names = list_answer_names(context, question); !names.empty()) {
    const auto make_options = [&] { return std::vector<MenuOption>(names.begin(), names.end()); };
    return draw_select(context.ui, row_rect.take_left(std::min(row_rect.get_width(), 280.0F)),
                       {"lesson.answer", "lessons.your_answer"_t,
                        answer.empty() ? "lessons.choose"_t : answer, make_options})
        .transform([&](std::size_t index) { return names[index]; });
  }
  const auto typed =
      draw_text_field(context.ui, row_rect.take_left(130, 8),
                      {"lesson.answer", "lessons.your_answer"_t, answer, "lessons.your_answer"_t});
  return has_check_button && draw_button_at_left(context.ui, row_rect, {"lesson.check", "lessons.check"_t})
             ? typed.value_or(answer)
             : typed;
}

bool is_unparsable(const ViewContext& context, const LessonQuestion& question, const std::string& answer) {
  return !answer.empty() && question.kind != QuestionKind::FreeText &&
         list_answer_names(context, question).empty() && !parse_answer_number(answer);
}

// Says which other quantity the student found or, failing that, what kind of slip it looks like.
LocalizedText explain_wrong_answer(const ViewContext& context, const Lesson& lesson, std::size_t step,
                                   const ExpectedAnswer& expected, const std::string& answer) {
  const LessonQuestion& question = lesson.get_question(step);
  if (!question.answer_path.empty() && !expected.numbers.empty() && answer.contains('.') &&
      answer.size() > 4) {
    const std::string focus = question.answer_path.substr(0, question.answer_path.find("/candidates/"));
    const auto* values = context.app.lesson_queries.find_answers(
        lesson, {LessonQuery::Kind::Values, context.document.student.id, step, answer, focus});
    if (values != nullptr && !values->empty() && values->front().path != expected.path)
      return "diagnosis.other_value"_t(answer, values->front().description);
  }
  return diagnose_number(question, expected, answer);
}

void draw_solution(ViewContext& context, Form& form, const LessonQuestion& question,
                   const ExpectedAnswer& expected, Outcome outcome) {
  const Language language = context.get_language();
  const LocalizedText explanation = question.explanation.get_text(language);
  form.draw_note("lesson.feedback",
                 !expected.has_value()
                     ? explanation
                     : (outcome == Outcome::Correct ? "lessons.right"_t : "lessons.answer"_t)(
                           format_expected_answer(question, expected, language), explanation),
                 kBodyStyle.with_color(kAccentDarkColor));
  const TextMaskScope mask(expected.names.empty() ? &context.content->model_mask : nullptr);
  if (!expected.calculation.empty())
    form.draw_note("lesson.calculation", LocalizedText::join(expected.calculation, "\n"),
                   kCaptionStyle.with_color(kTextColor));
}

bool draw_practice_question(ViewContext& context, Form& form, const Lesson& lesson, std::size_t step,
                            const LessonAnswer& answer) {
  const LessonQuestion& question = lesson.get_question(step);
  const AnswerKey* key = context.app.find_answer_key(lesson, context.document.student.id);
  const ExpectedAnswer expected =
      get_expected_answer(question, key != nullptr ? (*key)[step] : ExpectedAnswer());
  const bool is_written = question.kind == QuestionKind::FreeText;
  const bool is_solved = answer.outcome == Outcome::Correct || answer.outcome == Outcome::Revealed;
  if (const auto entered = is_solved && !is_written
                               ? std::nullopt
                               : draw_answer_input(context, form, question, answer.text, true))
    context.emit(SetLessonAnswer{{*entered, Outcome::Unchecked}});
  if (is_solved) {
    draw_solution(context, form, question, expected, answer.outcome);
    return true;
  }
  // The key may arrive after the answer.
  const Verdict verdict = judge_answer(question, expected, answer.text);
  if (answer.outcome == Outcome::Unchecked && (verdict == Verdict::Correct || verdict == Verdict::Incorrect))
    context.emit(
        SetLessonAnswer{{answer.text, verdict == Verdict::Correct ? Outcome::Correct : Outcome::Incorrect}});
  const TextStyle style = kCaptionStyle.with_color(kErrorColor);
  if (!expected.error.empty())
    form.draw_note("lesson.feedback", "lessons.cannot_check"_t(expected.error), style);
  if (verdict == Verdict::Unparsable)
    form.draw_note("lesson.feedback", "lessons.not_a_number"_t, kCaptionStyle.with_color(kTextColor));
  if (answer.outcome == Outcome::Incorrect) {
    const LocalizedText advice =
        join_sentences({explain_wrong_answer(context, lesson, step, expected, answer.text),
                        question.hint.get_text(context.get_language())});
    form.draw_note("lesson.feedback", advice.empty() ? "lessons.wrong"_t : "lessons.wrong_because"_t(advice),
                   style);
  }
  const bool can_reveal =
      is_written ? !answer.text.empty() && !question.explanation.empty()
                 : context.document.lesson_answers.contains(step) || lesson.mode == Lesson::Mode::Slides;
  if (can_reveal && form.draw_buttons({{"lesson.reveal", "lessons.reveal"_t, ButtonProps::Kind::Flat}}))
    context.emit(SetLessonAnswer{{answer.text, Outcome::Revealed}});
  return is_written || !expected.error.empty();
}

}  // namespace

bool draw_question_form(ViewContext& context, Form& form, const Lesson& lesson, std::size_t step) {
  const LessonQuestion& question = lesson.get_question(step);
  const std::map<std::size_t, LessonAnswer>& answers = context.document.lesson_answers;
  const LessonAnswer answer =
      answers.contains(step) ? answers.at(step) : LessonAnswer{"", Outcome::Unchecked};
  form.draw_note("lesson.question", question.text.get_text(context.get_language()), kBodyStyle.with_bold());
  if (lesson.mode != Lesson::Mode::Graded) return draw_practice_question(context, form, lesson, step, answer);

  if (const auto entered = draw_answer_input(context, form, question, answer.text, false))
    context.emit(SetLessonAnswer{{*entered, Outcome::Unchecked}});
  std::vector notes{"student.points"_t(format_significant(question.points))};
  if (question.kind == QuestionKind::Number)
    notes.push_back(question.tolerance ? "student.within"_t(format_significant(*question.tolerance))
                                       : "student.three_digits"_t);
  const bool is_invalid = is_unparsable(context, question, answer.text);
  form.draw_note("lesson.feedback", is_invalid ? "lessons.not_a_number"_t : join_sentences(notes),
                 kCaptionStyle.with_color(is_invalid ? kErrorColor : kMutedColor));
  return true;
}

}  // namespace coppice
