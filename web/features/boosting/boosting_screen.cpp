#include "features/boosting/boosting_screen.h"

#include "document/actions/view_actions.h"
#include "features/boosting/boosting_formula.h"
#include "features/boosting/boosting_losses.h"
#include "features/common/common_cards.h"
#include "features/ensemble/ensemble_charts.h"
#include "features/ensemble/ensemble_explanation.h"

namespace coppice {
namespace {

void write_margins(CardWriter& writer, const EnsembleStage& stage, FrameBudget& budget) {
  const Dataset& data = stage.view_model.get_data();
  const StagedPredictionCache::StagePrediction& prediction =
      stage.view_model.get_staged_predictions().predict_split(DataSplit::Train, stage.member_count, budget);
  if (stage.member_count == 0 || !prediction.member_count) return writer.add_placeholder("round.none_yet"_t);
  writer.add_figure("card.margins"_t, CardWriter::kChartSize, [&](Figure& figure, const Rect& rect) {
    add_margin_histogram(
        figure, rect,
        compute_vote_margins(data.schema.get_output_count(), prediction.outputs, data.train.targets));
  });
}

}  // namespace

bool is_weighted_sum(const EnsembleViewModel& view_model) {
  return view_model.is_additive() || !view_model.get_data().schema.is_regression();
}

std::vector<Action> BoostingScreen::list_report_modes(const Document& /*document*/) {
  return {SetBoostingMode{BoostingMode::Rounds}, SetBoostingMode{BoostingMode::Formula}};
}

std::optional<ModeSelector> BoostingScreen::make_mode_selector() const {
  return ModeSelector{
      "boosting",
      {"boosting.rounds"_t, "boosting.formula"_t},
      std::to_underlying(context_.document.view.boosting_mode),
      [](std::size_t index) -> Action { return SetBoostingMode{static_cast<BoostingMode>(index)}; }};
}

std::vector<CardRow> BoostingScreen::make_formula_cards(const EnsembleStage& stage) {
  const std::size_t class_index = context_.document.view.boosted_class;
  const auto make_card = [](const char* id, const LocalizedText& title, WriteContent write,
                            bool is_calculation) {
    return CardSpec{id, 0.5F, {{"only", title, std::move(write)}}, is_calculation};
  };
  const CardSpec formula = make_card(
      "formula", "formula.title"_t,
      [=](CardWriter& writer) { write_boosting_formula(writer, stage, class_index); }, true);
  std::vector<CardSpec> cards{
      context_.get_schema().is_regression()
          ? CardSpec{"boosted", 0.5F, {{"regions", get_surface_title(context_)}}}
          : make_card(
                "margin_loss", "loss.by_margin"_t,
                [this, stage](CardWriter& writer) { write_margin_losses(writer, stage, context_.budget); },
                false)};
  if (stage.view_model.is_additive()) {
    cards.push_back(make_card(
        "leaf_sums", "formula.leaves"_t(std::max<std::size_t>(stage.member_count, 1)),
        [stage](CardWriter& writer) { write_leaf_sums(writer, stage); }, true));
    if (has_pieces(stage))
      cards.back().tabs.insert(cards.back().tabs.begin(),
                               {"pieces", "formula.pieces"_t,
                                [stage](CardWriter& writer) { writer.add_table(make_piece_table(stage)); }});
  } else if (!context_.get_schema().is_regression()) {
    cards.push_back(make_card(
        "round_loss", "loss.by_alpha"_t(std::max<std::size_t>(stage.member_count, 1)),
        [stage](CardWriter& writer) { write_round_loss(writer, stage); }, true));
  }
  for (CardSpec& card : cards) card.width = 1.0F / cards.size();
  std::vector<CardRow> rows{{0.52F, cards}, {0.48F, {formula}}};
  rows[1].cards[0].width = 1;
  return rows;
}

std::vector<CardRow> BoostingScreen::make_card_grid(const EnsembleStage& stage) {
  if (context_.document.view.boosting_mode == BoostingMode::Formula) return make_formula_cards(stage);
  const bool is_sum = is_weighted_sum(stage.view_model);
  const std::size_t round = stage.member_count;
  const LocalizedText member_title =
      round == 0 ? "card.first_targets"_t
                 : (stage.view_model.is_additive() ? "card.tree_fits"_t : "card.member_fits"_t)(round);
  const Tab calculation_tab{"steps", round > 0 ? "card.round_worked"_t(round) : "card.working"_t,
                            [this](CardWriter& writer) { write_rounds(writer); }};
  const LocalizedText class_name = stage.view_model.is_additive()
                                       ? format_submodel_name({0, context_.document.view.boosted_class})
                                       : LocalizedText();
  return {{0.63F,
           {{.id = "round", .width = 0.31F, .tabs = {{"plot", member_title}}, .subject = class_name},
            {"boosted", 0.33F, make_prediction_tabs(is_sum ? "card.sum_so_far"_t : "card.median_so_far"_t)},
            {.id = "worked",
             .width = 0.36F,
             .tabs = {calculation_tab, {"rows", "card.row_by_row"_t}},
             .is_calculation = true,
             .subject = class_name}}},
          {0.37F,
           {{.id = "sum",
             .width = 0.56F,
             .tabs = {{"members", is_sum ? "card.sum"_t : "card.median"_t}, {"tree", "card.round_tree"_t}},
             .subject = class_name},
            {"boost_quality", 0.44F, make_evaluation_tabs(stage)}}}};
}

std::vector<Tab> BoostingScreen::make_evaluation_tabs(const EnsembleStage& stage) {
  std::vector tabs{make_error_tab()};
  if (!stage.view_model.get_run().get_validation_losses().empty()) {
    tabs.insert(tabs.begin(), {"stopping", "card.early_stopping"_t, [stage](CardWriter& writer) {
                                 writer.add_step_chart(
                                     "card.early_stopping"_t,
                                     make_early_stopping_chart(stage.view_model, stage.member_count));
                               }});
  }
  if (!context_.get_schema().is_regression()) {
    const auto write_loss = [this, stage](CardWriter& writer) {
      writer.add_step_chart("column.loss"_t,
                            make_log_loss_chart(stage.view_model, stage.member_count, context_.budget));
    };
    if (stage.view_model.is_additive()) tabs.push_back({"loss", "column.loss"_t, write_loss});
    tabs.push_back({"margins", "card.margins"_t,
                    [this, stage](CardWriter& writer) { write_margins(writer, stage, context_.budget); }});
  }
  tabs.push_back(make_error_analysis_tab(context_.get_schema()));
  tabs.push_back(make_importance_tab());
  return tabs;
}

LocalizedText BoostingScreen::make_narration(const EnsembleStage& stage) {
  return narrate_boosting(stage.view_model, stage.latest_round, context_.budget);
}

}  // namespace coppice
