// Ordinary actions keep the user's work.
#include "document/bundled_lessons.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

constexpr std::string_view kCsv = "name,x,y,z\nann,1,a,p\nbob,2,b,q\ncat,-1,b,p\ndan,4,a,q\n";

// Imports `csv` as the source file `file_id`.
OpenTable make_import(std::string_view csv, const ImportOptions& options = {.has_header = true},
                      std::uint32_t file_id = 1, TableRole role = TableRole::Main) {
  Table table = unwrap(read_table(parse_simple_csv(csv), options));
  table.import_info.source.file = file_id;
  return {role == TableRole::Main ? "t.csv" : "test.csv", role, std::make_shared<Table>(std::move(table))};
}

std::string get_cell(const App& app, std::size_t row, std::size_t column) {
  return app.get_loaded_data().table->columns[column].format_cell(row);
}

// Opens kCsv with a test file, the target y, no name column, an edited cell and an added row.
void open_edited_table(App& app) {
  app.dispatch(make_import(kCsv));
  app.dispatch(SetTarget{"y"});
  app.dispatch(SetFeatureEnabled{0, false});
  app.dispatch(make_import("name,x,y,z\neve,5,a,p\n", {.has_header = true}, 2, TableRole::Test));
  app.dispatch(SetCell{TableRole::Main, 1, 1, "20"});
  app.dispatch(AddRow{TableRole::Main, {"fay", "6", "b", "q"}});
}

TEST_CASE("importing a file again keeps its target, features, test file and edits") {
  HeadlessApp app;
  open_edited_table(app);
  const DataSpec data = app.get_document().data;
  app.dispatch(make_import(kCsv, {.has_header = true, .missing_markers = {{"-1"}}}));
  CHECK(app.get_document().data == data);
  CHECK(app.get_document().tables.size() == 2);
  CHECK(get_cell(app, 1, 1) == "20");
  CHECK(get_cell(app, 2, 1) == "");
  CHECK(get_cell(app, 4, 0) == "fay");
}

TEST_CASE("edits and choices follow their rows and columns when the header or the encoding changes") {
  HeadlessApp app;
  open_edited_table(app);
  app.dispatch(SetHoldOut{TableRole::Validation, {.row_numbers = {2}}});
  app.dispatch(make_import(kCsv, {.has_header = false}));
  CHECK(get_cell(app, 2, 1) == "20");
  CHECK(app.get_document().split.validation.row_numbers == std::vector<std::uint32_t>{3});
  CHECK(app.get_document().data.target == app.get_loaded_data().table->columns[2].name);
  app.dispatch(make_import("名,甲,乙,丙" + std::string(kCsv.substr(kCsv.find('\n')))));
  CHECK(get_cell(app, 1, 1) == "20");
  CHECK(app.get_document().data.target == "乙");
  CHECK(app.get_document().data.features == std::vector<std::string>{"甲", "丙"});
}

TEST_CASE("work that does not fit a wrong separator is archived, and returns with the right one") {
  HeadlessApp app;
  open_edited_table(app);
  const Document before = app.get_document();
  app.dispatch(make_import("all\nrow 1\nrow 2\nrow 3\nrow 4\n"));
  CHECK(app.get_message().value_or(Message()).text.to_english().contains("6 of your edits"));
  CHECK(app.get_workspace().archived_documents.back() == before);
  app.dispatch(make_import(kCsv));
  CHECK(app.get_document().data == before.data);
  CHECK(app.get_loaded_data().table->has_same_cells(*before.tables.at("t.csv")));
}

TEST_CASE("a file with the name of an edited table opens beside it, with its choices") {
  HeadlessApp app;
  open_edited_table(app);
  const auto edited_table = app.get_loaded_data().table;
  app.dispatch(make_import(kCsv, {.has_header = true}, 3));
  CHECK(app.get_document().tables.at("t.csv") == edited_table);
  CHECK(app.get_document().data.file == "t.csv (2)");
  CHECK(app.get_data().schema.target == "y");
  CHECK(get_cell(app, 1, 1) == "2");
  app.dispatch(make_import(kCsv, {.has_header = true}, 4));
  CHECK(app.get_document().tables.size() == 3);
}

