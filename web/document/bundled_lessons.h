// The lessons, assignments and decks in assets/lessons. The shell provides them with the code of the Lessons
// screen.
#pragma once

#include "document/document.h"

namespace coppice {

void provide_lesson(std::string_view json);
const std::vector<Lesson>& get_bundled_lessons();
// These return null if there is no such lesson.
const Lesson* find_bundled_lesson(std::string_view id);
// The lesson that `document` is at a step of.
const Lesson* find_open_lesson(const Document& document);

inline bool is_presenting(const Document& document) {
  const Lesson* lesson = find_open_lesson(document);
  return lesson != nullptr && lesson->mode == Lesson::Mode::Slides;
}

inline bool needs_sign_in(const Document& document) {
  return document.custom_lesson && document.custom_lesson->needs_student() && document.student.id.empty();
}

}  // namespace coppice
