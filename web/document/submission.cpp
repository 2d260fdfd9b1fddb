#include "document/submission.h"

#include "document/lesson_file.h"
#include "experiment/json_object_reader.h"
#include "support/strings.h"

namespace coppice {
namespace {

std::string read_limited_label(JsonObjectReader& reader, const std::string& key, std::size_t max_bytes) {
  const Json* value = reader.find_value(key);
  std::string text = value == nullptr || value->is_null() ? "" : reader.read_label(key).value_or("");
  if (text.size() > max_bytes) reader.set_error("lesson_file.long_text"_t(reader.get_path(key), max_bytes));
  return text;
}

// Writing a value is recursive.
constexpr int kMaxStateDepth = 50;

bool is_shallow(const Json& value, int max_depth) {
  return !value.is_structured() || (max_depth > 0 && std::ranges::all_of(value, [&](const Json& child) {
                                      return is_shallow(child, max_depth - 1);
                                    }));
}

}  // namespace

Submission read_submission(JsonObjectReader reader) {
  check_format_version(reader);
  std::optional<JsonObjectReader> student = reader.read_object("student");
  std::optional<JsonObjectReader> answers = reader.read_object("answers");
  if (!student || !answers) {
    reader.set_error("submission.not_one"_t);
    return {};
  }
  Submission submission{read_limited_label(reader, "lesson", kMaxLessonTextBytes),
                        {read_limited_label(*student, "id", kMaxStudentNameBytes),
                         read_limited_label(*student, "name", kMaxStudentNameBytes)}};
  if (submission.lesson_id.empty()) reader.set_error("error.required"_t(reader.get_path("lesson")));
  if (fold_text(submission.student.id).empty()) reader.set_error("error.required"_t(student->get_path("id")));
  const std::vector<std::string> question_ids = answers->get_keys();
  if (question_ids.size() > kMaxLessonSteps) reader.set_error("lesson_file.many_steps"_t(kMaxLessonSteps));
  for (const std::string& id : question_ids) {
    if (!reader.has_error()) submission.answers[id] = read_limited_label(*answers, id, kMaxLessonTextBytes);
  }
  // A state is checked only when it is opened, since it never affects a grade.
  if (const Json* states = reader.find_value("states"); states != nullptr && states->is_object()) {
    for (const auto& [key, state] : states->items()) {
      if (const double step = parse_number(key).value_or(-1);
          kIndexRange.contains(step) && is_shallow(state, kMaxStateDepth))
        submission.states[static_cast<std::size_t>(step)] = state.dump();
    }
  }
  return submission;
}

Result<Submission> parse_submission(std::string_view json, const Lesson& lesson) {
  const Result<Json> parsed = parse_json(json);
  COPPICE_TRY(parsed);
  if (!parsed->is_object()) return make_failure("submission.not_one"_t);
  LocalizedText error;
  Submission submission = read_submission({*parsed, "", error});
  if (!error.empty()) return make_failure(error);
  if (submission.lesson_id != lesson.id)
    return make_failure("submission.other_lesson"_t(submission.lesson_id, lesson.id));
  return submission;
}

std::string serialize_submission(const Submission& submission, const Lesson* lesson) {
  const auto is_choice = [&](const std::string& id) {
    return lesson != nullptr && std::ranges::any_of(lesson->steps, [&](const LessonStep& step) {
             return step.question && step.question->id == id &&
                    step.question->kind == LessonQuestion::Kind::Choice;
           });
  };
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    json.write_key("version").write_value(kFormatVersion);
    json.write_key("lesson").write_value(submission.lesson_id);
    json.write_key("student").begin_object();
    json.write_key("id").write_value(submission.student.id);
    json.write_key("name").write_value(submission.student.name);
    json.end_object();
    json.write_key("answers").begin_object();
    for (const auto& [id, text] : submission.answers)
      is_choice(id) ? json.write_key(id).write_value(parse_number(text).value_or(kMissing))
                    : json.write_key(id).write_value(text);
    json.end_object();
    if (!submission.states.empty()) {
      json.write_key("states").begin_object();
      for (const auto& [step, state] : submission.states)
        json.write_key(std::to_string(step)).write_raw(state);
      json.end_object();
    }
    json.end_object();
  });
}

}  // namespace coppice
