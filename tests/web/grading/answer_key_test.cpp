#include "app/answer_visibility.h"
#include "features/ensemble/ensemble_screen.h"
#include "report/report.h"
#include "support/number_tokens.h"
#include "web/lesson_helpers.h"

namespace coppice {
namespace {

constexpr const char* kVariant = R"("mode": "graded", "variant": {"rows": 0.8})";
constexpr const char* kIrisTree =
    R"({"data": {"sample": "iris"}, "split": {"test": 0.3}, "model": {"type": "cart"}})";

ExpectedAnswer compute_expected(const std::string& state, const std::string& path,
                                const std::string& student_id = "") {
  return compute_answer_key(*make_one_question_lesson(state, R"("answer_path": ")" + path + '"', kVariant),
                            student_id)[0];
}

bool shows_number(const std::string& text, double number) {
  return std::ranges::any_of(find_number_tokens(text),
                             [&](const NumberToken& token) { return token.identifies(number); });
}

}  // namespace

TEST_CASE("answer key: the value on a student's screen equals their key") {
  Random random(7);
  for (int trial = 0; trial < 24; ++trial) {
    const std::string id = std::to_string(random.next_uint64());
    const std::string sample =
        std::array{"iris", "moons", "watermelon", "penguins", "sine", "loan"}[trial % 6];
    const std::string split = std::array{R"({"test": 0.3})", R"({"test_rows": [1, 2, 3, 5, 8, 13]})",
                                         R"({"test_after": 9})"}[random.next_int(3)];
    const auto make_state = [&](const std::string& model) {
      return std::string(R"({"data": {"sample": ")")
          .append(sample)
          .append(R"("}, "split": )")
          .append(split)
          .append(R"(, "model": )")
          .append(model)
          .append("}");
    };
    const std::string tree_state = make_state(
        trial % 4 == 0 && sample != "sine" ? R"({"type": "c45"})" : R"({"type": "cart", "max_depth": 3})");
    CAPTURE(tree_state);
    CAPTURE(id);
    const auto app =
        make_student_app(make_one_question_lesson(tree_state, R"("free_text": true)", kVariant), id);
    const Schema& schema = app->get_data().schema;
    CHECK(shows_number(app->make_content().scores.back().value.to_english(),
                       compute_expected(tree_state, schema.is_regression() ? "test/mse" : "test/accuracy", id)
                           .numbers.at(0)));
    for (const RankedCandidate& ranked :
         app->get_screen()->get_displayed_tree()->explain_node(kRoot).explanation.get_ranking()) {
      const ExpectedAnswer gain = compute_expected(
          tree_state, "tree/candidates/" + schema.features[ranked.candidate.split.feature].name + "/gain",
          id);
      // A root that is a leaf has no candidates in the results.
      if (gain.has_value()) CHECK(gain.numbers[0] == ranked.candidate.gain);
    }

    const std::string boosting_state = make_state(R"({"type": "gradient_boosting", "size": 2})");
    const auto boosting_app =
        make_student_app(make_one_question_lesson(boosting_state, R"("free_text": true)", kVariant), id);
    CHECK(boosting_app->get_screen<EnsembleScreen>()->get_stage().view_model.get_members()[1].train_loss ==
          compute_expected(boosting_state, "rounds/1/train_loss", id).numbers.at(0));
  }
}

TEST_CASE("answer key: a variant depends only on the trimmed, case-folded ID") {
  const std::string path = "tree/candidates/sepal width/gain";
  for (const char* id : {" S001 ", "ｓ００１"})
    CHECK(compute_expected(kIrisTree, path, id).numbers == compute_expected(kIrisTree, path, "s001").numbers);
  CHECK(compute_expected(kIrisTree, path, "s002").numbers !=
        compute_expected(kIrisTree, path, "s001").numbers);
  CHECK(compute_expected(kIrisTree, "train/rows", "s001").numbers.at(0) +
            compute_expected(kIrisTree, "test/rows", "s001").numbers.at(0) ==
        120);
  CHECK(compute_expected(kIrisTree, "train/rows").numbers.at(0) == 105);
}

