// Actions that move through a lesson and answer its questions.
#pragma once

#include "document/action.h"

namespace coppice {

// Some steps bring their own document. What the user did with the previous one returns when they go back to
// it, and also stays in the undo history and the earlier work. Their tables stay open throughout.
struct GoToLessonStep {
  static constexpr bool kRestoresViewState = true;
  LessonPosition position;
  void apply(const ActionContext& context) const;
};

// Starts a lesson that is not bundled. One that needs a student's ID first asks for it.
struct StartLesson {
  static constexpr bool kRestoresViewState = true;
  LessonPtr lesson;
  std::size_t step = 0;
  void apply(const ActionContext& context) const;
};

// Another ID starts the lesson again, on that student's rows. An empty one asks for it.
struct SetStudent {
  static constexpr bool kRestoresViewState = true;
  Student student;
  void apply(const ActionContext& context) const;
};

// Restores the student, the answers and the screens of a file that was saved from the open lesson.
struct ResumeSubmission {
  static constexpr bool kRestoresViewState = true;
  Submission submission;
  void apply(const ActionContext& context) const;
};

// Returns the screen to the state that the step begins with.
struct ResetLessonStep {
  static constexpr bool kRestoresViewState = true;
  void apply(const ActionContext& context) const;
};

// Answers the current step's question.
struct SetLessonAnswer {
  LessonAnswer answer;
  void apply(const ActionContext& context) const;
};

// A finished lesson returns to the list of lessons, and a teacher's preview to the editor.
struct LeaveLesson {
  static constexpr bool kRestoresViewState = true;
  bool is_finished;
  void apply(const ActionContext& context) const;
};

// For other actions. Shows the screen of `next`, and keeps the user's tables, lesson and teacher's work.
void replace_screen(const ActionContext& context, Document next);
// Stores the teacher's screen, unless one is stored already, and later returns to it on the Lessons screen.
void store_own_screen(const ActionContext& context);
void restore_own_screen(const ActionContext& context, LessonsMode mode);

}  // namespace coppice
