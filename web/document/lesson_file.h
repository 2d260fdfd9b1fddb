// Reads and writes a lesson's JSON. Released files must always open, as projects must.
#pragma once

#include "document/lesson.h"

namespace coppice {

inline constexpr std::size_t kMaxLessonSteps = 200;
inline constexpr std::size_t kMaxLessonCells = 1'000'000;
inline constexpr std::size_t kMaxChoices = 26;
inline constexpr std::size_t kMaxLessonTextBytes = 20'000;
inline constexpr NumberRange kPointsRange{.low = 0, .high = 1e6};

// Finishes a lesson that was read or edited: drops the tables that no step uses, and serializes it.
Result<LessonPtr> make_lesson(Lesson lesson);

// Replaces each text by its version in `language`, stored under `code`.
void keep_one_language(Lesson& lesson, Language language, std::string_view code);

// Returns null after an error.
LessonPtr read_lesson(JsonObjectReader reader);
Result<LessonPtr> parse_lesson(std::string_view json);

}  // namespace coppice
