#include "features/lessons/lessons_screen.h"

#include "document/actions/authoring_actions.h"

namespace coppice {

Status LessonsScreen::refresh() {
  // One per frame.
  if (thumbnails_.size() < get_bundled_lessons().size() &&
      get_effective_lessons_mode(context_.document) == LessonsMode::Library) {
    thumbnails_.emplace_back(get_bundled_lessons()[thumbnails_.size()]);
    context_.budget.request_frame();
  }
  return {};
}

ScreenContent LessonsScreen::make_content() {
  const Document& document = context_.document;
  const LessonsMode mode = get_effective_lessons_mode(document);
  ScreenContent content{.card_grid = {{1, {{"lessons", 1, {{"list", "screen.lessons"_t}}}}}}};
  if (mode == LessonsMode::Editor)
    content.card_grid = {
        {1,
         {{"draft", 0.3F, {{"settings", "author.settings"_t}}},
          {.id = "draft_steps", .width = 0.7F, .tabs = {{"list", "author.steps"_t}}, .is_tall = true}}}};
  if (mode == LessonsMode::Gradebook)
    content.card_grid = {{1,
                          {{.id = "gradebook",
                            .width = 0.6F,
                            .tabs = {{"table", "grading.gradebook"_t}, {"rejected", "grading.rejected"_t}},
                            .is_tall = true},
                           {.id = "graded_answer",
                            .width = 0.4F,
                            .tabs = {{"only", "grading.by_question"_t}},
                            .is_tall = true}}}};
  if (!document.teacher.draft || document.custom_lesson) return content;
  std::vector labels{"author.library"_t, "author.my_lesson"_t};
  if (document.teacher.draft->mode == Lesson::Mode::Graded || document.teacher.gradebook)
    labels.push_back("grading.gradebook"_t);
  content.mode_selector = {"course", labels, std::to_underlying(mode), [](std::size_t index) -> Action {
                             return SetLessonsMode{static_cast<LessonsMode>(index)};
                           }};
  return content;
}

}  // namespace coppice
