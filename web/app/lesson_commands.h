// What the command line, the API and workers do with a lesson. The code is in the part of the module that is
// linked on first use, so it is reached through a table.
#pragma once

#include "document/gradebook.h"

namespace coppice {

struct LessonCommands {
  std::string (*answer_queries)(std::string_view request);
  Result<std::string> (*write_key)(std::string_view lesson_json, const std::string& student_id, bool as_json);
  // Returns the grades as JSON and as CSV.
  Result<std::pair<std::string, std::string>> (*write_grades)(std::string_view lesson_json,
                                                              std::span<const SubmissionSource> sources);
};

// Requires is_linked(Screen::Lessons).
const LessonCommands* get_lesson_commands();

}  // namespace coppice
