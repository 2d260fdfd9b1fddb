#include "features/bagging/bagging_screen.h"

#include "features/common/common_cards.h"
#include "features/ensemble/ensemble_explanation.h"

namespace coppice {

Status BaggingScreen::refresh() {
  COPPICE_TRY(EnsembleScreen::refresh());
  if (get_displayed_tree() == nullptr) get_view_model()->advance_single_tree(context_.budget);
  return {};
}

std::vector<CardRow> BaggingScreen::make_card_grid(const EnsembleStage& stage) {
  const LocalizedText sample_title =
      stage.member_count > 0 ? "card.bag"_t(stage.member_count) : "part.train_rows"_t;
  const CardSpec calculation_card{
      .id = "bag_numbers",
      .width = 0.31F,
      .tabs = {{"bag", "card.bag_numbers"_t, [this](CardWriter& writer) { write_rounds(writer); }},
               {"follow", "card.follow"_t}},
      .is_calculation = true,
      .default_tab_id = context_.document.view.selection.row ? "follow" : ""};
  return {{0.59F,
           {{"bag", 0.36F, {{"plot", sample_title}}},
            {"bagged", 0.37F, make_prediction_tabs("card.ensemble"_t)},
            {"gallery", 0.27F, {{"members", "card.members"_t}}}}},
          {0.41F,
           {{"bag_grid", 0.36F, {{"grid", "card.bag_grid"_t}}},
            calculation_card,
            {"bag_quality",
             0.33F,
             {make_error_tab(), make_error_analysis_tab(context_.get_schema()), make_importance_tab()}}}}};
}

LocalizedText BaggingScreen::make_narration(const EnsembleStage& stage) {
  return narrate_bagging(stage.view_model, stage.latest_round);
}

}  // namespace coppice
