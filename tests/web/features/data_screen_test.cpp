// The Data screen's charts, editing, samples and wording.
#include "features/data/data_charts.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

TEST_CASE("a histogram counts each training row with a value once, under its class") {
  HeadlessApp app;
  app.dispatch(
      OpenTable{"t", TableRole::Main, parse_test_table("x,c,y\n0,p,a\n1,p,a\n,q,b\n10,q,b\n9.5,,a\n")});
  CHECK(Histogram(app.get_data(), 0).counts == Doubles{2, 0, 0, 0, 0, 0, 0, 0, 1, 1});
  CHECK(Histogram(app.get_data(), 1).counts == Doubles{2, 0, 0, 2});
  const TableModel balance = make_class_balance_table(app.get_data());
  CHECK(balance.get_cell(0, 1).number == 0.6);
  CHECK(balance.get_cell(1, 2).number == 2);
}

TEST_CASE("correcting a column's only text cell makes it numeric and removes its notice") {
  std::string csv = "x,y\n7.o,a\n";
  for (int row = 0; row < 30; ++row) csv += std::to_string(row) + ".5,b\n";
  HeadlessApp app;
  app.dispatch(OpenTable{"t", TableRole::Main, parse_test_table(csv)});
  const auto count_quoting_notices = [&] {
    return std::ranges::count_if(app.get_loaded_data().table->notices, [](const LocalizedText& notice) {
      return notice.to_english().contains("7.o");
    });
  };
  CHECK(count_quoting_notices() == 1);
  app.dispatch(SetCell{TableRole::Main, 0, 0, "7.0"});
  CHECK(count_quoting_notices() == 0);
  CHECK(!app.get_data().schema.features[0].categorical);
  CHECK(app.get_data().train.get_row(0)[0] == 7);
}

TEST_CASE("a pasted block fills cells and adds rows, unless it is too wide") {
  HeadlessApp app;
  app.dispatch(CreateTable{2});
  app.dispatch(PasteCells{TableRole::Main, 1, 1, "1\ta\n\tb\n3\ta"});
  const auto table = app.get_loaded_data().table;
  CHECK(table->has_same_cells(
      Table{{{.name = "x1", .values = Doubles(4, kMissing)},
             {.name = "x2", .values = {kMissing, 1, kMissing, 3}},
             {.name = "class", .categories = {"a", "b"}, .values = {kMissing, 0, 1, 0}}}}));
  app.dispatch(PasteCells{TableRole::Main, 0, 2, "1\t2"});
  CHECK(get_error_text(app).contains("2 columns wide"));
  CHECK(app.get_loaded_data().table == table);
}

TEST_CASE("Watermelon 2.0 gives the book's unpruned, pre-pruned and post-pruned trees") {
  HeadlessApp app;
  const auto check_tree = [&](std::size_t leaf_count, const std::string& accuracy) {
    const Tree& tree = app.get_screen()->get_displayed_tree()->get_displayed_tree();
    CHECK(app.get_data().schema.features[tree.get_split(kRoot).feature].name == "脐部");
    CHECK(tree.get_leaf_count() == leaf_count);
    CHECK(format_score_tiles(app).ends_with("Validation accuracy: " + accuracy));
  };
  dispatch_and_run(app, SelectBuiltinDataset{"watermelon-2"});
  check_tree(11, "42.9%");
  const ModelSpec unpruned = app.get_document().tree;
  dispatch_and_run(app, make_setting_action(app, Setting::PrePrune, std::string("validation")));
  check_tree(3, "71.4%");
  app.dispatch(SetModelSpec{unpruned});
  dispatch_and_run(app, make_setting_action(app, Setting::Prune, std::string("reduced_error")));
  check_tree(7, "71.4%");
}

TEST_CASE("messages on the page name its controls, not an experiment's keys") {
  HeadlessApp app;
  app.dispatch(SetHoldOut{TableRole::Validation, {.row_numbers = {999}}});
  CHECK(app.get_loaded_data().error.to_english().contains("split.validation_rows"));
  set_page_wording(true);
  CHECK(app.get_loaded_data().error.to_english().starts_with("Test set or Validation set lists row 999"));
  set_page_wording(false);
}

}  // namespace
}  // namespace coppice
