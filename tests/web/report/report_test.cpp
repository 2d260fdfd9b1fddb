#include "report/report.h"

#include "web/app_helpers.h"

namespace coppice {
namespace {

std::string write_english_report(const Document& document) {
  return unwrap(write_report(document, "", Language::English));
}

Document make_fully_visited_document(const std::string& dataset_id) {
  Document document = make_small_document(dataset_id);
  document.visited_screens = {Screen::Bagging, Screen::Boosting, Screen::Voting, Screen::Compare};
  document.view.voting_mode = VotingMode::Manual;
  return document;
}

std::string write_report_hiding(Document document, Area area) {
  document.active_assignment.access[std::to_underlying(area)] = AssignmentConfig::Access::Hidden;
  return write_english_report(document);
}

}  // namespace

TEST_CASE("a report omits what the active assignment hides, but not what a draft hides") {
  for (const char* dataset_id : {"moons", "sine"}) {
    Document document = make_fully_visited_document(dataset_id);
    const std::string full_report = write_english_report(document);
    const std::string table_title = format_table_title(document.data).to_english();
    for (const auto& [area, texts] : std::vector<std::pair<Area, std::vector<std::string>>>{
             {Area::Calculations, {"class=working", "Best split", "<h4>Round"}},
             {Area::Model, {"Maximum depth: "}},
             {Area::Data, {table_title, "The seed is", "<th>Values"}},
             {Area::Screens, {"<h2>Bagging", "<h2>Boosting", "<h2>Voting", "<h2>Compare", "<th>Values"}}}) {
      const std::string report = write_report_hiding(document, area);
      CHECK(report.contains("<h2>Tree"));
      for (const std::string& text : texts) {
        CAPTURE(text);
        CHECK(full_report.contains(text));
        CHECK(!report.contains(text));
      }
    }
    document.draft_assignment.access.fill(AssignmentConfig::Access::Hidden);
    document.active_assignment.access.fill(AssignmentConfig::Access::Locked);
    const std::string locked_report = write_english_report(document);
    for (const char* text : {"class=working", "Maximum depth: ", "The seed is", "<h2>Compare"})
      CHECK(locked_report.contains(text));
  }
}

TEST_CASE("the candidates of side-by-side mode are calculations") {
  Document document = make_small_document();
  document.view.tree_mode = TreeMode::SideBySide;
  const auto app = make_idle_app(document);
  CHECK(std::ranges::all_of(app->make_content().card_grid[1].cards, &CardSpec::is_calculation));
}

TEST_CASE("a report names the holdout files and the unused columns, without their values") {
  Document document;
  const auto table = parse_test_table("x,note,y\n1,secret,a\n2,secret,a\n3,private,b\n4,private,b\n");
  document.tables = {{"main.csv", table}, {"exam.csv", table}, {"tuning.csv", table}};
  document.data = {.file = "main.csv",
                   .test_file = "exam.csv",
                   .validation_file = "tuning.csv",
                   .features = std::vector<std::string>{"x"}};
  document.split = {};
  const std::string report = write_english_report(document);
  for (const char* text : {"Test file: exam.csv", "Validation file: tuning.csv", "Columns not used: note"})
    CHECK(report.contains(text));
  for (const char* text : {"secret", "private"}) CHECK(!report.contains(text));
}

TEST_CASE("a report covers the studies that were run, also after a round trip") {
  const auto app = make_idle_app(make_small_document());
  app->dispatch(SwitchScreen{Screen::Compare});
  const auto write_linked_report = [&] {
    return write_english_report(unwrap(read_project(serialize_for_sharing(*app))));
  };
  CHECK(!write_linked_report().contains("<h3>Learning curves"));
  for (const CompareMode mode :
       {CompareMode::GridSearch, CompareMode::LearningCurve, CompareMode::BiasVariance, CompareMode::Scores})
    app->dispatch(SetCompareMode{mode});
  const std::string report = write_linked_report();
  for (const char* text : {"<h3>Grid search", "<h3>Learning curves", "<h3>Bias and variance", "uses 2 folds",
                           "The searched model is <b>A · CART"})
    CHECK(report.contains(text));
}

TEST_CASE("a report marks the user's manual choices") {
  Document document = make_small_document("weather");
  document.visited_screens = {Screen::Voting};
  const auto app = make_idle_app(document);
  const std::array expected_texts{"<h3>Vote by hand", "switched off", "weight set by hand", "Selected rule",
                                  "Split by hand"};
  for (const char* text : expected_texts) CHECK(!write_english_report(app->get_document()).contains(text));

  app->dispatch(SetManualSplit{{{}, app->get_data().schema.features[1].name}, kRoot});
  app->dispatch(SwitchScreen{Screen::Voting});
  app->dispatch(SetMemberEnabled{0, false});
  app->dispatch(SetMemberWeight{1, 2.5});
  app->dispatch(SetComparisonMethod{CombineMethod::Soft});
  document = app->get_document();
  document.voting.manual_votes.targets[0] = 1;
  const std::string report = write_english_report(document);
  for (const char* text : expected_texts) CHECK(report.contains(text));
}

TEST_CASE("a report has the scores of the last step, and says if the page shows another") {
  for (const Screen screen : {Screen::Tree, Screen::Bagging, Screen::Boosting}) {
    Document document = make_small_document();
    document.screen = screen;
    document.view.playheads.fill({});
    const auto app = make_idle_app(document);
    CHECK(!write_english_report(document).contains("shows the finished model"));
    document.view.get_playhead(screen).step = 1;
    const std::string report = write_english_report(document);
    CHECK(report.contains("The page was at an earlier step"));
    const std::vector<ScoreTile> tiles = app->make_content().scores;
    CHECK(tiles.size() == 2);
    for (const ScoreTile& tile : tiles)
      CHECK(report.contains(tile.name.to_english() + "<td class=n>" + tile.value.to_english()));
  }
  for (const TreeMode mode : {TreeMode::Manual, TreeMode::Quiz}) {
    Document document = make_small_document();
    document.view.tree_mode = mode;
    CHECK(write_english_report(document).contains("The page was in the mode"));
  }
}

}  // namespace coppice
