#pragma once

#include "features/common/screen_model.h"
#include "features/voting/ensemble_reasons.h"
#include "features/voting/voting_view_model.h"

namespace coppice {

class VotingScreen final : public ScreenModel {
 public:
  using ScreenModel::ScreenModel;
  static std::vector<Action> list_report_modes(const Document& document);

  Status refresh() override;
  ScreenContent make_content() override;
  [[nodiscard]] PendingJob* get_active_job() const override {
    if (context_.document.view.voting_mode == VotingMode::Reasons) return find_unfinished_job(players_);
    return view_model_ ? &view_model_->get_active_job() : nullptr;
  }

  // Returns null if the members cannot vote or their settings are invalid.
  [[nodiscard]] VotingViewModel* get_view_model() const { return view_model_.get(); }

  [[nodiscard]] const ModelPlayer& get_player(EnsembleReason reason) const {
    return players_[std::to_underlying(reason)];
  }

 private:
  std::array<ModelPlayer, kEnsembleReasonCount> players_{ModelPlayer(context_), ModelPlayer(context_),
                                                         ModelPlayer(context_)};
  bool are_players_valid_ = false;
  std::optional<VotingMemberSpec> spec_;
  std::unique_ptr<VotingViewModel> view_model_;
};

}  // namespace coppice
