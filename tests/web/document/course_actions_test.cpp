// Writing, answering and grading a lesson, through actions.
#include "document/shared_project.h"
#include "web/lesson_helpers.h"

namespace coppice {
namespace {

// Three steps on the teacher's own table, of which the first two share a screen.
std::unique_ptr<HeadlessApp> make_teacher_app() {
  auto app = std::make_unique<HeadlessApp>();
  app->dispatch(OpenTable{"t.csv", TableRole::Main, parse_test_table("x,y\n1,a\n2,a\n3,b\n4,b\n5,a\n6,b\n")});
  app->dispatch(AddStep{"week-3"});
  app->dispatch(AddStep{});
  app->dispatch(make_setting_action(*app, Setting::MaxDepth, 1.0));
  app->dispatch(AddStep{});
  app->dispatch(EditDraft{[](Lesson& lesson) {
    lesson.variant_fraction = 0.9;
    lesson.steps[0].layout = StepLayout{.controls = {{"model"}}};
    lesson.steps[0].question = LessonQuestion{.id = "q1", .answer_path = "tree/impurity"};
    lesson.steps[2].question = LessonQuestion{.id = "q2", .answer = 987.5};
  }});
  app->dispatch(EditStep{});
  return app;
}

std::string make_submission_json(const App& app) {
  return serialize_submission(make_submission(app.get_document(), true));
}

}  // namespace

TEST_CASE("authoring: a table is stored once, and moving a step keeps every step's screen") {
  const auto app = make_teacher_app();
  const LessonPtr& draft = app->get_document().teacher.draft;
  CHECK(draft->tables.size() == 1);
  CHECK(draft->steps[1].state.empty());
  app->dispatch(MoveStep{0, 2});
  CHECK(!load_authored_document(*draft, 0).tree.overrides.contains(Setting::MaxDepth));
  CHECK(load_authored_document(*draft, 1).tree.overrides.contains(Setting::MaxDepth));
  CHECK(!load_authored_document(*draft, 2).tree.overrides.contains(Setting::MaxDepth));
  app->dispatch(MoveStep{0});
  CHECK(app->get_workspace().archived_documents.back().teacher.draft->steps.size() == 3);
}

TEST_CASE("authoring: an edited table does not change the steps that have the earlier one") {
  const auto app = make_teacher_app();
  app->dispatch(RemoveRow{TableRole::Main, 0});
  app->dispatch(AddStep{});
  app->dispatch(EditStep{0});
  CHECK(app->get_loaded_data().table->row_count == 6);
  CHECK(app->get_document().tables.at("t.csv")->row_count == 5);
  CHECK(app->get_document().teacher.draft->tables.size() == 2);
}

TEST_CASE("authoring: a draft survives a reload and a preview, and is in no link") {
  const auto app = make_teacher_app();
  const std::string draft_json = app->get_document().teacher.draft->json;
  app->dispatch(SetSeed{9});
  app->dispatch(StartLesson{app->get_document().teacher.draft});
  app->dispatch(SetStudent{{"trial"}});
  reload_app(*app);
  CHECK(!serialize_for_sharing(*app).contains("987.5"));
  CHECK(!unwrap(make_shared_project(serialize_project_file(*app), {})).contains("987.5"));
  app->dispatch(LeaveLesson{false});
  CHECK(app->get_document().teacher.draft->json == draft_json);
  CHECK(app->get_document().seed == 9);
  CHECK(app->get_document().active_assignment == AssignmentConfig());
}

TEST_CASE("answering: work survives steps, a reload and its own submission, and leaving keeps it") {
  const LessonPtr lesson = make_teacher_app()->get_document().teacher.draft;
  const auto app = make_student_app(lesson, "s1");
  app->dispatch(SetSeed{3});
  CHECK(get_error_text(*app) != "");
  app->dispatch(make_setting_action(*app, Setting::MaxDepth, 2.0));
  app->dispatch(SetLessonAnswer{{"1/2", LessonAnswer::Outcome::Unchecked}});
  app->dispatch(GoToLessonStep{{"week-3", 2}});
  CHECK(!app->get_workspace().history.can_undo());
  reload_app(*app);

  HeadlessApp other_computer;
  other_computer.open_project(make_student_lesson(lesson)->json, "");
  CHECK(needs_sign_in(other_computer.get_document()));
  other_computer.open_project(make_submission_json(*app), "s1.json");
  CHECK(other_computer.get_document().lesson_answers.at(0).text == "1/2");
  CHECK(other_computer.get_document().tree.overrides.at(Setting::MaxDepth) == SettingValue(2.0));

  app->dispatch(LeaveLesson{false});
  CHECK(app->get_document().data.file.empty());
  CHECK(app->get_workspace().archived_documents.back().lesson_answers.at(0).text == "1/2");
}

TEST_CASE("authoring: the ID of a deleted question is not given to another") {
  const auto app = make_teacher_app();
  app->dispatch(MoveStep{2});
  reload_app(*app);
  CHECK(make_question_id(*app->get_document().teacher.draft) == "q3");
}

TEST_CASE("answering: correcting the ID keeps every answer, and warns that the rows have changed") {
  const auto teacher = make_teacher_app();
  teacher->dispatch(EditDraft{[](Lesson& lesson) {
    lesson.steps[1].question = LessonQuestion{.id = "q3", .kind = LessonQuestion::Kind::FreeText};
  }});
  const auto app = make_student_app(teacher->get_document().teacher.draft, "s11");
  app->dispatch(SetLessonAnswer{{"0.5"}});
  app->dispatch(GoToLessonStep{{"week-3", 1}});
  app->dispatch(SetLessonAnswer{{"An essay."}});
  app->dispatch(SetStudent{{"s1"}});
  CHECK(make_submission(app->get_document(), false).answers.size() == 2);
  CHECK(app->get_workspace().message.value_or(Message()).text.to_english().contains("other rows"));
  CHECK(make_submission(app->get_document(), false).answers.at("q3") == "An essay.");
  CHECK(app->get_workspace().archived_documents.back().lesson_answers.size() == 2);
  app->dispatch(SetStudent{});
  CHECK(app->get_document().lesson_answers.empty());
}

TEST_CASE("grading: bad files are listed, marks are saved, and a student's work opens unlocked") {
  const auto app = make_teacher_app();
  const auto student = make_student_app(app->get_document().teacher.draft, "s1");
  student->dispatch(make_setting_action(*student, Setting::MaxDepth, 2.0));
  const std::string first = make_submission_json(*student);
  student->dispatch(SetLessonAnswer{{"0.5"}});
  const AddSubmissions add{{{"a", first},
                            {"b", first.substr(9)},
                            {"c", make_submission_json(*student)},
                            {"d", R"({"lesson": "other", "student": {"id": 2}, "answers": {}})"}}};
  app->dispatch(add);
  app->dispatch(add);
  app->dispatch(EditGradebook{[](Gradebook& gradebook) { gradebook.entries[0].points["q1"] = 0.5; }});
  reload_app(*app);
  const GradebookPtr& gradebook = app->get_document().teacher.gradebook;
  CHECK(gradebook->entries.size() == 1);
  CHECK(gradebook->rejected_files.size() == 3);
  app->dispatch(UseDuplicate{1});
  CHECK(gradebook->entries[0].submission.answers.at("q1") == "0.5");
  app->dispatch(UseDuplicate{1});
  CHECK(gradebook->entries[0].points.at("q1") == 0.5);

  app->dispatch(OpenStudentWork{0, 0});
  CHECK(app->get_document().tree == student->get_document().tree);
  CHECK(app->get_data().train.row_numbers == student->get_data().train.row_numbers);
  CHECK(app->get_document().active_assignment == AssignmentConfig());
  app->dispatch(CloseStudentWork{});
  CHECK(app->get_document().screen == Screen::Lessons);
  CHECK(app->get_document().data.steps.empty());
}

}  // namespace coppice
