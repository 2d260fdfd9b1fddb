#include <set>

#include "document/lesson_file.h"
#include "document/project.h"
#include "experiment/json_object_reader.h"

namespace coppice {
namespace {

Translations parse_translations(JsonObjectReader& reader, const std::string& key, const Json& value) {
  Translations text;
  if (!value.is_object() && !value.is_string()) reader.reject_value(key, "lesson_file.text"_t, value);
  for (const auto& [code, entry] : value.items()) {
    if (!entry.is_string()) {
      reader.reject_value(key, "lesson_file.text"_t, entry);
    } else if (const auto& source = entry.get_ref<const std::string&>();
               source.size() > kMaxLessonTextBytes) {
      reader.set_error("lesson_file.long_text"_t(reader.get_path(key), kMaxLessonTextBytes));
    } else if (!source.empty()) {
      text.by_code[code] = source;
    }
  }
  return text;
}

Translations read_translations(JsonObjectReader& reader, const std::string& key) {
  const Json* value = reader.find_value(key);
  return value != nullptr ? parse_translations(reader, key, *value) : Translations();
}

LessonQuestion read_question(JsonObjectReader reader, std::size_t number) {
  using enum LessonQuestion::Kind;
  LessonQuestion question{.id = reader.read_label("id").value_or("q" + std::to_string(number)),
                          .text = read_translations(reader, "text"),
                          .points = reader.read_number("points", kPointsRange).value_or(1),
                          .tolerance = reader.read_number("within", {0, kInfinity}),
                          .masks_answer = reader.read_bool("mask").value_or(false),
                          .explanation = read_translations(reader, "because"),
                          .hint = read_translations(reader, "hint")};
  question.set_answer_path(reader.read_string("answer_path").value_or(""));
  if (const auto kind = reader.read_choice("kind", {std::from_range, LessonQuestion::kValueKindNames}))
    question.kind = static_cast<LessonQuestion::Kind>(*kind);
  NumberRange answer_range{-kInfinity, kInfinity};
  if (const Json* choices = reader.find_value("choices")) {
    if (!choices->is_array() || choices->empty() || choices->size() > kMaxChoices)
      reader.reject_value("choices", "lesson_file.choices"_t(kMaxChoices), *choices);
    for (const Json& choice : *choices)
      question.choices.push_back(parse_translations(reader, "choices", choice));
    question.kind = Choice;
    answer_range = {0, question.choices.size() - 1.0, true};
  }
  question.answer = reader.read_number("answer", answer_range);
  if (reader.read_bool("free_text").value_or(false)) question.kind = FreeText;
  const bool is_fixed = question.answer || !question.choices.empty();
  if (int{is_fixed} + int{!question.answer_path.empty()} + int{question.kind == FreeText} > 1)
    reader.set_error("lesson_file.one_answer"_t(reader.get_path("")));
  reader.reject_unknown_keys();
  return question;
}

// `lesson` has its tables and the earlier steps.
LessonStep read_step(JsonObjectReader reader, const Lesson& lesson) {
  LessonStep step{read_translations(reader, "title"), read_translations(reader, "text")};
  if (std::optional<JsonObjectReader> state = reader.read_object("state")) {
    // A lesson inside a lesson could nest without end.
    if (std::optional<JsonObjectReader> page = state->read_object("page");
        page && (page->has_key("lesson_file") || page->has_key("teacher")))
      reader.set_error("lesson_file.nested"_t(reader.get_path("state")));
    else
      read_project(*state, lesson.tables, true);
    // Writing is recursive, so only a valid state is safe to write.
    if (!reader.has_error()) step.state = reader.find_value("state")->dump();
  }
  step.layout = reader.read_object("show").transform(read_step_layout);
  if (const std::optional<JsonObjectReader> question = reader.read_object("question"))
    step.question = read_question(*question, lesson.list_question_steps().size() + 1);
  reader.reject_unknown_keys();
  return step;
}

}  // namespace

LessonPtr read_lesson(JsonObjectReader reader) {
  check_format_version(reader);
  Lesson lesson{.id = reader.read_label("id").value_or(""),
                .title = read_translations(reader, "title"),
                .description = read_translations(reader, "about"),
                .mode = static_cast<Lesson::Mode>(
                    reader.read_choice("mode", {std::from_range, Lesson::kModeNames}).value_or(0)),
                .is_for_students = reader.read_bool("for_students").value_or(false),
                .tables = read_tables(reader),
                .last_question_number = reader.read_number("last_question", kIndexRange).value_or(0)};
  if (!reader.has_key("steps")) reader.set_error("lesson_file.not_a_lesson"_t);
  if (lesson.id.empty()) reader.set_error("error.required"_t(reader.get_path("id")));
  if (std::optional<JsonObjectReader> variant = reader.read_object("variant")) {
    lesson.variant_fraction = variant->read_number("rows", kSampleFractionRange).value_or(1);
    variant->reject_unknown_keys();
  }
  std::set<std::string> question_ids;
  for (const JsonObjectReader& step_reader : reader.read_objects("steps")) {
    if (lesson.steps.size() > kMaxLessonSteps) break;
    const std::optional<LessonQuestion> question =
        lesson.steps.emplace_back(read_step(step_reader, lesson)).question;
    if (question && !question_ids.insert(question->id).second)
      reader.set_error("lesson_file.duplicate_id"_t(question->id));
  }
  reader.reject_unknown_keys();
  if (reader.has_error()) return nullptr;
  const Result<LessonPtr> finished = make_lesson(std::move(lesson));
  if (!finished) reader.set_error(finished.error());
  return finished.value_or(nullptr);
}

Result<LessonPtr> parse_lesson(std::string_view json) {
  const Result<Json> parsed = parse_json(json);
  COPPICE_TRY(parsed);
  LocalizedText error;
  LessonPtr lesson = read_lesson({*parsed, "", error});
  if (!error.empty()) return make_failure(error);
  return lesson;
}

}  // namespace coppice
