#include "web/app_helpers.h"

namespace coppice {
namespace {

TEST_CASE("the actions between two RecordUndoStep actions are one undo step") {
  HeadlessApp app;
  const Document& document = app.get_document();
  app.pending_actions = {RecordUndoStep{}, SetSeed{2},       SetSeed{3},
                         RecordUndoStep{}, RecordUndoStep{}, SetSeed{4}};
  for (const Seed expected : {3, 1, 1}) {
    app.dispatch(Undo{});
    CHECK(document.seed == expected);
  }
  for (const Seed expected : {3, 4, 4}) {
    app.dispatch(Redo{});
    CHECK(document.seed == expected);
  }
}

TEST_CASE("a change after undo discards the redo steps, but navigation does not") {
  HeadlessApp app;
  app.pending_actions = {RecordUndoStep{}, SetSeed{2}, Undo{}, SwitchScreen{Screen::Data}, Seek{1}};
  app.dispatch(Redo{});
  CHECK(app.get_document().seed == 2);
  CHECK(app.get_document().screen == Screen::Data);
  app.pending_actions = {Undo{}, SetSeed{5}};
  app.dispatch(Redo{});
  CHECK(app.get_document().seed == 5);
}

TEST_CASE("undo resets the selected row only if it changes the data") {
  HeadlessApp app;
  app.pending_actions = {RecordUndoStep{}, SetSeed{2}, RecordUndoStep{}, SetMemberWeight{0, 2}, ToggleRow{3}};
  app.dispatch(Undo{});
  CHECK(app.get_document().view.selection.row == 3U);
  app.dispatch(Undo{});
  CHECK(!app.get_document().view.selection.row);
}

TEST_CASE("undo restores a closed table and its tree type") {
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table("c,y\np,a\nq,b\n")});
  const UndoableState before = static_cast<const UndoableState&>(app.get_document());
  CHECK(before.tree.type == ModelType::Id3);
  app.dispatch(RecordUndoStep{});
  app.dispatch(CloseTable{});
  CHECK(app.get_document().tables.empty());
  CHECK(app.get_document().tree.type == ModelType::Cart);
  app.dispatch(Undo{});
  CHECK(app.get_document() == before);
}

TEST_CASE("opening a project clears the undo history, and an invalid project changes nothing") {
  HeadlessApp app;
  app.pending_actions = {RecordUndoStep{}, SetSeed{2}, RecordUndoStep{}};
  CHECK(!app.open_project("{", "broken.json"));
  CHECK(get_error_text(app).contains("broken.json"));
  CHECK(app.get_document().seed == 2);
  CHECK(app.get_workspace().history.can_undo());
  CHECK(app.open_project(R"({"data": {"sample": "weather"}, "seed": 7, "model": {"type": "id3"}})", ""));
  app.dispatch(Undo{});
  CHECK(app.get_document().seed == 7);
  CHECK(!app.get_message());
}

}  // namespace
}  // namespace coppice
