// Compares answers with their expected values, and adds up points.
#pragma once

#include "document/gradebook.h"
#include "grading/expected_answer.h"

namespace coppice {

// The teacher decides the last two: text that is not a number or a choice, and an answer with no expected
// value.
enum class Verdict : std::uint8_t { Correct, Incorrect, Unanswered, Unparsable, NeedsReview };

// Also accepts a decimal comma where it cannot be a thousands separator.
std::optional<double> parse_answer_number(std::string text);

// Returns `computed`, or else the question's fixed answer.
ExpectedAnswer get_expected_answer(const LessonQuestion& question, const ExpectedAnswer& computed);
// `expected` is from get_expected_answer().
Verdict judge_answer(const LessonQuestion& question, const ExpectedAnswer& expected, const std::string& text);
// Names the likely slip behind an incorrect number, such as a logarithm in another base. May be empty.
LocalizedText diagnose_number(const LessonQuestion& question, const ExpectedAnswer& expected,
                              const std::string& text);

LocalizedText format_answer(const LessonQuestion& question, const std::string& text, Language language);
// Includes the values that tie.
LocalizedText format_expected_answer(const LessonQuestion& question, const ExpectedAnswer& expected,
                                     Language language);

struct QuestionGrade {
  const LessonQuestion* question;
  std::size_t step;
  std::string answer;
  ExpectedAnswer expected;
  Verdict verdict;
  double points = 0;
  bool is_overridden = false;

  [[nodiscard]] bool needs_teacher() const { return !is_overridden && verdict >= Verdict::Unparsable; }
};

struct StudentGrade {
  std::vector<QuestionGrade> questions;
  double total = 0;
};

// The result points into `lesson`.
StudentGrade grade_entry(const Lesson& lesson, const GradebookEntry& entry, const AnswerKey& key);
double compute_max_points(const Lesson& lesson);

}  // namespace coppice
