#pragma once

#include "features/ensemble/ensemble_screen.h"

namespace coppice {

class BoostingScreen final : public EnsembleScreen {
 public:
  using EnsembleScreen::EnsembleScreen;
  static std::vector<Action> list_report_modes(const Document& document);

 private:
  [[nodiscard]] std::optional<ModeSelector> make_mode_selector() const override;
  std::vector<CardRow> make_formula_cards(const EnsembleStage& stage);
  std::vector<CardRow> make_card_grid(const EnsembleStage& stage) override;
  LocalizedText make_narration(const EnsembleStage& stage) override;
  [[nodiscard]] LocalizedText get_counter_format() const override { return "steps.round"_t; }
  std::vector<Tab> make_evaluation_tabs(const EnsembleStage& stage);
};

// False for AdaBoost.R2, which takes its members' weighted median.
bool is_weighted_sum(const EnsembleViewModel& view_model);

}  // namespace coppice
