#include "document/actions/authoring_actions.h"

#include "document/actions/lesson_actions.h"
#include "document/lesson_file.h"
#include "document/lesson_state.h"

namespace coppice {
namespace {

// Runs `edit` while every step has its own state and layout. A state that repeats the previous one is then
// dropped again.
void edit_independent_steps(Lesson& lesson, const std::function<void()>& edit) {
  std::vector<LessonStep>& steps = lesson.steps;
  for (std::size_t index = steps.size(); index-- > 0;) {
    steps[index].layout = lesson.find_layout(index);
    steps[index].state = steps[lesson.find_state_step(index)].state;
  }
  edit();
  for (std::size_t index = steps.size(); index-- > 1;) {
    if (steps[index].state != steps[index - 1].state) continue;
    steps[index].state.clear();
    if (!steps[index].layout && steps[index - 1].layout) steps[index].layout = StepLayout();
  }
}

std::string capture_screen(const ActionContext& context, Lesson& lesson) {
  return capture_step_state(context.document, &context.get_data().prepared->schema, lesson);
}

bool check_screen_is_valid(const ActionContext& context) {
  if (!context.get_data().is_valid())
    context.report_status(make_failure("author.invalid_screen"_t(context.get_data().error)));
  return context.get_data().is_valid();
}

StepLayout make_default_layout(Lesson::Mode mode) {
  if (mode == Lesson::Mode::Practice) return {};
  if (mode == Lesson::Mode::Slides) return {.controls = {{"playback", "scores"}}};
  return {.controls = {{"playback", "narration", "scores"}}};
}

}  // namespace

void SetLessonsMode::apply(const ActionContext& context) const {
  if (context.document.screen != Screen::Lessons) context.document.switch_screen(Screen::Lessons);
  context.workspace.playback.is_playing = false;
  context.view.maximized_card.clear();
  context.view.lessons_mode = mode;
}

void OpenDraft::apply(const ActionContext& context) const {
  Document& document = context.document;
  if (document.lesson) LeaveLesson{false}.apply(context);
  if (document.teacher.draft) context.archive_document();
  document.teacher = {lesson};
  SetLessonsMode{lesson ? LessonsMode::Editor : LessonsMode::Library}.apply(context);
}

void EditDraft::apply(const ActionContext& context) const {
  LessonPtr& draft = context.document.teacher.draft;
  if (!draft) return;
  Lesson lesson = *draft;
  lesson.last_question_number = std::max(lesson.last_question_number, lesson.find_max_question_number());
  edit(lesson);
  const Result<LessonPtr> edited = make_lesson(std::move(lesson));
  if (!edited) return context.report_status(make_failure(edited.error()));
  if (discards_work) context.archive_document();
  draft = *edited;
}

void AddStep::apply(const ActionContext& context) const {
  TeacherWork& work = context.document.teacher;
  if (!check_screen_is_valid(context)) return;
  if (!work.draft) work.draft = make_lesson({.id = new_lesson_id, .mode = Lesson::Mode::Graded}).value();
  const std::size_t step_count = work.draft->steps.size();
  EditDraft{[&](Lesson& lesson) {
    edit_independent_steps(lesson, [&] {
      lesson.steps.push_back(
          {.state = capture_screen(context, lesson), .layout = make_default_layout(lesson.mode)});
    });
  }}.apply(context);
  if (work.draft->steps.size() > step_count) work.edited_step = step_count;
}

void CaptureStepState::apply(const ActionContext& context) const {
  const std::optional<std::size_t> target = step ? step : context.document.teacher.edited_step;
  if (!target || !check_screen_is_valid(context)) return;
  EditDraft{[&, index = *target](Lesson& lesson) {
              edit_independent_steps(lesson,
                                     [&] { lesson.steps[index].state = capture_screen(context, lesson); });
            },
            step.has_value()}
      .apply(context);
  context.document.teacher.edited_step = target;
}

void EditStep::apply(const ActionContext& context) const {
  Document& document = context.document;
  if (step) {
    Document next = load_authored_document(*document.teacher.draft, *step);
    next.layout = {};
    next.draft_assignment = document.draft_assignment;
    // The step keeps its locks unless its screen is captured again.
    next.active_assignment = {};
    replace_screen(context, next);
  }
  document.teacher.edited_step = step;
}

void MoveStep::apply(const ActionContext& context) const {
  const auto move_step = [this](Lesson& lesson) {
    edit_independent_steps(lesson, [&] {
      const LessonStep moved = lesson.steps[step];
      lesson.steps.erase(lesson.steps.begin() + static_cast<std::ptrdiff_t>(step));
      if (destination)
        lesson.steps.insert(lesson.steps.begin() + static_cast<std::ptrdiff_t>(*destination), moved);
    });
  };
  EditDraft{move_step, !destination}.apply(context);
  context.document.teacher.edited_step.reset();
}

std::string make_question_id(const Lesson& lesson) {
  return "q" +
         format_round_trip(std::max(lesson.last_question_number, lesson.find_max_question_number()) + 1);
}

}  // namespace coppice
