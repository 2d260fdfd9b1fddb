#pragma once

#include "features/ensemble/ensemble_screen.h"

namespace coppice {

class BaggingScreen final : public EnsembleScreen {
 public:
  using EnsembleScreen::EnsembleScreen;
  Status refresh() override;

 private:
  std::vector<CardRow> make_card_grid(const EnsembleStage& stage) override;
  LocalizedText make_narration(const EnsembleStage& stage) override;
  [[nodiscard]] LocalizedText get_counter_format() const override { return "steps.bag"_t; }
};

}  // namespace coppice
