#include "ensemble/ensemble_builder.h"
#include "features/tree/tree_view_model.h"
#include "web/app_helpers.h"
#include "web/fake_worker_pool.h"

namespace coppice {
namespace {

std::string make_noise_csv(std::size_t row_count, std::size_t feature_count, bool has_classes) {
  Random random(1);
  std::string csv;
  for (std::size_t feature = 0; feature < feature_count; ++feature)
    csv += "x" + std::to_string(feature) + ",";
  csv += "y\n";
  for (std::size_t row = 0; row < row_count; ++row) {
    for (std::size_t feature = 0; feature < feature_count; ++feature)
      csv += std::to_string(random.next_int(1000)) + ",";
    csv += has_classes ? (random.next_int(2) == 0 ? "a" : "b") : std::to_string(random.next_uniform());
    csv += "\n";
  }
  return csv;
}

std::string serialize_tree(const Tree& tree) {
  ByteWriter out;
  for (NodeId node = 0; node < tree.size(); ++node) {
    out(tree.get_weight(node), tree.get_impurity(node), tree.get_value(node)[0], tree.get_branch_count(node));
    for (const Slope& slope : tree.get_slopes(node)) out(slope);
    if (!tree.is_leaf(node)) out(tree.get_split(node).feature, tree.get_split(node).threshold);
  }
  return out.take_bytes();
}

TEST_CASE("long job: a model tree whose least-squares fit would freeze the page is refused") {
  Table table{.row_count = 1100};
  while (table.columns.size() <= 1000)
    table.columns.push_back(
        {.name = "x" + std::to_string(table.columns.size()), .values = Doubles(table.row_count)});
  Document document;
  document.tables["t"] = std::make_shared<Table>(std::move(table));
  document.data = {.file = "t", .task = Task::Regression};
  document.split = {};
  document.tree.overrides[Setting::Leaf] = std::string("linear");
  document.view.axes = PlotAxes{0, 1};
  const auto app = make_idle_app(document);
  CHECK(get_error_text(*app).starts_with("A model tree on 1100 rows and 1000 numeric features"));
  CHECK(app->make_content().scores.empty());
}

TEST_CASE("long job: a search is interrupted within a node, and resumes to the same tree and explanation") {
  for (const bool is_model_tree : {true, false}) {
    const PreparedDataPtr data =
        load_csv_data(is_model_tree ? make_noise_csv(200, 40, false) : make_noise_csv(3000, 50, true));
    for (const char* type : {R"({"type": "cart"})", R"({"type": "j48"})"}) {
      if (is_model_tree && std::string_view(type).contains("j48")) continue;
      TreeFitInput input = make_test_tree_input(data, type);
      input.params.linear_leaves = is_model_tree;
      input.params.max_depth = 2;
      input.params.max_features = 38;
      const Tree expected = unwrap(build_tree(input));

      TreeBuilder builder(input);
      CHECK(builder.estimate_progress() < 0.3);
      while (!builder.run_until(make_expired_deadline())) {
        const Tree& tree = builder.get_tree();
        CHECK(tree.size() == 2 * tree.get_split_count() + 1);
      }
      CHECK(serialize_tree(builder.get_tree()) == serialize_tree(expected));

      NodeExplanation explanation(input, expected, kRoot, true);
      CHECK(!explanation.run_until(expected, make_expired_deadline()));
      explanation.run_until(expected, Deadline::make_unlimited());
      const NodeExplanation expected_explanation(input, expected, kRoot);
      CHECK(std::ranges::equal(explanation.get_ranking(), expected_explanation.get_ranking(), {},
                               &RankedCandidate::child_impurity, &RankedCandidate::child_impurity));
    }
  }
}

TEST_CASE("long job: a single tree can be canceled and resumed, and is incomplete meanwhile") {
  Document document;
  document.tables["t"] = parse_test_table(make_noise_csv(240, 60, false));
  document.data = {.file = "t"};
  document.screen = Screen::Tree;
  document.tree = {ModelType::Cart, {{Setting::Leaf, "linear"}, {Setting::MaxDepth, 1.0}}};
  FakeWorkerPool workers;
  App app(workers, 0);
  app.dispatch(ReplaceDocument{document});
  const auto run_frames = [&](int frame_count) {
    bool is_complete = false;
    for (int frame = 0; frame < frame_count; ++frame) {
      app.refresh();
      is_complete = app.make_content().steps.value_or(StepBarProps{0, false}).is_complete;
    }
    return is_complete;
  };
  const auto get_progress = [&] { return app.get_progress().value_or(TrainingProgress{}); };
  for (int frame = 0; frame < 200 && !app.get_progress(); ++frame) run_frames(1);
  const TrainingProgress progress = get_progress();
  CHECK(progress.fraction > 0);

  app.dispatch(SetJobPaused{progress.job_id, true});
  CHECK(!run_frames(20));
  CHECK(get_progress().is_paused);
  CHECK(get_progress().fraction == progress.fraction);
  CHECK(!app.budget.has_pending_work());

  app.dispatch(SetJobPaused{progress.job_id, false});
  CHECK(run_frames(200));
  CHECK(!app.get_progress());
  CHECK(serialize_tree(app.get_screen()->get_displayed_tree()->get_full_tree()) ==
        serialize_tree(make_idle_app(document)->get_screen()->get_displayed_tree()->get_full_tree()));
}

bool is_memory_error(const Status& status) {
  return !status && status.error().to_english().contains("GB of memory");
}

TEST_CASE("long job: a forest that cannot fit in memory stops after its first members") {
  const PreparedDataPtr data = make_random_data({.row_count = 2000, .class_count = 0});
  EnsembleBuilder forest(make_test_request(data, R"({"type": "bagging", "size": 100000})"));
  CHECK(forest.get_status());
  forest.train_members(Deadline::make_unlimited());
  CHECK(is_memory_error(forest.get_status()));
  CHECK(forest.get_ensemble().members.size() == 30);

  EnsembleBuilder stumps(make_test_request(
      data, R"({"type": "bagging", "size": 100000, "base": {"type": "cart", "max_depth": 1}})"));
  for (int index = 0; index < 40; ++index) stumps.train_members(make_expired_deadline());
  CHECK(stumps.get_status());
}

TEST_CASE("long job: k-NN members and multiclass boosting are refused by their size") {
  const PreparedDataPtr data = make_random_data({.row_count = 2000, .class_count = 200});
  EnsembleBuilder neighbors(
      make_test_request(data, R"({"type": "bagging", "size": 100000, "base": {"type": "knn"}})"));
  neighbors.train_members(Deadline::make_unlimited());
  CHECK(is_memory_error(neighbors.get_status()));
  CHECK(is_memory_error(
      EnsembleBuilder(make_test_request(data, R"({"type": "gradient_boosting", "size": 100000})"))
          .get_status()));
}

TEST_CASE("long job: a refusal after the first members disappears when the size is lowered") {
  Document document = make_small_document("sine");
  document.data.size = 2000;
  document.screen = Screen::Bagging;
  document.bagging = {ModelType::Bagging, {{Setting::Size, 100000.0}}};
  const auto app = make_idle_app(document);
  CHECK(get_error_text(*app).contains("GB of memory"));
  dispatch_and_run(*app, make_setting_action(*app, Setting::Size, 2.0));
  CHECK(get_error_text(*app) == "");
}

TEST_CASE("long job: the page refuses nested bags before training, and keeps the settings") {
  Document document = make_small_document();
  document.screen = Screen::Bagging;
  document.bagging = {ModelType::Bagging, {{Setting::Size, 10000.0}}};
  document.bagging.base_override = {document.bagging};
  FakeWorkerPool workers;
  App app(workers);
  app.dispatch(ReplaceDocument{document});
  for (int frame = 0; frame < 20; ++frame) app.refresh();
  CHECK(get_error_text(app).contains("lower the number of members"));
  CHECK(!app.make_content().steps.has_value());
  CHECK(workers.start_count == 0);
  CHECK(app.get_document().bagging == document.bagging);

  app.dispatch(SetModelSpec{make_small_model_spec(ModelType::Bagging)});
  app.refresh();
  CHECK(get_error_text(app) == "");
}

}  // namespace
}  // namespace coppice
