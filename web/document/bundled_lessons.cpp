#include "document/bundled_lessons.h"

#include "document/lesson_file.h"

namespace coppice {
namespace {

std::vector<Lesson> bundled_lessons;

}  // namespace

// A test reads every bundled file, so value() cannot fail.
void provide_lesson(std::string_view json) {
  const LessonPtr lesson = parse_lesson(json).value();
  if (find_bundled_lesson(lesson->id) == nullptr) bundled_lessons.push_back(*lesson);
}

const std::vector<Lesson>& get_bundled_lessons() { return bundled_lessons; }

const Lesson* find_bundled_lesson(std::string_view id) {
  const auto found = std::ranges::find(bundled_lessons, id, &Lesson::id);
  return found != bundled_lessons.end() ? &*found : nullptr;
}

const Lesson* find_open_lesson(const Document& document) {
  if (!document.lesson) return nullptr;
  const Lesson* lesson =
      document.custom_lesson ? document.custom_lesson.get() : find_bundled_lesson(document.lesson->lesson_id);
  return lesson != nullptr && document.lesson->step < lesson->steps.size() ? lesson : nullptr;
}

}  // namespace coppice
