#include "features/common/export_label.h"
#include "features/ensemble/ensemble_charts.h"
#include "features/ensemble/ensemble_screen.h"
#include "features/tree/tree_charts.h"
#include "figures/markup.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::string format_state(App& app) {
  return format_model_state(app.get_document(), app.make_content(), app.get_active_job()).to_english();
}

}  // namespace

TEST_CASE("a round's table lists every training row") {
  for (const ModelType type : {ModelType::AdaBoost, ModelType::GradientBoosting}) {
    Document document;
    document.data.size = 2500;
    document.split = {};
    document.screen = Screen::Boosting;
    document.boosting = {type, {{Setting::Size, 1.0}}};
    const auto app = make_idle_app(document);
    CHECK(app->make_content().steps.has_value());
    const EnsembleStage stage = app->get_screen<EnsembleScreen>()->get_stage();
    const std::string csv =
        format_table_csv(make_round_table(stage.view_model, *stage.latest_round), Language::English);
    CHECK(std::ranges::count(csv, '\n') == 2501);
  }
}

TEST_CASE("an export scores every pruning step") {
  Document document;
  document.data = {.builtin_id = "moons", .size = 1500, .noise = 1};
  document.tree.overrides[Setting::Prune] = "pessimistic";
  const auto app = make_idle_app(document);
  TreeViewModel& tree = *app->get_screen()->get_displayed_tree();
  const auto count_skipped_steps = [&] {
    return std::ranges::count_if(tree.compute_pruning_errors(DataSplit::Test, false, app->budget),
                                 [](double error) { return is_missing(error); });
  };
  CHECK(count_skipped_steps() > 0);
  app->budget.is_export = true;
  CHECK(count_skipped_steps() == 0);
}

TEST_CASE("an exported plot draws every row") {
  const ApproximateTextLayout text_layout;
  const std::vector<double> values(5000, 1);
  for (const bool is_export : {false, true}) {
    Figure figure(text_layout);
    figure.is_export = is_export;
    add_residual_plot(figure, Rect::from_size({}, 400, 300), values, values, 0, {});
    CHECK(figure.hit_regions.size() == (is_export ? 5000 : 1667));
  }
}

TEST_CASE("an export's label names the step, the member and the class") {
  Document document;
  document.data = {.builtin_id = "iris"};
  document.screen = Screen::Boosting;
  document.boosting = {ModelType::GradientBoosting, {{Setting::Size, 4.0}, {Setting::MaxDepth, 1.0}}};
  document.view.get_playhead(Screen::Boosting).step = 2;
  document.view.boosted_class = 1;
  const auto app = make_idle_app(document);
  const std::string class_label = "class " + app->get_data().schema.classes[1];
  CHECK(format_state(*app) == "Round 2 of 4 (partial model)");
  CHECK(app->make_content().card_grid[0].cards[2].subject.to_english() == class_label);
  dispatch_and_run(*app, Seek{4});
  CHECK(format_state(*app) == "Round 4 of 4");
  dispatch_and_run(*app, OpenMember{MemberIndex{2, 1}});
  CHECK(format_state(*app) == "Member 3, " + class_label + ", Split 1 of 1");
}

}  // namespace coppice
