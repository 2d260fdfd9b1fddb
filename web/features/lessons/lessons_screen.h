#pragma once

#include "features/common/screen_model.h"
#include "features/lessons/lesson_thumbnail.h"

namespace coppice {

// A student, and a user without a draft, see only the library.
inline LessonsMode get_effective_lessons_mode(const Document& document) {
  const LessonPtr& draft = document.teacher.draft;
  if (!draft || document.custom_lesson) return LessonsMode::Library;
  const bool has_gradebook = draft->mode == Lesson::Mode::Graded || document.teacher.gradebook;
  return std::min(document.view.lessons_mode, has_gradebook ? LessonsMode::Gradebook : LessonsMode::Editor);
}

class LessonsScreen final : public ScreenModel {
 public:
  using ScreenModel::ScreenModel;
  Status refresh() override;
  ScreenContent make_content() override;

  // Those of the first lessons, until all have been made.
  [[nodiscard]] const std::vector<LessonThumbnail>& get_thumbnails() const { return thumbnails_; }

 private:
  std::vector<LessonThumbnail> thumbnails_;
};

}  // namespace coppice