TEST_CASE("answer key: tied features, thresholds and classes are all right") {
  const std::string iris = R"({"data": {"sample": "iris"}, "model": {"type": "cart", "max_depth": 1}})";
  CHECK(compute_expected(iris, "tree/feature").names ==
        std::vector<std::string>{"petal length", "petal width"});
  CHECK(compute_expected(iris, "tree/threshold").numbers == Doubles{2.45, 0.8});
  CHECK(compute_expected(iris, "tree/children/1/prediction").names.size() == 2);
  CHECK(compute_expected(iris, "train/predictions/149").names.size() == 2);
  const std::string symmetric =
      R"({"data": {"file": "t"}, "model": {"type": "cart"}, "tables": {"t": [{"name": "km/h", "values": [1, 2, 3, 4]}, {"name": "y", "levels": ["a", "b"], "values": [0, 1, 1, 0]}]}})";
  CHECK(compute_expected(symmetric, "tree/candidates/km/h/threshold").numbers == Doubles{1.5, 3.5});
}

TEST_CASE("answer key: a value comes with its calculation, and a bad path with its cause") {
  const std::string adaboost =
      R"({"data": {"sample": "ten-points"}, "model": {"type": "adaboost", "size": 3}})";
  for (const auto& [state, path] : {std::pair<std::string, std::string>(adaboost, "rounds/1/alpha"),
                                    {adaboost, "rounds/1/tree/impurity"},
                                    {kIrisTree, "test/accuracy"},
                                    {kIrisTree, "tree/candidates/sepal width/gain"}}) {
    const ExpectedAnswer expected = compute_expected(state, path);
    CHECK(shows_number(LocalizedText::join(expected.calculation, " ").to_english(), expected.numbers.at(0)));
  }
  CHECK(compute_expected(adaboost, "rounds/#").numbers == Doubles{3});
  CHECK(compute_expected(adaboost, "rounds/3/alpha").error.to_english().contains("“3”"));
  CHECK(compute_expected(adaboost, "rounds/0").error.to_english().contains("not a number"));
}

TEST_CASE("answer key: displayed text leads to its path") {
  const LessonPtr lesson =
      make_one_question_lesson(R"({"data": {"sample": "weather"}, "model": {"type": "id3"}})", "");
  CHECK(find_step_values(*lesson, 0, "", "0.247", "tree").at(0).path == "tree/candidates/outlook/gain");
  CHECK(find_step_values(*lesson, 0, "", "humidity", "tree").at(0).description.to_english() ==
        "outlook = sunny › Feature of the split");
  CHECK(find_step_values(*lesson, 0, "", "0.123", "tree").empty());
}

TEST_CASE("a masked answer is in no report, and an unmasked one is reported as visible") {
  for (const bool is_masked : {false, true}) {
    const LessonPtr lesson = make_one_question_lesson(
        kIrisTree,
        std::string(R"("answer_path": "tree/candidates/sepal width/gain", "mask": )") +
            (is_masked ? "true" : "false"),
        kVariant);
    AnswerKey key = compute_answer_key(*lesson, "s1");
    mark_visible_answers(*lesson, "s1", key);
    CHECK(key[0].is_visible != is_masked);
    const std::string report =
        unwrap(write_report(make_student_app(lesson, "s1")->get_document(), "", Language::English));
    CHECK(report.contains(">" + format_metric(key[0].numbers.at(0)) + "<") != is_masked);
  }
}

TEST_CASE("a mask hides a number at each precision that identifies it") {
  const TextMask mask{{0.42857, 5}, {"outlook"}};
  const TextMaskScope scope(&mask);
  CHECK(apply_text_mask("0.429, 42.9%, 0.42857 and 5; 0.4, 15, 5.5, x5") ==
        "?, ?, ? and ?; 0.4, 15, 5.5, x5");
  CHECK("text.pair"_t("outlook", "sunny").to_english() == "?: sunny");
}

}  // namespace coppice