TEST_CASE("a table that is not showing keeps its choices and manual splits through a reload") {
  HeadlessApp app;
  open_edited_table(app);
  app.dispatch(SetManualSplit{{{}, "x", 3.0}, kRoot});
  const TableChoices choices = app.get_document().get_table_choices();
  app.dispatch(SelectBuiltinDataset{"iris"});
  CHECK(app.get_document().tree.splits.empty());
  app.dispatch(SetTarget{app.get_data().schema.features[0].name});
  const TableChoices iris_choices = app.get_document().get_table_choices();
  app.dispatch(SelectBuiltinDataset{"weather"});

  const auto reloaded = make_idle_app(unwrap(read_project(serialize_project_file(app))));
  reloaded->dispatch(SelectTable{"t.csv"});
  CHECK(reloaded->get_document().get_table_choices() == choices);
  reloaded->dispatch(SelectBuiltinDataset{"iris"});
  CHECK(reloaded->get_document().get_table_choices() == iris_choices);
}

TEST_CASE("choosing another target makes the previous one a feature, also with a feature list") {
  HeadlessApp app;
  app.dispatch(make_import(kCsv));
  app.dispatch(SetFeatureEnabled{0, false});
  app.dispatch(SetTarget{"y"});
  CHECK(app.get_document().data.features == std::vector<std::string>{"x", "z"});
}

TEST_CASE("a message disappears with the next change, but not with a selection") {
  HeadlessApp app;
  app.dispatch(make_import(kCsv));
  app.dispatch(ToggleRow{0});
  CHECK(app.get_message().has_value());
  app.dispatch(SetTarget{"y"});
  CHECK(!app.get_message());
}

TEST_CASE("closing a typed table archives it, and returns to the previous table") {
  HeadlessApp app;
  app.dispatch(make_import(kCsv));
  app.dispatch(CreateTable{2});
  app.dispatch(SetCell{TableRole::Main, 0, 0, "7"});
  app.dispatch(CloseTable{});
  CHECK(app.get_document().tables.size() == 1);
  CHECK(app.get_document().data.file == "t.csv");
  const Document& archived = app.get_workspace().archived_documents.back();
  CHECK(archived.tables.at(archived.data.file)->columns[0].format_cell(0) == "7");
}

TEST_CASE("settings of another model type survive a reload") {
  HeadlessApp app;
  app.dispatch(SwitchScreen{Screen::Boosting});
  app.dispatch(SetModelType{ModelType::XgBoost});
  app.dispatch(make_setting_action(app, Setting::Lambda, 7.0));
  app.dispatch(SetModelType{ModelType::AdaBoost});
  const auto reloaded = make_idle_app(unwrap(read_project(serialize_for_autosave(app))));
  reloaded->dispatch(SetModelType{ModelType::XgBoost});
  CHECK(reloaded->get_document().boosting.get_value(Setting::Lambda, Task::Classification) ==
        SettingValue(7.0));
}

TEST_CASE("a lesson keeps the student's changes and answers across Next, Back and a reload") {
  const auto has_later_document = [](const LessonStep& step) { return !step.state.empty(); };
  const Lesson& lesson = *std::ranges::find_if(get_bundled_lessons(), [&](const Lesson& candidate) {
    return std::ranges::count_if(candidate.steps, has_later_document) > 1;
  });
  const std::size_t next_step =
      std::find_if(lesson.steps.begin() + 1, lesson.steps.end(), has_later_document) - lesson.steps.begin();
  HeadlessApp app;
  app.dispatch(GoToLessonStep{{lesson.id, next_step - 1}});
  app.dispatch(SetSeed{9});
  app.dispatch(SetLessonAnswer{{"0.5", LessonAnswer::Outcome::Correct}});
  app.dispatch(GoToLessonStep{{lesson.id, next_step}});
  CHECK(app.get_document().seed != 9);
  CHECK(app.get_workspace().archived_documents.back().seed == 9);
  app.dispatch(ReplaceDocument{unwrap(read_project(serialize_for_autosave(app)))});
  CHECK(app.get_document().lesson_answers.at(next_step - 1).text == "0.5");
  app.dispatch(GoToLessonStep{{lesson.id, next_step - 1}});
  CHECK(app.get_document().seed == 9);
  CHECK(app.get_document().lesson_answers.at(next_step - 1).outcome == LessonAnswer::Outcome::Correct);
}

