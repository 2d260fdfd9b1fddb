#include "grading/marking.h"

#include <numbers>

#include "support/number_tokens.h"
#include "support/numbers.h"
#include "support/strings.h"

namespace coppice {
namespace {

// Returns the typed number's precision, or nullopt for a fraction.
std::optional<NumberToken> find_typed_precision(const std::string& text) {
  std::string ascii;
  for (const char32_t code : fold_text(text)) {
    if (code != U' ')
      ascii += code == U'。' || code == U',' ? '.' : code <= U'~' ? static_cast<char>(code) : ' ';
  }
  const std::vector<NumberToken> tokens = find_number_tokens(ascii.starts_with('.') ? "0" + ascii : ascii);
  return tokens.size() == 1 ? std::optional(tokens[0]) : std::nullopt;
}

// Whether the last key of the question's path, other than an index, is among `names`.
bool is_quantity(const LessonQuestion& question, std::initializer_list<std::string_view> names) {
  std::string_view path = question.answer_path;
  path = path.substr(0, path.find_last_not_of("/0123456789") + 1);
  return question.kind == LessonQuestion::Kind::Number && !path.starts_with("importance/") &&
         !path.contains("/coefficients/") && std::ranges::contains(names, path.substr(path.rfind('/') + 1));
}

// A student calculates these from operands that the screen rounds to three decimals.
double get_operand_tolerance(const LessonQuestion& question, double expected) {
  return is_quantity(question, {"gain", "gain_ratio", "impurity_after", "alpha", "z"})
             ? std::min(0.002 * std::max(1.0, std::abs(expected)), 0.25 * std::abs(expected))
             : 0;
}

bool is_accepted_number(const LessonQuestion& question, double expected, const std::string& text) {
  const double value = parse_answer_number(text).value_or(kMissing);
  if (std::abs(value - expected) <= question.tolerance.value_or(get_operand_tolerance(question, expected)) +
                                        1e-12 * std::max(1.0, std::abs(expected)))
    return true;
  const std::optional<NumberToken> token = find_typed_precision(text);
  if (question.tolerance || value * expected < 0) return false;
  return token ? token->identifies(expected) : std::abs(value - expected) <= 1e-9 * std::abs(expected);
}

}  // namespace

std::optional<double> parse_answer_number(std::string text) {
  if (const std::size_t comma = text.find(','); comma != std::string::npos) {
    const std::size_t digit_count =
        std::min(text.find_first_not_of("0123456789", comma + 1), text.size()) - comma - 1;
    if (digit_count != 3 || parse_user_number(text.substr(0, comma)) == 0) text[comma] = '.';
  }
  return parse_user_ratio(text);
}

ExpectedAnswer get_expected_answer(const LessonQuestion& question, const ExpectedAnswer& computed) {
  if (question.answer) return {.numbers = {*question.answer}};
  if (question.answer_path.empty() && question.kind != LessonQuestion::Kind::FreeText)
    return {.error = "path.no_answer"_t};
  return computed;
}

Verdict judge_answer(const LessonQuestion& question, const ExpectedAnswer& expected,
                     const std::string& text) {
  using enum Verdict;
  if (fold_text(text).empty()) return Unanswered;
  if (!expected.has_value()) return NeedsReview;
  const std::optional<double> number = parse_answer_number(text);
  if (!expected.names.empty()) {
    const auto is_answer = [&](const std::string& name) {
      return fold_text(name) == fold_text(text) || (number && parse_number(name) == number);
    };
    return std::ranges::any_of(expected.names, is_answer) ? Correct : Incorrect;
  }
  if (!number) return Unparsable;
  if (question.kind == LessonQuestion::Kind::Choice)
    return number == expected.numbers[0] ? Correct : Incorrect;
  if (std::ranges::any_of(expected.numbers,
                          [&](double value) { return is_accepted_number(question, value, text); }))
    return Correct;
  // The screen shows these as percentages, and no fraction exceeds 1.
  if (number > 1 && !text.contains('%') &&
      is_quantity(question, {"accuracy", "balanced_accuracy", "error", "precision", "recall", "specificity"}))
    return is_accepted_number(question, expected.numbers[0], text + "%") ? Correct : Incorrect;
  // A fixed answer of 42.9 may be a percentage, which 42.9% and 3/7 then express too.
  LessonQuestion as_fraction{
      .tolerance = question.tolerance.transform([](double tolerance) { return tolerance / 100; })};
  return question.answer && !parse_user_number(text) && !text.contains(',') &&
                 is_accepted_number(as_fraction, *question.answer / 100, text)
             ? Correct
             : Incorrect;
}

LocalizedText diagnose_number(const LessonQuestion& question, const ExpectedAnswer& expected,
                              const std::string& text) {
  const std::optional<double> value = parse_answer_number(text);
  if (!value || expected.numbers.empty() || question.kind == LessonQuestion::Kind::Choice) return {};
  const double target = expected.numbers[0];
  if (const std::optional<NumberToken> token = find_typed_precision(text);
      token && token->unit < 1 && token->is_rounding_of(target) && *value * target > 0)
    return "diagnosis.rounded"_t;
  for (const auto& [slip, message] : {std::pair(-target, "diagnosis.sign"_t),
                                      {1 - target, "diagnosis.complement"_t},
                                      {100 * target, "diagnosis.percent"_t},
                                      {target / 100, "diagnosis.fraction"_t},
                                      {2 * target, "diagnosis.double"_t},
                                      {target / 2, "diagnosis.half"_t},
                                      {target * std::numbers::ln2, "diagnosis.logarithm"_t},
                                      {target / std::numbers::ln2, "diagnosis.logarithm"_t}}) {
    if (std::abs(*value - slip) <= 0.005 * std::abs(slip)) return message;
  }
  return *value > target ? "diagnosis.high"_t : "diagnosis.low"_t;
}

LocalizedText format_answer(const LessonQuestion& question, const std::string& text, Language language) {
  const double index = parse_number(text).value_or(-1);
  return NumberRange{0, question.choices.size() - 1.0, true}.contains(index)
             ? question.choices[static_cast<std::size_t>(index)].get_text(language)
             : text;
}

LocalizedText format_expected_answer(const LessonQuestion& question, const ExpectedAnswer& expected,
                                     Language language) {
  std::vector<LocalizedText> values(expected.names.begin(), expected.names.end());
  for (const double number : expected.numbers)
    values.push_back(format_answer(question,
                                   question.answer ? format_round_trip(number)
                                                   : format_significant(number, std::abs(number) < 1 ? 4 : 6),
                                   language));
  return LocalizedText::join(values, "grading.or"_t);
}

StudentGrade grade_entry(const Lesson& lesson, const GradebookEntry& entry, const AnswerKey& key) {
  StudentGrade grade;
  for (const std::size_t step : lesson.list_question_steps()) {
    const LessonQuestion& question = lesson.get_question(step);
    const auto answer = entry.submission.answers.find(question.id);
    QuestionGrade& item = grade.questions.emplace_back(
        &question, step, answer != entry.submission.answers.end() ? answer->second : "",
        get_expected_answer(question, key[step]));
    item.verdict = judge_answer(question, item.expected, item.answer);
    item.is_overridden = entry.points.contains(question.id);
    item.points = item.is_overridden                 ? entry.points.at(question.id)
                  : item.verdict == Verdict::Correct ? question.points
                                                     : 0;
    grade.total += item.points;
  }
  // Sums such as 0.1 + 0.2 are exported.
  grade.total = std::round(grade.total * 1e9) / 1e9;
  return grade;
}

double compute_max_points(const Lesson& lesson) {
  double total = 0;
  for (const std::size_t step : lesson.list_question_steps()) total += lesson.get_question(step).points;
  return total;
}

}  // namespace coppice
