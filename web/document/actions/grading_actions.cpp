#include "document/actions/grading_actions.h"

#include <set>

#include "document/actions/authoring_actions.h"
#include "document/actions/lesson_actions.h"
#include "document/lesson_state.h"
#include "document/project.h"

namespace coppice {

void AddSubmissions::apply(const ActionContext& context) const {
  const Lesson& lesson = *context.document.teacher.draft;
  EditGradebook{[&](Gradebook& gradebook) {
    std::set<std::pair<std::string, std::string>> known_files;
    const auto identify_file = [](const RejectedFile& file) {
      return std::pair(file.file_name,
                       file.duplicate ? serialize_submission(file.duplicate->submission) : file.message);
    };
    for (const GradebookEntry& entry : gradebook.entries)
      known_files.emplace(entry.file_name, serialize_submission(entry.submission));
    for (const RejectedFile& file : gradebook.rejected_files) known_files.insert(identify_file(file));
    for (const SubmissionSource& source : sources) {
      const std::size_t rejected_count = gradebook.rejected_files.size();
      gradebook.add_source(source, lesson, context.language);
      if (gradebook.rejected_files.size() > rejected_count &&
          known_files.contains(identify_file(gradebook.rejected_files.back())))
        gradebook.rejected_files.pop_back();
    }
  }}.apply(context);
  SetLessonsMode{LessonsMode::Gradebook}.apply(context);
}

void EditGradebook::apply(const ActionContext& context) const {
  if (discards_work) context.archive_document();
  GradebookPtr& stored = context.document.teacher.gradebook;
  Gradebook gradebook = stored ? *stored : Gradebook();
  edit(gradebook);
  stored = make_gradebook(std::move(gradebook));
}

void UseDuplicate::apply(const ActionContext& context) const {
  EditGradebook{[&](Gradebook& gradebook) {
    RejectedFile& file = gradebook.rejected_files[rejected_index];
    const GradebookEntry entry = file.duplicate.value_or(GradebookEntry());
    const std::optional<std::size_t> index = gradebook.find_student(entry.submission.student.id);
    if (!index) {
      gradebook.entries.push_back(entry);
      gradebook.rejected_files.erase(gradebook.rejected_files.begin() +
                                     static_cast<std::ptrdiff_t>(rejected_index));
      return;
    }
    const GradebookEntry replaced = std::exchange(gradebook.entries[*index], entry);
    file = {
        replaced.file_name,
        "submission.duplicate"_t(replaced.submission.student.id, entry.file_name).translate(context.language),
        replaced};
  }}.apply(context);
}

void OpenStudentWork::apply(const ActionContext& context) const {
  TeacherWork& work = context.document.teacher;
  const Lesson& lesson = *work.draft;
  const Submission& submission = work.gradebook->entries[entry_index].submission;
  const Document initial = load_step_document(lesson, step, submission.student.id);
  const auto state = submission.states.find(lesson.find_state_step(step));
  const Result<Document> stored =
      state != submission.states.end() ? read_project(state->second, initial.tables, true) : initial;
  Document next = stored.value_or(initial);
  next.layout = {};
  next.active_assignment = {};
  if (next.screen == Screen::Lessons) next.screen = initial.screen;
  store_own_screen(context);
  replace_screen(context, next);
  work.viewed_entry = entry_index;
  if (!stored) context.report_status(make_failure("grading.state_unreadable"_t(stored.error())));
}

void CloseStudentWork::apply(const ActionContext& context) const {
  restore_own_screen(context, LessonsMode::Gradebook);
}

}  // namespace coppice
