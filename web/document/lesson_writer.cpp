#include "document/lesson_file.h"

namespace coppice {
namespace {

void write_translations(JsonWriter& json, const Translations& text) {
  if (text.empty() || (text.by_code.size() == 1 && text.by_code.contains("")))
    return json.write_value(text.get_source(Language::English));
  json.begin_object();
  for (const auto& [code, source] : text.by_code) json.write_key(code).write_value(source);
  json.end_object();
}

void write_text_field(JsonWriter& json, std::string_view key, const Translations& text) {
  if (!text.empty()) write_translations(json.write_key(key), text);
}

void write_question(JsonWriter& json, const LessonQuestion& question) {
  using enum LessonQuestion::Kind;
  json.begin_object();
  json.write_key("id").write_value(question.id);
  write_text_field(json, "text", question.text);
  if (question.points != 1) json.write_key("points").write_value(question.points);
  if (question.kind == Choice) {
    json.write_key("choices").begin_array();
    for (const Translations& choice : question.choices) write_translations(json, choice);
    json.end_array();
  } else if (question.kind == FreeText) {
    json.write_key("free_text").write_value(true);
  } else if (question.kind != Number && question.answer_path.empty()) {
    json.write_key("kind").write_value(LessonQuestion::kValueKindNames[std::to_underlying(question.kind)]);
  }
  if (question.answer) json.write_key("answer").write_value(*question.answer);
  if (!question.answer_path.empty()) json.write_key("answer_path").write_value(question.answer_path);
  if (question.tolerance) json.write_key("within").write_value(*question.tolerance);
  if (question.masks_answer) json.write_key("mask").write_value(true);
  write_text_field(json, "because", question.explanation);
  write_text_field(json, "hint", question.hint);
  json.end_object();
}

void write_lesson_json(JsonWriter& json, const Lesson& lesson) {
  json.begin_object();
  json.write_key("version").write_value(kFormatVersion);
  json.write_key("id").write_value(lesson.id);
  write_text_field(json, "title", lesson.title);
  write_text_field(json, "about", lesson.description);
  json.write_key("mode").write_value(Lesson::kModeNames[std::to_underlying(lesson.mode)]);
  if (lesson.variant_fraction) {
    json.write_key("variant").begin_object();
    json.write_key("rows").write_value(*lesson.variant_fraction);
    json.end_object();
  }
  if (lesson.is_for_students) json.write_key("for_students").write_value(true);
  if (lesson.last_question_number > lesson.find_max_question_number())
    json.write_key("last_question").write_value(lesson.last_question_number);
  json.write_key("steps").begin_array();
  for (const LessonStep& step : lesson.steps) {
    json.begin_object();
    write_text_field(json, "title", step.title);
    write_text_field(json, "text", step.text);
    if (!step.state.empty()) json.write_key("state").write_raw(step.state);
    if (step.layout) write_step_layout(json.write_key("show"), *step.layout);
    if (step.question) write_question(json.write_key("question"), *step.question);
    json.end_object();
  }
  json.end_array();
  write_tables(json, lesson.tables);
  json.end_object();
}

std::string serialize_lesson(const Lesson& lesson) {
  return write_json_to_string([&](JsonWriter& json) { write_lesson_json(json, lesson); });
}

void visit_texts(std::optional<LessonQuestion>& question, const std::function<void(Translations&)>& visit) {
  if (!question) return;
  LessonQuestion& texts = *question;
  for (Translations* text : {&texts.text, &texts.explanation, &texts.hint}) visit(*text);
  for (Translations& choice : texts.choices) visit(choice);
}

// Calls `visit` with each of the lesson's texts.
void visit_texts(Lesson& lesson, const std::function<void(Translations&)>& visit) {
  for (Translations* text : {&lesson.title, &lesson.description}) visit(*text);
  for (LessonStep& step : lesson.steps) {
    for (Translations* text : {&step.title, &step.text}) visit(*text);
    visit_texts(step.question, visit);
  }
}

}  // namespace

Result<LessonPtr> make_lesson(Lesson lesson) {
  std::erase_if(lesson.tables, [&](const auto& entry) {
    const std::string quoted_name =
        write_json_to_string([&](JsonWriter& json) { json.write_value(entry.first); });
    return std::ranges::none_of(lesson.steps,
                                [&](const LessonStep& step) { return step.state.contains(quoted_name); });
  });
  double cell_count = 0;
  for (const auto& [name, table] : lesson.tables)
    cell_count += 1.0 * table->row_count * table->columns.size();
  if (cell_count > kMaxLessonCells)
    return make_failure("lesson_file.many_cells"_t(format_round_trip(cell_count), kMaxLessonCells));
  if (lesson.steps.size() > kMaxLessonSteps) return make_failure("lesson_file.many_steps"_t(kMaxLessonSteps));

  Lesson without_text = lesson;
  std::size_t longest_size = 0;
  visit_texts(without_text, [&](Translations& text) {
    for (const auto& [code, source] : std::exchange(text.by_code, {}))
      longest_size = std::max(longest_size, source.size());
  });
  if (longest_size > kMaxLessonTextBytes)
    return make_failure("lesson_file.long_text"_t("author.text"_t, kMaxLessonTextBytes));
  lesson.answer_hash = std::hash<std::string>()(serialize_lesson(without_text));
  lesson.json = serialize_lesson(lesson);
  return std::make_shared<const Lesson>(std::move(lesson));
}

void keep_one_language(Lesson& lesson, Language language, std::string_view code) {
  visit_texts(lesson, [&](Translations& text) {
    if (!text.empty()) text = {{{std::string(code), text.get_source(language)}}};
  });
}

}  // namespace coppice
