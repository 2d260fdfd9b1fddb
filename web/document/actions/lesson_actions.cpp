#include "document/actions/lesson_actions.h"

#include "document/actions/data_actions.h"
#include "document/bundled_lessons.h"
#include "document/lesson_file.h"
#include "document/lesson_state.h"
#include "document/project.h"
#include "support/strings.h"

namespace coppice {
namespace {

// Returns whether `document` has work that `initial` lacks, other than tables and their choices.
bool has_user_work(Document document, const Document& initial) {
  document.tables = initial.tables;
  document.inactive_choices = initial.inactive_choices;
  return static_cast<const UndoableState&>(document) != initial ||
         document.active_assignment != initial.active_assignment ||
         document.draft_assignment != initial.draft_assignment || !document.view.quiz_answers.empty() ||
         !document.view.selection.custom_row.empty();
}

bool is_preview(const Document& document) { return document.custom_lesson && document.teacher.draft; }

void clear_lesson_progress(const ActionContext& context) {
  Document& document = context.document;
  if (!document.lesson_answers.empty() && !is_preview(document)) context.archive_document();
  document.lesson_answers.clear();
  document.lesson_projects.clear();
}

// Undo would bring back another step's model without its masks and locks.
void clear_undo_history(const ActionContext& context) {
  context.workspace.history = {};
  context.workspace.history.record(context.document);
}

// Shows `step` as the student left it, or else as it begins.
void open_step_screen(const ActionContext& context, const Lesson& lesson, std::size_t step) {
  Document& document = context.document;
  const Document initial = load_step_document(lesson, step, document.student.id);
  const std::size_t state_step = lesson.find_state_step(step);
  TableMap tables = document.tables;
  tables.insert_range(initial.tables);
  // This fails on a first visit, and if the user has since closed the table that it needs.
  const Result<Document> stored = read_project(document.lesson_projects[state_step], tables, true);
  document.lesson_projects.erase(state_step);
  replace_screen(context, stored.value_or(initial));
  if (document.custom_lesson) clear_undo_history(context);
}

void set_lesson_step(const ActionContext& context, const Lesson& lesson, std::size_t step) {
  Document& document = context.document;
  const Document initial = load_step_document(lesson, step, document.student.id);
  document.lesson = {lesson.id, step};
  if (document.layout == initial.layout && !document.custom_lesson) return;
  document.layout = initial.layout;
  document.active_assignment = initial.active_assignment;
  document.view.maximized_card = initial.view.maximized_card;
  if (!initial.active_assignment.is_open(Area::Screens) && document.screen != initial.screen)
    document.switch_screen(initial.screen);
}

void restart_lesson(const ActionContext& context, const Lesson& lesson, std::size_t step) {
  clear_lesson_progress(context);
  // Without an ID there are no rows to show.
  needs_sign_in(context.document) ? replace_screen(context, {}) : open_step_screen(context, lesson, step);
  context.document.lesson = {lesson.id, step};
}

}  // namespace

void replace_screen(const ActionContext& context, Document next) {
  Document& document = context.document;
  merge_tables(next, document.tables);
  if (!document.data.file.empty() && !document.custom_lesson && !document.teacher.viewed_entry)
    store_table_choices(context);
  std::erase_if(document.inactive_choices,
                [&](const TableChoices& choices) { return choices.is_for_table(next.data); });
  next.inactive_choices = document.inactive_choices;
  next.lesson = document.lesson;
  next.lesson_answers = document.lesson_answers;
  next.lesson_projects = document.lesson_projects;
  next.custom_lesson = document.custom_lesson;
  next.student = document.student;
  next.teacher = document.teacher;
  next.teacher.edited_step.reset();
  document = std::move(next);

  Workspace& workspace = context.workspace;
  workspace.message.reset();
  workspace.failed_import.reset();
  workspace.needs_default_tree_type = false;
  workspace.playback = {.speed = workspace.playback.speed, .move_count = workspace.playback.move_count + 1};
}

void store_own_screen(const ActionContext& context) {
  if (std::string& project = context.document.teacher.own_project; project.empty())
    project = serialize_screen(context.document);
}

void restore_own_screen(const ActionContext& context, LessonsMode mode) {
  Document& document = context.document;
  const std::string project = std::exchange(document.teacher.own_project, {});
  replace_screen(context,
                 read_project(project, document.tables, true).value_or(make_initial_document(false)));
  document.teacher.viewed_entry.reset();
  document.screen = Screen::Lessons;
  context.view.lessons_mode = mode;
}

void GoToLessonStep::apply(const ActionContext& context) const {
  Document& document = context.document;
  const Lesson* current = find_open_lesson(document);
  const bool is_open = current != nullptr && current->id == position.lesson_id &&
                       (document.custom_lesson || document.screen != Screen::Lessons);
  const Lesson* lesson = is_open ? current : find_bundled_lesson(position.lesson_id);
  context.workspace.requested_lesson =
      get_bundled_lessons().empty() && !is_open ? std::optional(position) : std::nullopt;
  if (lesson == nullptr || position.step >= lesson->steps.size()) return;

  const std::size_t current_step = document.lesson.value_or(LessonPosition()).step;
  if (!is_open) {
    const auto differs_from = [&](const Document& other) { return has_user_work(document, other); };
    if (std::ranges::all_of(std::array{Document(), make_initial_document(false), make_initial_document(true)},
                            differs_from) &&
        document.lesson_answers.empty())
      context.archive_document();
    clear_lesson_progress(context);
    document.custom_lesson.reset();
    document.student = {};
    document.teacher.viewed_entry.reset();
    document.teacher.own_project.clear();
    open_step_screen(context, *lesson, position.step);
  } else if (lesson->find_state_step(current_step) != lesson->find_state_step(position.step)) {
    if (!document.custom_lesson && has_user_work(document, load_step_document(*lesson, current_step, "")))
      context.archive_document();
    document.lesson_projects[lesson->find_state_step(current_step)] = serialize_screen(document);
    open_step_screen(context, *lesson, position.step);
  }
  set_lesson_step(context, *lesson, position.step);
}

void StartLesson::apply(const ActionContext& context) const {
  Document& document = context.document;
  if (step >= lesson->steps.size())
    return context.report_status(make_failure("lesson_file.no_step"_t(step + 1)));
  if (document.teacher.draft) store_own_screen(context);
  clear_lesson_progress(context);
  document.custom_lesson = lesson;
  document.student = {};
  restart_lesson(context, *lesson, step);
}

void SetStudent::apply(const ActionContext& context) const {
  Document& document = context.document;
  if (std::max(student.id.size(), student.name.size()) > kMaxStudentNameBytes)
    return context.report_status(
        make_failure("lesson_file.long_text"_t("student.name"_t, kMaxStudentNameBytes)));
  const bool is_same_student = fold_text(student.id) == fold_text(document.student.id);
  const bool is_correction = !document.student.id.empty() && !student.id.empty();
  const LessonPtr lesson = document.custom_lesson;
  if (!lesson || is_same_student || (is_correction && !lesson->variant_fraction)) {
    document.student = student;
    return;
  }
  const auto answers = is_correction ? document.lesson_answers : decltype(document.lesson_answers)();
  clear_lesson_progress(context);
  document.student = student;
  restart_lesson(context, *lesson,
                 is_preview(document) ? document.lesson.value_or(LessonPosition()).step : 0);
  document.lesson_answers = answers;
  if (is_correction) context.workspace.message = {"student.other_rows"_t(student.id)};
}

void ResumeSubmission::apply(const ActionContext& context) const {
  Document& document = context.document;
  const LessonPtr lesson = document.custom_lesson;
  clear_lesson_progress(context);
  document.student = submission.student;
  document.lesson_projects = submission.states;
  for (const std::size_t step : lesson->list_question_steps()) {
    if (const auto answer = submission.answers.find(lesson->get_question(step).id);
        answer != submission.answers.end())
      document.lesson_answers[step] = {answer->second, LessonAnswer::Outcome::Unchecked};
  }
  open_step_screen(context, *lesson, 0);
  set_lesson_step(context, *lesson, 0);
}

void ResetLessonStep::apply(const ActionContext& context) const {
  const Document& document = context.document;
  if (const Lesson* lesson = find_open_lesson(document); lesson != nullptr && document.lesson)
    replace_screen(context, load_step_document(*lesson, document.lesson->step, document.student.id));
}

void SetLessonAnswer::apply(const ActionContext& context) const {
  if (answer.text.size() > kMaxLessonTextBytes)
    return context.report_status(
        make_failure("lesson_file.long_text"_t("lessons.your_answer"_t, kMaxLessonTextBytes)));
  if (const auto& position = context.document.lesson)
    context.document.lesson_answers[position->step] = answer;
}

void LeaveLesson::apply(const ActionContext& context) const {
  Document& document = context.document;
  const bool was_preview = is_preview(document);
  const bool was_custom = document.custom_lesson != nullptr;
  // Its link or file may be the only other copy.
  if (was_custom && !was_preview && document.lesson_answers.empty()) context.archive_document();
  clear_lesson_progress(context);
  // The step's screen must not outlast its masks and locks.
  if (was_custom) restore_own_screen(context, was_preview ? LessonsMode::Editor : LessonsMode::Library);
  if (std::exchange(document.layout, {}).controls) document.active_assignment = {};
  document.lesson.reset();
  document.custom_lesson.reset();
  document.student = {};
  if (was_custom) clear_undo_history(context);
  // A lesson's states leave out the committee, unless they are about it.
  if (document.screen != Screen::Voting && document.voting == VotingConfig() &&
      context.get_data().prepared->train.size() >= kMinWeakCommitteeRows)
    document.voting.custom_ensemble = make_weak_committee_spec();
  if (is_finished && !was_custom) document.switch_screen(Screen::Lessons);
}

}  // namespace coppice
