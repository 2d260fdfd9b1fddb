// Actions on the lesson that a teacher is writing.
#pragma once

#include "document/action.h"

namespace coppice {

struct SetLessonsMode {
  static constexpr Area kLockedBy = Area::Screens;
  LessonsMode mode;
  void apply(const ActionContext& context) const;
};

// Opens `lesson` in the editor. The previous draft and its gradebook go to the earlier work. Null only closes
// those.
struct OpenDraft {
  LessonPtr lesson;
  void apply(const ActionContext& context) const;
};

struct EditDraft {
  std::function<void(Lesson&)> edit;
  bool discards_work = false;  // the previous draft goes to the earlier work
  void apply(const ActionContext& context) const;
};

inline bool can_add_step(const Document& document) {
  return document.screen != Screen::Lessons && !document.lesson && !document.teacher.viewed_entry &&
         document.active_assignment.is_open(Area::Screens);
}

// Appends the screen as a step, and opens its editor. Without a draft, it starts one with `new_lesson_id`.
struct AddStep {
  std::string new_lesson_id;
  void apply(const ActionContext& context) const;
};

// Makes the screen the state of `step`, by default the one that is being edited.
struct CaptureStepState {
  std::optional<std::size_t> step;
  void apply(const ActionContext& context) const;
};

// Shows the step's screen with its editor or, if `step` is unset, closes the editor.
struct EditStep {
  static constexpr bool kRestoresViewState = true;
  std::optional<std::size_t> step;
  void apply(const ActionContext& context) const;
};

// An unset `destination` deletes the step. Every other step keeps its screen.
struct MoveStep {
  std::size_t step;
  std::optional<std::size_t> destination;
  void apply(const ActionContext& context) const;
};

// Returns an ID that no question of `lesson` has or has had.
std::string make_question_id(const Lesson& lesson);

}  // namespace coppice
