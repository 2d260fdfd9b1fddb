#include "web/app_helpers.h"

namespace coppice {
namespace {

Document make_two_table_document() {
  Document document;
  document.screen = Screen::Data;
  document.data = {.file = "t", .test_file = "u"};
  document.split = {};
  document.tables = {{"t", parse_test_table("x,c,y\n4,q,a\n1,p,b\n9,q,c\n")},
                     {"u", parse_test_table("x,c,y\n5,p,a\n")}};
  return document;
}

std::string format_cells(const Table& table) {
  std::string text;
  for (const Column& column : table.columns) {
    text += column.name + ":";
    for (std::size_t row = 0; row < table.row_count; ++row) text += " " + column.format_cell(row);
    text += ";";
  }
  return text;
}

}  // namespace

TEST_CASE("a high-cardinality column is excluded, and re-enabling it preserves the feature order") {
  std::string csv = "model,a,b,y\n";
  for (int row = 0; row < 48; ++row)
    csv += "car " + std::string(1 + row % 40, 'x') + ",1,2," + (row < 20 ? "p\n" : "q\n");
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table(csv)});
  using Names = std::vector<std::string>;
  CHECK(app.get_document().data.features == Names{"a", "b"});
  app.dispatch(SetDataSpec{{.file = "t", .features = Names{"b", "a"}}});
  app.dispatch(SetFeatureEnabled{0, true});
  CHECK(app.get_document().data.features == Names{"model", "b", "a"});
}

TEST_CASE("each edit produces the expected tables and supports serialization, undo and redo") {
  using enum TableRole;
  const auto app = make_idle_app(make_two_table_document());
  const auto get_state = [&] {
    app->run_until_idle();
    return format_cells(*app->get_loaded_data().table) + " | " +
           format_cells(*app->get_document().tables.at("u"));
  };
  std::vector states{get_state()};
  const auto check_edit = [&](const Action& edit, const std::string& expected) {
    app->dispatch(RecordUndoStep{});
    app->dispatch(edit);
    CHECK(!app->get_message());
    CHECK(states.emplace_back(get_state()) == expected);
    CHECK(app->get_loaded_data().error.to_english().empty());
    CHECK(format_cells(*unwrap(read_project(serialize_for_sharing(*app))).tables.at("t")) ==
          format_cells(*app->get_loaded_data().table));
  };
  check_edit(SetCell{Main, 1, 1, "甲"}, "x: 4 1 9;c: q 甲 q;y: a b c; | x: 5;c: p;y: a;");
  CHECK(app->get_loaded_data().table->columns[1].categories == std::vector<std::string>{"q", "甲"});
  check_edit(AddRow{Main, {"2", "a", "b"}}, "x: 4 1 9 2;c: q 甲 q a;y: a b c b; | x: 5;c: p;y: a;");
  check_edit(RemoveRow{Main, 1}, "x: 4 9 2;c: q q a;y: a c b; | x: 5;c: p;y: a;");
  check_edit(RemoveColumn{1}, "x: 4 9 2;y: a c b; | x: 5;y: a;");
  check_edit(AddColumn{}, "x: 4 9 2;x2:   ;y: a c b; | x: 5;y: a;x2: ;");
  check_edit(RenameColumn{2, "z"}, "x: 4 9 2;x2:   ;z: a c b; | x: 5;z: a;x2: ;");
  for (std::size_t index = states.size() - 1; index-- > 0;) {
    app->dispatch(Undo{});
    CHECK(get_state() == states[index]);
  }
  CHECK(!app->get_workspace().history.can_undo());
  for (const std::string& expected : std::span(states).subspan(1)) {
    app->dispatch(Redo{});
    CHECK(get_state() == expected);
  }
  app->dispatch(Undo{});
  app->run_until_idle();
  check_edit(RemoveColumn{1}, "x: 4 9 2;y: a c b; | x: 5;y: a;");
  app->dispatch(RecordUndoStep{});
  CHECK(!app->get_workspace().history.can_redo());
}

TEST_CASE("an edit that fails for one table modifies no table") {
  Document document = make_two_table_document();
  document.tables["u"] = parse_test_table("x,c,y,extra\n0,p,a,1\n");
  const UndoableState before = document;
  TableEditor editor(document, document.tables["t"], "copy");
  CHECK(!editor.rename_column(0, "c"));
  CHECK(!editor.rename_column(0, "extra"));
  CHECK(!editor.set_type(1, ColumnType::Numeric));
  CHECK(document == before);
}

TEST_CASE("edits update the specs that refer to rows and columns") {
  Document document = make_two_table_document();
  document.data.classes = {"c", "b", "a"};
  document.data.features = {"x"};
  document.split.validation.row_numbers = {2, 3};
  document.tree.splits = {{.feature = "x"}};
  TableEditor editor(document, document.tables["t"], "copy");
  editor.remove_row(TableRole::Main, 1);
  CHECK(document.data.classes == std::vector<std::string>{"c", "a"});
  CHECK(document.split.validation.row_numbers == std::vector<std::uint32_t>{2});
  CHECK(editor.rename_column(0, "ln(x)").has_value());
  CHECK(document.tables["u"]->columns[0].name == "ln(x)");
  CHECK(document.data.features == std::vector<std::string>{"ln(x)"});
  CHECK(document.tree.splits[0].feature == "ln(x)");
  CHECK(editor.set_cell(TableRole::Test, 0, 0, "many").to_english().contains("many"));
  CHECK(document.tables["t"]->columns[0].is_categorical());
}

TEST_CASE("row lists are parsed and formatted with ranges") {
  CHECK(format_row_list(unwrap(parse_row_list("13，4、5 8-9, 11-12", 17))) == "4, 5, 8, 9, 11-13");
  for (const char* text : {"0", "18", "5-3", "1-2-3", "x", "1.5"}) CHECK(!parse_row_list(text, 17));
}

}  // namespace coppice
