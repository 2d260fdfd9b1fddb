// Parses arbitrary bytes as a lesson, and checks that it and its students' copy parse again. Computes the
// keys of the cheap ones.
#include "document/lesson_file.h"
#include "document/lesson_state.h"
#include "fuzz/fuzz_targets.h"
#include "grading/answer_key.h"

namespace coppice {

void fuzz_lesson(std::string_view bytes) {
  const Result<LessonPtr> lesson = parse_lesson(bytes);
  if (!lesson) return;
  const Result<LessonPtr> written = parse_lesson((*lesson)->json);
  require(written && (*written)->json == (*lesson)->json);
  require(parse_lesson(make_student_lesson(*lesson)->json).has_value());
  bool is_cheap = true;
  for (std::size_t step = 0; step < (*lesson)->steps.size(); ++step) {
    const Document document = load_step_document(**lesson, step, "s1");
    const bool has_few_rounds =
        document.screen == Screen::Boosting && document.boosting.base_override.empty() &&
        document.boosting.get_value(Setting::Size, Task::Classification) == SettingValue(3.0);
    is_cheap &= document.data.size <= 260 && (document.screen == Screen::Tree || has_few_rounds);
  }
  if (is_cheap) require(compute_answer_key(**lesson, "s1").size() == (*lesson)->steps.size());
}

}  // namespace coppice
