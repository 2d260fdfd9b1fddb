#include "import/builtin_datasets.h"
#include "support/asset_files.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

OpenTable make_open_action(const std::string& name, std::string_view csv, TableRole role = TableRole::Main) {
  return {name, role, parse_test_table(csv)};
}

TEST_CASE("the default target is the last column that can be trained on") {
  HeadlessApp app;
  app.dispatch(make_open_action("t", "x,y,z\n1,a,p\n2,b,q\n"));
  CHECK(app.get_data().schema.target == "z");
  app.dispatch(make_open_action("u", "x,y,z\n1,a,\n2,b,\n"));
  CHECK(app.get_loaded_data().is_valid());
  CHECK(app.get_data().schema.target == "y");
  CHECK(app.get_document().screen == Screen::Tree);
}

TEST_CASE("a table without a usable target opens on the Data screen") {
  HeadlessApp app;
  dispatch_and_run(app, make_open_action("t", "x\n1\n2\n"));
  CHECK(!app.get_loaded_data().is_valid());
  CHECK(!app.get_document().data.target);
  CHECK(app.get_document().screen == Screen::Data);
  CHECK(app.get_screen() != nullptr);
  dispatch_and_run(app, SwitchScreen{Screen::Tree});
  CHECK(app.get_screen() == nullptr);
  CHECK(app.make_content().card_grid[0].cards[0].id == "notice");
}

TEST_CASE(
    "a failed import leaves the document unchanged, and can be retried only with other import options") {
  HeadlessApp app;
  const std::string before = serialize_for_autosave(app);
  app.dispatch(ReportImportFailure{{"a.png"}, "cause"});
  CHECK(get_error_text(app) == "message.cannot_open"_t("a.png", "cause").to_english());
  CHECK(!app.get_workspace().failed_import);
  app.dispatch(ReportImportFailure{{.name = "b.csv", .import_info = {.encoding = "utf-8"}}, "cause"});
  CHECK(app.get_workspace().failed_import.has_value());
  CHECK(serialize_for_autosave(app) == before);
  // The import options are on the Data screen, so the error must still be displayed there.
  app.dispatch(SwitchScreen{Screen::Data});
  CHECK(get_error_text(app).contains("b.csv"));
  app.dispatch(make_open_action("b.csv", "x,y\n1,a\n2,b\n"));
  CHECK(!app.get_workspace().failed_import);
  CHECK(get_error_text(app) == "");
}

TEST_CASE("returning to a table restores its target and split") {
  HeadlessApp app;
  app.dispatch(make_open_action("first", "x,y,z\n1,a,p\n2,b,q\n3,b,p\n"));
  app.dispatch(SetTarget{"y"});
  app.dispatch(SetHoldOut{TableRole::Validation, {.row_numbers = {3}}});
  app.dispatch(make_open_action("test", "x,y,z\n4,a,p\n", TableRole::Test));
  const Document before = app.get_document();
  app.dispatch(make_open_action("second", "u,v\n1,a\n2,b\n"));
  CHECK(app.get_document().data == DataSpec{.file = "second"});
  CHECK(app.get_document().split == SplitSpec{});
  app.dispatch(SelectTable{"first"});
  CHECK(app.get_document().data == before.data);
  CHECK(app.get_document().split == before.split);
  CHECK(app.get_data().test.size() == 1);
}

TEST_CASE("a test file with the main table's name does not replace it") {
  HeadlessApp app;
  app.dispatch(make_open_action("t", "x,y\n1,a\n2,b\n"));
  app.dispatch(make_open_action("t", "x,y\n3,a\n", TableRole::Test));
  CHECK(app.get_document().data.test_file == "t (2)");
  CHECK(app.get_data().train.size() == 2);
}

TEST_CASE("a dataset that arrives late shows the finished model if selected, and the saved step if opened") {
  for (const bool is_opened : {false, true}) {
    CAPTURE(is_opened);
    provide_dataset_file("diabetes", "");
    Document document = make_small_document(is_opened ? "diabetes" : "weather");
    document.tree.overrides[Setting::MaxDepth] = 3.0;
    document.view.selection.row = 5;
    const auto app = make_idle_app(document);
    if (!is_opened) dispatch_and_run(*app, SelectBuiltinDataset{"diabetes"});
    CHECK(app->get_loaded_data().is_pending);
    CHECK(app->get_screen() == nullptr);
    provide_asset_files();
    app->run_until_idle();
    CHECK(app->get_data().test.size() == 133);
    CHECK(app->make_content().score_caption.is_partial == is_opened);
    CHECK(app->get_document().view.selection.row.has_value() == is_opened);
  }
}

TEST_CASE("the tree type follows the table until the user selects one") {
  HeadlessApp app;
  app.dispatch(SelectBuiltinDataset{"weather"});
  CHECK(app.get_document().tree.type == ModelType::Id3);
  app.dispatch(SetModelType{ModelType::C45});
  app.dispatch(SelectBuiltinDataset{"moons"});
  CHECK(app.get_document().tree.type == ModelType::C45);
}

}  // namespace
}  // namespace coppice
