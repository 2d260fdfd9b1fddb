#include "features/boosting/boosting_formula.h"

#include "features/boosting/boosting_losses.h"
#include "features/boosting/boosting_screen.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

std::unique_ptr<HeadlessApp> make_boosting_app(const std::string& dataset_id, const ModelSpec& spec,
                                               std::size_t step) {
  Document document;
  document.data = {.builtin_id = dataset_id};
  document.split = {};
  document.screen = Screen::Boosting;
  document.boosting = spec;
  document.view.boosting_mode = BoostingMode::Formula;
  document.get_playhead() = {step};
  auto app = make_idle_app(document);
  CHECK(app->make_content().steps.has_value());
  return app;
}

EnsembleStage get_boosting_stage(const App& app) { return app.get_screen<BoostingScreen>()->get_stage(); }

}  // namespace

TEST_CASE("formula: Li Hang's AdaBoost example is written out") {
  const auto app = make_boosting_app("ten-points", make_textbook_spec(false), 3);
  const EnsembleStage stage = get_boosting_stage(*app);
  CHECK(format_boosting_sum(stage, 0).to_english().contains("sign(0.424 G₁(x) + 0.650 G₂(x) + 0.752 G₃(x))"));
  CHECK(make_member_rule_table(stage, 0).get_cell(0, 1).text.to_english().contains("2.5"));
}

TEST_CASE("formula: the mean exponential loss of the margins is the product of the rounds' losses") {
  const auto app = make_boosting_app("ten-points", make_textbook_spec(false), 3);
  EnsembleViewModel& view_model = get_boosting_stage(*app).view_model;
  double product = 1;
  for (const double error : {3.0 / 10, 3.0 / 14, 2.0 / 11})
    product *= compute_round_loss(error, std::log((1 - error) / error) / 2, 2);
  Doubles outputs;
  for (std::size_t row = 0; row < 10; ++row)
    outputs.append_range(view_model.get_staged_predictions().predict_row(
        std::vector<std::uint32_t>{0, 1, 2}, view_model.get_data().train.get_row(row)));
  double mean_loss = 0;
  for (const double margin : compute_score_margins(view_model, outputs, 3))
    mean_loss += std::exp(-margin) / 10;
  CHECK(mean_loss == doctest::Approx(product));
}

TEST_CASE("formula: a round's loss is lowest at its member's weight") {
  const double alpha = std::log(0.7 / 0.3) / 2;
  CHECK(compute_round_loss(0.3, 0, 2) == doctest::Approx(1));
  CHECK(compute_round_loss(0.3, alpha, 2) == doctest::Approx(2 * std::sqrt(0.21)));
  for (const char* dataset_id : {"ten-points", "iris"}) {
    const auto app = make_boosting_app(dataset_id, make_textbook_spec(false), 3);
    for (const Member& member : get_boosting_stage(*app).view_model.get_members()) {
      const LineChart chart = make_round_loss_chart(member, app->get_data().schema.classes.size());
      CHECK(chart.marks.at(0).x == doctest::Approx(member.weight));
      CHECK(chart.marks.at(0).y <= std::ranges::min(chart.series[0].ys) + 1e-12);
    }
  }
}

TEST_CASE("formula: Li Hang's boosting tree has his pieces and losses") {
  const auto app = make_boosting_app("ten-values", make_textbook_spec(true), 6);
  const EnsembleStage stage = get_boosting_stage(*app);
  const TableModel rules = make_member_rule_table(stage, 0);
  CHECK(format_fixed(rules.get_cell(0, 2).number, 2) == "1.93");
  CHECK(format_fixed(rules.get_cell(5, 2).number, 2) == "0.17");
  const TableModel pieces = make_piece_table(stage);
  std::vector<std::string> sums;
  for (std::size_t row = 0; row < pieces.row_count; ++row) {
    CHECK(pieces.get_cell(row, 1).number + pieces.get_cell(row, 2).number ==
          doctest::Approx(pieces.get_cell(row, 3).number));
    sums.push_back(format_fixed(pieces.get_cell(row, 3).number, 2));
  }
  CHECK(sums == std::vector<std::string>{"5.63", "5.82", "6.55", "6.82", "8.95"});
}

TEST_CASE("formula: a gradient-boosting leaf's value is the ratio of its sums") {
  for (const auto& [dataset_id, factor] : {std::pair("moons", 1.0), {"iris", 2.0 / 3}, {"sine", 1}}) {
    const auto app = make_boosting_app(
        dataset_id, {ModelType::GradientBoosting, {{Setting::Size, 3.0}, {Setting::MaxDepth, 2.0}}}, 3);
    const EnsembleStage stage = get_boosting_stage(*app);
    const TableModel table = make_leaf_sum_table(stage.view_model, *stage.latest_round);
    CHECK(table.row_count > 1);
    for (std::size_t row = 0; row < table.row_count; ++row)
      CHECK(factor * table.get_cell(row, 1).number / table.get_cell(row, 2).number ==
            doctest::Approx(table.get_cell(row, 3).number));
  }
}

}  // namespace coppice
