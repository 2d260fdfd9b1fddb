#include "experiment/json_object_reader.h"
#include "support/embedded.h"
#include "web/lesson_helpers.h"

namespace coppice {
namespace {

constexpr unsigned char kReleasedLesson[] = {
#embed "../../lessons/week-3.json"
};

std::string get_lesson_error(const std::string& steps) {
  const Result<LessonPtr> lesson = parse_lesson(R"({"id": "a", "steps": [)" + steps + "]}");
  return lesson ? "" : lesson.error().to_english();
}

std::string format_emphasis(const std::string& source) {
  std::string text;
  for (const TextRun& run :
       Translations{{{"", source}}}.get_text(Language::English).translate_to_runs(Language::English))
    text += run.emphasis ? "[" + run.text + "]" : run.text;
  return text;
}

}  // namespace

TEST_CASE("lesson file: a released file is written back without loss") {
  const Json original = unwrap(parse_json(to_string_view(kReleasedLesson)));
  CHECK(unwrap(parse_json(unwrap(parse_lesson(original.dump()))->json)) == original);
}

TEST_CASE("lesson file: text falls back to English, and then to any language") {
  const Language chinese = find_language("zh").value_or(Language::English);
  CHECK(Translations{{{"en", "Trees"}, {"zh", "树"}}}.get_source(chinese) == "树");
  CHECK(Translations{{{"de", "Bäume"}, {"en", "Trees"}}}.get_source(chinese) == "Trees");
  CHECK(Translations{{{"zh", "树"}}}.get_source(Language::English) == "树");
}

TEST_CASE("lesson file: only paired stars are emphasis") {
  CHECK(format_emphasis("Use *gain*.\n请看*决策树*。") == "Use [gain].\n请看[决策树]。");
  for (const char* text : {"x1 * x2 * x3", "2*3*4", "a *b", "* a\n* b", "{0}"})
    CHECK(format_emphasis(text) == text);
}

TEST_CASE("lesson file: an error names its key") {
  CHECK(get_lesson_error(R"({"question": {"choices": ["a", "b"], "answer": 2}})")
            .contains("steps[0].question.answer"));
  CHECK(get_lesson_error(R"({"question": {"answer": 2, "free_text": true}})").contains("only one of"));
  CHECK(
      get_lesson_error(R"({"question": {"id": "a"}}, {"question": {"id": "a"}})").contains("Two questions"));
  CHECK(get_lesson_error(R"({"state": {"data": {"file": "t"}, "model": {"type": "id3"}}})").contains("t"));
  CHECK(get_lesson_error(R"({"text": 3})").contains("steps[0].text"));
  CHECK(get_lesson_error(R"({"state": {"data": )" + std::string(100'000, '[') + std::string(100'000, ']') +
                         "}}")
            .contains("state.data"));
}

TEST_CASE("lesson file: the students' copy has no answers and no unused columns") {
  const LessonPtr lesson = unwrap(parse_lesson(to_string_view(kReleasedLesson)));
  const std::string copy = make_student_lesson(lesson)->json;
  for (const char* secret : {R"("answer":)", "because", "hint", "private note", "tree/feature"}) {
    CHECK(lesson->json.contains(secret));
    CHECK(!copy.contains(secret));
  }
  CHECK(compute_answer_key(*make_student_lesson(lesson), "s1")[0].numbers ==
        compute_answer_key(*lesson, "s1")[0].numbers);
}

TEST_CASE("every bundled assignment has an answer for every student, and every slide has its cards") {
  for (const Lesson& lesson : get_bundled_lessons()) {
    CAPTURE(lesson.id);
    if (lesson.mode == Lesson::Mode::Practice) continue;
    for (int student = 0; student < 5; ++student) {
      for (const ExpectedAnswer& expected : compute_answer_key(lesson, std::to_string(student)))
        CHECK(expected.error.to_english() == "");
    }
    for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
      const Document document = load_step_document(lesson, step, "s1");
      const auto app = make_idle_app(document);
      std::size_t card_count = 0;
      for (const CardRow& row : app->make_content().card_grid) card_count += row.cards.size();
      CHECK_MESSAGE(card_count == document.layout.cards.value_or(std::vector<std::string>()).size(), step);
    }
  }
}

}  // namespace coppice
