#include "app/autosave.h"
#include "document/actions/document_actions.h"
#include "import/builtin_datasets.h"
#include "support/json.h"
#include "web/app_helpers.h"
#include "web/autosave_helpers.h"

namespace coppice {
namespace {

using OpenResult = AutosaveSerializer::OpenResult;

struct EditTestDocument {
  std::function<void(const ActionContext&)> edit;
  void apply(const ActionContext& context) const { edit(context); }
};

void record_seed(App& app, Seed seed) {
  app.dispatch(EditTestDocument{[=](const ActionContext& context) { context.document.seed = seed; }});
  app.dispatch(RecordUndoStep{});
}

void record_table(App& app, std::uint32_t row_count) {
  app.dispatch(EditTestDocument{[=](const ActionContext& context) {
    context.document.tables["mine"] =
        std::make_shared<const Table>(load_builtin_table({.builtin_id = "moons", .size = row_count}, 1));
    context.document.data = {.file = "mine"};
  }});
  app.dispatch(RecordUndoStep{});
}

}  // namespace

TEST_CASE("an autosave restores undo and redo states, which share their tables") {
  HeadlessApp app;
  record_table(app, 20);
  record_seed(app, 2);
  record_table(app, 30);
  app.dispatch(Undo{});
  AutosaveSerializer serializer;
  const Json snapshot = take_snapshot(serializer, app);
  REQUIRE(snapshot["undo"].size() == 2);
  REQUIRE(snapshot["redo"].size() == 1);

  HeadlessApp restored;
  const std::array projects{add_placeholders(snapshot["undo"][1]), add_placeholders(snapshot["undo"][0]),
                            add_placeholders(snapshot), add_placeholders(snapshot["redo"][0])};
  REQUIRE(serializer.open_snapshot(restored, projects, 2, "") == OpenResult::Complete);
  const Document& document = restored.get_document();
  const auto table = document.tables.at("mine");
  restored.dispatch(Redo{});
  CHECK(document.tables.at("mine")->row_count == 30);
  restored.dispatch(Undo{});
  restored.dispatch(Undo{});
  CHECK(document.seed == 1);
  CHECK(document.tables.at("mine") == table);
  restored.dispatch(Undo{});
  CHECK(document.tables.empty());
  CHECK_FALSE(restored.get_workspace().history.can_undo());
}

TEST_CASE("an autosave keeps the nearest 100 undo states") {
  HeadlessApp app;
  for (Seed seed = 2; seed <= 120; ++seed) record_seed(app, seed);
  AutosaveSerializer serializer;
  const Json states = take_snapshot(serializer, app)["undo"];
  REQUIRE(states.size() == 100);
  CHECK(unwrap(read_project(add_placeholders(states.front()))).seed == 119);
  CHECK(unwrap(read_project(add_placeholders(states.back()))).seed == 20);
}

TEST_CASE("autosave takes an archived document once, also after the document is replaced") {
  HeadlessApp app;
  record_table(app, 20);
  app.dispatch(EditTestDocument{[](const ActionContext& context) { context.archive_document(); }});
  app.dispatch(ReplaceDocument{});
  AutosaveSerializer serializer;
  const Json snapshots = Json::parse(serializer.take_archived_documents(app, Language::English));
  REQUIRE(snapshots.size() == 1);
  CHECK(snapshots[0]["tables"] == Json::parse(R"([["mine", "1"]])"));
  CHECK(serializer.take_archived_documents(app, Language::English) == "[]");
  CHECK_FALSE(serializer.serialize_table_chunk(1, 0).empty());
  serializer.retain_tables({});
  CHECK(serializer.serialize_table_chunk(1, 0).empty());
}

TEST_CASE("an autosave with a missing or damaged table opens without it and names the cause") {
  HeadlessApp app;
  record_table(app, 20);
  record_seed(app, 7);
  AutosaveSerializer serializer;
  CHECK(serializer.load_table(R"([{"name": "x", "values": [1, )") == 0);
  for (const std::string cause : {"missing", "damaged"}) {
    HeadlessApp restored;
    const std::array projects{add_placeholders(take_snapshot(serializer, app), cause)};
    CHECK(serializer.open_snapshot(restored, projects, 0, "") == OpenResult::Partial);
    CHECK(restored.get_loaded_data().is_valid());
    CHECK(restored.get_document().seed == 7);
    const std::string message = restored.get_message().value_or(Message()).text.translate(Language::English);
    CHECK((message.contains(cause) && message.contains("mine")));
  }
  CHECK(serializer.open_snapshot(app, std::array{std::string("{")}, 0, "") == OpenResult::Failed);
  CHECK(app.get_document().data.file == "mine");
}

TEST_CASE("autosave does not count the default axes as a modification") {
  HeadlessApp app;
  AutosaveSerializer serializer;
  serializer.mark_unmodified(app);
  app.run_until_idle();
  CHECK(take_snapshot(serializer, app)["isModified"] == false);
  record_seed(app, 2);
  CHECK(take_snapshot(serializer, app)["isModified"] == true);
}

}  // namespace coppice
