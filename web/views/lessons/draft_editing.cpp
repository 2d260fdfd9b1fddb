#include "views/lessons/draft_editing.h"

namespace coppice {

bool is_multilingual(const Lesson& lesson) {
  return !lesson.title.empty() && !lesson.title.by_code.contains("");
}

Translations edit_translation(const ViewContext& context, Translations text, const std::string& source) {
  const bool has_versions =
      is_multilingual(*context.document.teacher.draft) || (!text.empty() && !text.by_code.contains(""));
  const std::string code(has_versions ? get_language_info(context.get_language()).code : "");
  source.empty() ? void(text.by_code.erase(code)) : void(text.by_code[code] = source);
  return text;
}

std::optional<Translations> draw_translations_row(const ViewContext& context, Form& form,
                                                  const std::string& id, const LocalizedText& label,
                                                  const Translations& text, int line_count) {
  const TextFieldProps props{id, label, text.get_source(context.get_language())};
  return (line_count > 1 ? form.draw_text_area_row(props, line_count, "author.emphasis"_t)
                         : form.draw_text_field_row(props))
      .transform([&](const std::string& source) { return edit_translation(context, text, source); });
}

std::vector<LocalizedText> list_question_warnings(const ViewContext& context, std::size_t step) {
  constexpr std::size_t kTrialCount = 20;
  const Lesson& lesson = *context.document.teacher.draft;
  const LessonQuestion& question = lesson.get_question(step);
  if (question.kind == LessonQuestion::Kind::FreeText) return {};
  if (question.answer_path.empty()) {
    if (!question.answer) return {"path.no_answer"_t};
    return lesson.variant_fraction && question.kind != LessonQuestion::Kind::Choice
               ? std::vector{"warning.fixed"_t}
               : std::vector<LocalizedText>();
  }
  std::vector<const ExpectedAnswer*> answers;
  const std::size_t trial_count = lesson.variant_fraction ? kTrialCount : 1;
  for (std::size_t trial = 0; trial < trial_count; ++trial) {
    const LessonQuery query{trial == 0 ? LessonQuery::Kind::Visibility : LessonQuery::Kind::Key,
                            "trial " + std::to_string(trial)};
    if (const AnswerKey* key = context.app.lesson_queries.find_answers(lesson, query))
      answers.push_back(&(*key)[step]);
  }
  if (answers.size() < trial_count) return {};
  std::vector<LocalizedText> warnings;
  const auto has_value = [](const ExpectedAnswer* answer) { return answer->has_value(); };
  if (const auto missing = std::ranges::find_if_not(answers, has_value); missing != answers.end())
    warnings.push_back(trial_count == 1
                           ? (*missing)->error
                           : "warning.missing"_t(trial_count - std::ranges::count_if(answers, has_value),
                                                 trial_count, (*missing)->error));
  const auto accepts_first = [&](const ExpectedAnswer* answer) {
    const ExpectedAnswer& first = *answers[0];
    if (!first.names.empty()) return std::ranges::contains(answer->names, first.names[0]);
    return !first.numbers.empty() && std::ranges::any_of(answer->numbers, [&](double number) {
      return std::abs(number - first.numbers[0]) <= question.tolerance.value_or(0.0005);
    });
  };
  if (trial_count > 1 && std::ranges::all_of(answers, accepts_first))
    warnings.push_back("warning.same"_t(trial_count));
  if (answers[0]->is_visible)
    warnings.push_back(question.masks_answer ? "warning.colored"_t : "warning.visible"_t);
  std::vector<LocalizedText> affected_steps;
  for (const std::size_t other : lesson.list_question_steps()) {
    if (other != step && lesson.find_state_step(other) == lesson.find_state_step(step) &&
        lesson.get_question(other).answer_path.contains("/candidates/"))
      affected_steps.emplace_back(other + 1);
  }
  // A list of rows keeps its features' names.
  const StepLayout layout = lesson.find_layout(step).value_or(StepLayout());
  const bool shows_only_rows = layout.cards && std::ranges::all_of(*layout.cards, [](const std::string& id) {
                                 return id.ends_with(".rows");
                               });
  if (question.masks_answer && question.kind == LessonQuestion::Kind::Feature && !affected_steps.empty() &&
      !shows_only_rows)
    warnings.push_back("warning.masks_names"_t(LocalizedText::join(affected_steps, ", ")));
  return warnings;
}

}  // namespace coppice
