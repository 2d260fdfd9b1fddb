#pragma once

#include "support/localized_text.h"

namespace coppice {

// The value at a question's `answer_path`, for one student.
struct ExpectedAnswer {
  std::string path;
  LocalizedText description;  // such as "Gain of outlook, at the root"
  // One of these holds the value, followed by those that tie with it. Both are empty after an error.
  std::vector<double> numbers;
  std::vector<std::string> names;
  LocalizedText error;
  std::vector<LocalizedText> calculation;
  bool is_visible = false;  // on the student's screen; only LessonQuery::Kind::Visibility sets it

  [[nodiscard]] bool has_value() const { return !numbers.empty() || !names.empty(); }
};

// Indexed by step.
using AnswerKey = std::vector<ExpectedAnswer>;

}  // namespace coppice
