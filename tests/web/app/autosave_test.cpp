#include "app/autosave.h"

#include "import/builtin_datasets.h"
#include "support/json.h"
#include "web/app_helpers.h"

namespace coppice {

TEST_CASE("a table serialized in chunks round-trips") {
  for (const std::size_t table_size : {10, 10'000, 10'001}) {
    HeadlessApp app;
    const auto table =
        std::make_shared<const Table>(load_builtin_table({.builtin_id = "moons", .size = table_size}, 1));
    Document document;
    document.tables["t"] = table;
    app.dispatch(ReplaceDocument{document});
    AutosaveSerializer serializer;
    CHECK(serializer.serialize_state(app, Language::English).contains(R"(["t","1"])"));
    std::string json = R"({"data": {"file": "t"}, "model": {"type": "cart"}, "tables": {"t": )";
    for (std::size_t chunk_index = 0; !serializer.serialize_table_chunk(1, chunk_index).empty();
         ++chunk_index)
      json += serializer.serialize_table_chunk(1, chunk_index);
    const Document parsed = unwrap(read_project(json + "}}"));
    CHECK(std::ranges::equal(parsed.tables.at("t")->columns, table->columns, {}, &Column::values,
                             &Column::values));
  }
}

TEST_CASE("a project file keeps unused tables and the draft assignment") {
  HeadlessApp app;
  const auto table =
      std::make_shared<const Table>(load_builtin_table({.builtin_id = "moons", .size = 10}, 1));
  Document document;
  document.tables = {{"private", table}, {"used", std::make_shared<const Table>(*table)}};
  document.data = {.file = "used"};
  document.draft_assignment.title = "Homework";
  app.dispatch(ReplaceDocument{document});
  const Json state =
      Json::parse(AutosaveSerializer().serialize_state(app, Language::English, ProjectPurpose::File));
  CHECK(state["tables"].dump() == R"([["private","1"],["used","2"]])");
  const Json project = Json::parse(state["project"].get<std::string>());
  CHECK_FALSE(project.contains("tables"));
  CHECK(project["page"]["handout"]["title"] == "Homework");
}

}  // namespace coppice