TEST_CASE("Vote by hand keeps typed probabilities when classes change or a slider dips") {
  HeadlessApp app;
  const VoteTable& table = app.get_document().voting.manual_votes;
  app.dispatch(
      SetManualVotes{{{"A", "B"}, {0, 1}, {{1, {0.6, 0.4, 1, 0}}, {2, {0.1, 0.9, 0.25, 0.75}}}, 0.5, 1}});
  app.dispatch(ResizeManualVotes{1, 1});
  app.dispatch(SetManualClasses{"B, C, A"});
  const auto reloaded = make_idle_app(unwrap(read_project(serialize_for_autosave(app))));
  app.dispatch(ResizeManualVotes{2, 2});
  CHECK(
      table ==
      VoteTable{
          {"B", "C", "A"}, {2, 0}, {{1, {0.4, 0, 0.6, 0, 0, 1}}, {2, {0.9, 0, 0.1, 0.75, 0, 0.25}}}, 0.5, 0});
  reloaded->dispatch(ResizeManualVotes{2, 2});
  CHECK(reloaded->get_document().voting.manual_votes == table);

  app.dispatch(SetManualClasses{"yes, A"});
  CHECK(table.members[1].outputs == Doubles{0.9, 0.1, 0.75, 0.25});
  app.dispatch(SetManualClasses{"yes"});
  CHECK(get_error_text(app) != "");
}

TEST_CASE("a typed row survives selections, modes and changes of data") {
  const auto app = make_idle_app(make_small_document("iris"));
  const Doubles row{1, 2, 3, 4};
  app->dispatch(SetCustomRow{row});
  for (const Action& action :
       std::vector<Action>{SelectNode{1}, ToggleRow{0}, ToggleRow{0}, Seek{1}, SetTreeMode{TreeMode::Manual},
                           SetManualSplit{{}, kRoot}, RemoveManualSplits{}, SetSeed{5}}) {
    app->dispatch(action);
    CHECK(app->get_document().view.selection.custom_row == row);
  }
  app->dispatch(RecordUndoStep{});
  app->dispatch(SelectBuiltinDataset{"wine"});
  app->dispatch(Undo{});
  CHECK(app->get_document().view.selection.custom_row == row);
  app->dispatch(SetFeatureEnabled{1, false});
  CHECK(app->get_document().view.selection.custom_row == Doubles{1, 3, 4});
  CHECK(app->get_workspace().archived_documents.back().view.selection.custom_row == row);
}

TEST_CASE("quiz answers survive a look at another mode") {
  const auto app = make_idle_app(make_small_document("iris"));
  app->dispatch(SetTreeMode{TreeMode::Quiz});
  app->dispatch(AnswerQuiz{0, 2});
  app->dispatch(SetTreeMode{TreeMode::Playback});
  app->dispatch(SetTreeMode{TreeMode::Quiz});
  CHECK(app->get_document().view.quiz_answers.size() == 1);
  CHECK(app->get_document().get_playhead().step == 1U);
}

TEST_CASE("moving a parent's threshold never shows the algorithm's split in place of a manual one") {
  for (const ModelType type : {ModelType::Cart, ModelType::C45, ModelType::J48}) {
    CAPTURE(type);
    HeadlessApp app;
    app.dispatch(make_import("x,y\n1,a\n2,a\n3,b\n4,b\n5,a\n6,a\n7,b\n8,b\n"));
    app.dispatch(SetModelType{type});
    app.dispatch(SetTreeMode{TreeMode::Manual});
    app.dispatch(SetManualSplit{{{}, "x", 7.5}, kRoot});
    dispatch_and_run(app, SetManualSplit{{{0}, "x", 5.5}, 1});
    const auto get_tree = [&]() -> const Tree& {
      return app.get_screen()->get_displayed_tree()->get_displayed_tree();
    };
    CHECK(get_tree().get_leaf_count() == 3);
    dispatch_and_run(app, SetManualSplit{{{}, "x", 4.5}, kRoot});
    CHECK(get_tree().get_leaf_count() == 2);
    dispatch_and_run(app, SetManualSplit{{{}, "x", 6.5}, kRoot});
    CHECK(get_tree().get_split(1).threshold == 5.5);
  }
}

}  // namespace
}  // namespace coppice
