#include "web/lesson_helpers.h"

namespace coppice {
namespace {

Verdict judge_number(double expected, const std::string& text, std::optional<double> tolerance = {}) {
  return judge_answer({.answer_path = "path", .tolerance = tolerance}, {.numbers = {expected}}, text);
}

}  // namespace

TEST_CASE("marking: a number may be written in any usual way") {
  for (const char* text :
       {"0.429", ".429", "3/7", "42.9%", "４２．９％", "0,429", " 0.4286 ", "4.29e-1", "０。４２９"})
    CHECK_MESSAGE(judge_number(3.0 / 7, text) == Verdict::Correct, std::string(text));
  for (const char* text : {"0.43", "0.428", "42.9", "-0.429", "4/7", "0"})
    CHECK_MESSAGE(judge_number(3.0 / 7, text) == Verdict::Incorrect, std::string(text));
  for (const char* text : {"about 0.4", "1,234", "3/", "0.4.2"})
    CHECK(judge_number(3.0 / 7, text) == Verdict::Unparsable);
  CHECK(judge_number(1, " ") == Verdict::Unanswered);
  CHECK(judge_number(0.5, "0.5") == Verdict::Correct);
  CHECK(judge_number(4047.3, "4047") == Verdict::Correct);
}

TEST_CASE("marking: a tolerance includes its bounds") {
  CHECK(judge_number(0.247, "0.249", 0.002) == Verdict::Correct);
  CHECK(judge_number(0.247, "0.2491", 0.002) == Verdict::Incorrect);
  CHECK(judge_number(1.0 / 3, "0.333", 0) == Verdict::Incorrect);
}

TEST_CASE("marking: arithmetic on the displayed, rounded operands is right by default") {
  const LessonQuestion gain{.answer_path = "tree/candidates/hours/gain"};
  for (const char* text : {"0.203", "0.2034", "0.204"})
    CHECK(judge_answer(gain, {.numbers = {0.2035003}}, text) == Verdict::Correct);
  CHECK(judge_answer(gain, {.numbers = {0.2035003}}, "0.2") == Verdict::Incorrect);
  CHECK(judge_answer(gain, {.numbers = {0.0012}}, "0") == Verdict::Incorrect);
}

TEST_CASE("marking: a score that is displayed in percent needs no percent sign") {
  for (const char* path : {"train/accuracy", "test/metrics/recall/1"}) {
    CHECK(judge_answer({.answer_path = path}, {.numbers = {0.9375}}, "93.8") == Verdict::Correct);
    CHECK(judge_answer({.answer_path = path}, {.numbers = {0.9375}}, "92.8") == Verdict::Incorrect);
  }
  CHECK(judge_answer({.answer_path = "test/mse"}, {.numbers = {0.9375}}, "93.8") == Verdict::Incorrect);
}

TEST_CASE("marking: a fixed answer in percent accepts its fraction") {
  const LessonQuestion question{.answer = 42.9, .tolerance = 0.1};
  for (const char* text : {"42.9", "42.9％", "3/7"})
    CHECK(judge_answer(question, get_expected_answer(question, {}), text) == Verdict::Correct);
  CHECK(judge_number(50, "50%") == Verdict::Incorrect);
}

TEST_CASE("marking: a wrong number's likely cause is named") {
  const auto diagnose = [](const std::string& text) {
    return diagnose_number({}, {.numbers = {0.6496}}, text).to_english();
  };
  CHECK(diagnose("1.299") == "diagnosis.double"_t.to_english());
  CHECK(diagnose("0.450") == "diagnosis.logarithm"_t.to_english());
  CHECK(diagnose("0.6") == "diagnosis.rounded"_t.to_english());
  CHECK(diagnose("0.7") == "diagnosis.high"_t.to_english());
}

TEST_CASE("marking: the teacher's points replace the computed ones, and a written answer waits for them") {
  const LessonPtr lesson = unwrap(parse_lesson(
      R"({"id": "a", "steps": [{"question": {"answer": 1, "points": 2}}, {"question": {"free_text": true, "points": 3}}]})"));
  GradebookEntry entry{.submission = {.answers = {{"q1", "1"}, {"q2", "Because."}}}};
  CHECK(grade_entry(*lesson, entry, AnswerKey(2)).total == 2);
  CHECK(grade_entry(*lesson, entry, AnswerKey(2)).questions[1].needs_teacher());
  entry.points = {{"q1", 0.5}, {"q2", 3}};
  CHECK(grade_entry(*lesson, entry, AnswerKey(2)).total == 3.5);
}

}  // namespace coppice
