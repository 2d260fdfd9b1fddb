// One document for practice, graded work and slides: a list of steps, each with text, a project and perhaps a
// question. docs/lessons.md describes its file format.
#pragma once

#include "document/step_layout.h"
#include "experiment/experiment.h"

namespace coppice {

// An author's text, with *asterisks* for emphasis.
struct Translations {
  std::map<std::string, std::string> by_code;  // the empty code serves every language

  bool operator==(const Translations&) const = default;
  [[nodiscard]] bool empty() const { return by_code.empty(); }
  // Falls back to English, and then to any language.
  [[nodiscard]] std::string get_source(Language language) const;
  [[nodiscard]] LocalizedText get_text(Language language) const;
};

struct LessonQuestion {
  // What a student enters. `Prediction` is a class or, in regression, a number.
  enum class Kind : std::uint8_t { Number, Feature, Prediction, Choice, FreeText };
  static constexpr std::array<std::string_view, 3> kValueKindNames{"number", "feature", "prediction"};

  std::string id;
  Kind kind = Kind::Number;
  Translations text;
  double points = 1;
  std::vector<Translations> choices;
  // At most one of these is set. A draft, and the students' copy of a graded lesson, may have neither.
  std::optional<double> answer;  // a number, or a choice's index
  std::string answer_path;
  std::optional<double> tolerance;  // unset: any rounding to three digits or decimals is right
  bool masks_answer = false;
  Translations explanation;
  Translations hint;  // after a wrong answer

  // Also sets `kind`.
  void set_answer_path(std::string path);
};

struct LessonStep {
  Translations title;
  Translations text;
  std::string state;  // a project's JSON, whose tables are the lesson's; empty to keep the previous step's
  std::optional<StepLayout> layout;  // unset: the previous step's, unless this one has a state
  std::optional<LessonQuestion> question;
};

struct Lesson {
  enum class Mode : std::uint8_t { Practice, Graded, Slides };
  static constexpr std::array<std::string_view, 3> kModeNames{"practice", "graded", "slides"};

  std::string id;
  Translations title;
  Translations description;
  Mode mode = Mode::Practice;
  std::optional<double>
      variant_fraction;  // of each table's rows; if set, each student also has their own seed
  bool is_for_students = false;
  TableMap tables;
  std::vector<LessonStep> steps;
  double last_question_number = 0;  // includes deleted questions, whose IDs submissions may still have

  // make_lesson() sets these.
  std::string json;
  std::size_t answer_hash = 0;  // of all that the expected answers depend on

  [[nodiscard]] bool needs_student() const {
    return mode == Mode::Graded || (mode == Mode::Practice && variant_fraction);
  }
  // Returns the last step up to `step` that has a state, or else 0.
  [[nodiscard]] std::size_t find_state_step(std::size_t step) const;
  [[nodiscard]] std::optional<StepLayout> find_layout(std::size_t step) const;
  [[nodiscard]] std::vector<std::size_t> list_question_steps() const;
  // Returns the largest N among the IDs qN, or 0.
  [[nodiscard]] double find_max_question_number() const;
  // Requires that the step has one.
  [[nodiscard]] const LessonQuestion& get_question(std::size_t step) const;
  [[nodiscard]] LocalizedText get_title(Language language) const {
    return title.empty() ? id : title.get_text(language);
  }
};

using LessonPtr = std::shared_ptr<const Lesson>;

}  // namespace coppice
