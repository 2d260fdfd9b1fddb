#pragma once

#include "features/common/screen_model.h"
#include "features/compare/compare_view_model.h"
#include "features/player/model_player.h"

namespace coppice {

class CompareScreen final : public ScreenModel {
 public:
  explicit CompareScreen(const ScreenContext& context)
      : ScreenModel(context), view_model_(context.data, context.document) {}
  // The scores, the active and visited modes, and the grid search if its axes were customized.
  static std::vector<Action> list_report_modes(const Document& document);

  Status refresh() override;
  ScreenContent make_content() override;
  [[nodiscard]] PendingJob* get_active_job() const override {
    return is_side_by_side() ? find_unfinished_job(players_) : view_model_.get_active_job();
  }

  [[nodiscard]] const CompareViewModel& get_view_model() const { return view_model_; }

  // `side` is 0 for the left model and 1 for the right.
  [[nodiscard]] const ModelPlayer& get_player(std::size_t side) const { return players_[side]; }

 private:
  [[nodiscard]] bool is_side_by_side() const {
    return context_.document.view.compare_mode == CompareMode::SideBySide;
  }
  void add_side_by_side_content(ScreenContent& content) const;
  void write_summary(CardWriter& writer) const;

  CompareViewModel view_model_;
  std::array<ModelPlayer, 2> players_{ModelPlayer(context_), ModelPlayer(context_)};
  bool are_players_valid_ = false;
};

// Explains the overlaid bootstrap fits.
LocalizedText get_bootstrap_fits_note(const CompareViewModel& view_model);

}  // namespace coppice
