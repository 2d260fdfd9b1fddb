// What a student hands in. docs/lessons.md describes its file format.
#pragma once

#include "document/lesson.h"

namespace coppice {

inline constexpr std::size_t kMaxStudentNameBytes = 200;

struct Student {
  std::string id;
  std::string name;
};

struct Submission {
  std::string lesson_id;
  Student student;
  std::map<std::string, std::string> answers;  // as typed, by question ID; a choice's is its index
  std::map<std::size_t, std::string> states;   // the projects that the student changed, by their first step
};

// Ignores other keys, such as a total: nothing but the answers counts.
Submission read_submission(JsonObjectReader reader);
// Also fails for another lesson's submission.
Result<Submission> parse_submission(std::string_view json, const Lesson& lesson);
// `lesson`, if given, tells which answers are choices, and so are written as numbers.
std::string serialize_submission(const Submission& submission, const Lesson* lesson = nullptr);

}  // namespace coppice
