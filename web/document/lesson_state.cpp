#include "document/lesson_state.h"

#include "document/lesson_file.h"
#include "document/project.h"
#include "document/table_editor.h"
#include "experiment/used_columns.h"
#include "support/json.h"
#include "support/strings.h"

namespace coppice {
namespace {

// Any change here changes the rows of students who have already handed in.
Seed derive_student_seed(const std::string& lesson_id, const std::string& student_id) {
  constexpr Seed kSeedCount = 999'999'999;
  Seed seed = lesson_id.size();
  for (const unsigned char byte : lesson_id) seed = Random::derive_seed(seed, byte);
  for (const char32_t code : fold_text(student_id)) seed = Random::derive_seed(seed, code);
  return 1 + seed % kSeedCount;
}

void remove_course_work(Document& document) {
  document.inactive_choices.clear();
  document.lesson.reset();
  document.lesson_answers.clear();
  document.lesson_projects.clear();
  document.custom_lesson.reset();
  document.student = {};
  document.teacher = {};
}

bool has_same_work(UndoableState state, const UndoableState& initial) {
  state.tables = initial.tables;
  state.inactive_choices = initial.inactive_choices;
  return state == initial;
}

}  // namespace

void apply_variant(const Lesson& lesson, const std::string& student_id, DataSpec& data, SplitSpec& split,
                   Seed& seed) {
  if (!lesson.variant_fraction || student_id.empty()) return;
  seed = derive_student_seed(lesson.id, student_id);
  const double fraction = *lesson.variant_fraction;
  if (fraction == 1) return;
  data.steps.insert(data.steps.begin(),
                    {.kind = PreparationStep::Kind::Sample, .fraction = fraction, .seed = seed});
  for (HoldOutSpec* holdout : {&split.test, &split.validation})
    holdout->after_row = std::ceil(holdout->after_row * fraction);
}

Document load_authored_document(const Lesson& lesson, std::size_t step) {
  // read_lesson() has checked every state.
  Document document = read_project(lesson.steps[lesson.find_state_step(step)].state, lesson.tables, true)
                          .value_or(Document());
  remove_course_work(document);
  return document;
}

Document load_step_document(const Lesson& lesson, std::size_t step, const std::string& student_id) {
  Document document = load_authored_document(lesson, step);
  apply_variant(lesson, student_id, document.data, document.split, document.seed);
  // Other rows would give other answers.
  if (lesson.variant_fraction && document.active_assignment.is_open(Area::Data))
    document.active_assignment.access[std::to_underlying(Area::Data)] = AssignmentConfig::Access::Locked;
  const std::vector<std::string> nothing;
  const bool has_state = !lesson.steps[lesson.find_state_step(step)].state.empty();
  apply_layout(document,
               has_state ? lesson.find_layout(step).value_or(document.layout) : StepLayout{nothing, nothing});
  document.layout.is_embedded = false;
  return document;
}

void apply_layout(Document& document, const StepLayout& layout) {
  using enum AssignmentConfig::Access;
  document.layout = layout;
  if (layout != StepLayout()) document.view.is_simple = false;
  if (!layout.controls) return;
  const auto set_access = [&](Area area, std::string_view prefix, AssignmentConfig::Access otherwise) {
    const bool has_control =
        std::ranges::any_of(*layout.controls, [&](const std::string& id) { return id.starts_with(prefix); });
    AssignmentConfig::Access& access = document.active_assignment.access[std::to_underlying(area)];
    access = has_control ? Open : std::max(access, otherwise);
  };
  set_access(Area::Data, "data", Locked);
  set_access(Area::Model, "model", Locked);
  set_access(Area::Screens, "screens", Hidden);
}

void merge_tables(Document& document, const TableMap& other_tables) {
  const TableMap own_tables = std::exchange(document.tables, other_tables);
  for (std::string* name : {&document.data.file, &document.data.test_file, &document.data.validation_file}) {
    if (name->empty()) continue;
    const std::shared_ptr<const Table>& table = own_tables.at(*name);
    const auto is_equal = [&](const auto& entry) {
      return entry.second == table || entry.second->has_same_cells(*table);
    };
    if (document.tables.contains(*name) && !is_equal(*document.tables.find(*name))) {
      const auto equal_entry = std::ranges::find_if(document.tables, is_equal);
      *name = equal_entry != document.tables.end() ? equal_entry->first
                                                   : make_unique_name(document.tables, *name);
    }
    document.tables.try_emplace(*name, table);
  }
}

std::string serialize_screen(Document document) {
  remove_course_work(document);
  return write_project(document, nullptr, ProjectPurpose::Autosave);
}

std::string capture_step_state(Document document, const Schema* schema, Lesson& lesson) {
  remove_course_work(document);
  document.visited_screens.clear();
  document.visited_compare_modes.clear();
  document.draft_assignment = {};
  document.layout = {};
  document.view.lessons_mode = LessonsMode::Library;
  merge_tables(document, lesson.tables);
  lesson.tables = document.tables;
  // In the key order that reading gives, so that equal states have equal text.
  return Json::parse(write_project(document, schema, ProjectPurpose::File)).dump();
}

LessonPtr make_student_lesson(const LessonPtr& lesson) {
  if (lesson->is_for_students && lesson->mode != Lesson::Mode::Graded) return lesson;
  Lesson copy = *lesson;
  copy.is_for_students = true;
  copy.tables.clear();
  for (std::size_t index = 0; index < copy.steps.size(); ++index) {
    LessonStep& step = copy.steps[index];
    if (Document document = load_authored_document(*lesson, index);
        !step.state.empty() && !get_used_tables(document).empty()) {
      Experiment experiment = make_displayed_experiment(document, nullptr);
      remove_unused_columns(experiment);
      document.data = experiment.data;
      document.tables = experiment.tables;
      if (!step.layout) step.layout = document.layout;
      step.state = capture_step_state(document, nullptr, copy);
    }
    if (!step.question || copy.mode != Lesson::Mode::Graded) continue;
    LessonQuestion& question = *step.question;
    question.answer.reset();
    question.explanation = question.hint = {};
    // The page must compute a value to mask it.
    if (!question.masks_answer) question.answer_path.clear();
  }
  // Only tables that differ in their columns per step can exceed the limit.
  if (const Result<LessonPtr> finished = make_lesson(copy)) return *finished;
  copy.tables = lesson->tables;
  for (std::size_t index = 0; index < copy.steps.size(); ++index)
    copy.steps[index].state = lesson->steps[index].state;
  return make_lesson(copy).value_or(nullptr);
}

Submission make_submission(const Document& document, bool includes_states) {
  const Lesson& lesson = *document.custom_lesson;
  Submission submission{lesson.id, document.student};
  for (const std::size_t step : lesson.list_question_steps()) {
    if (document.lesson_answers.contains(step) && !document.lesson_answers.at(step).text.empty())
      submission.answers[lesson.get_question(step).id] = document.lesson_answers.at(step).text;
  }
  if (!includes_states) return submission;
  std::map<std::size_t, std::string> states = document.lesson_projects;
  states[lesson.find_state_step(document.lesson.value_or(LessonPosition()).step)] =
      serialize_screen(document);
  for (const auto& [step, state] : states) {
    const Result<Document> work = read_project(state, document.tables, true);
    if (work && step < lesson.steps.size() &&
        (!has_same_work(*work, load_step_document(lesson, step, document.student.id)) ||
         !work->view.quiz_answers.empty() || !work->view.selection.custom_row.empty()))
      submission.states[step] = state;
  }
  return submission;
}

}  // namespace coppice
