#include "features/voting/voting_screen.h"

#include "support/text_lists.h"

#include "document/actions/view_actions.h"
#include "features/voting/voting_cards.h"
#include "features/voting/voting_charts.h"

namespace coppice {

std::vector<Action> VotingScreen::list_report_modes(const Document& document) {
  std::vector<Action> modes{SetVotingMode{VotingMode::CombineMethods}, SetVotingMode{VotingMode::Diversity}};
  if (document.view.voting_mode == VotingMode::Manual ||
      document.voting.manual_votes != make_default_vote_table())
    modes.emplace_back(SetVotingMode{VotingMode::Manual});
  if (document.view.voting_mode == VotingMode::Reasons)
    modes.emplace_back(SetVotingMode{VotingMode::Reasons});
  return modes;
}

Status VotingScreen::refresh() {
  const Document& document = context_.document;
  if (document.view.voting_mode == VotingMode::Reasons) {
    are_players_valid_ = false;
    for (std::size_t index = 0; index < players_.size(); ++index)
      COPPICE_TRY(players_[index].refresh(
          make_reason_spec(static_cast<EnsembleReason>(index), context_.get_schema())));
    are_players_valid_ = true;
    return {};
  }
  const VotingMemberSpec spec(document, context_.get_schema());
  if (spec != spec_) view_model_.reset();
  spec_ = spec;
  if (!document.can_members_vote()) return {};
  if (!view_model_) {
    COPPICE_TRY(resolve_model_params(spec.ensemble, context_.get_schema()));
    view_model_ = std::make_unique<VotingViewModel>(context_.data.prepared, spec.ensemble, spec.fold_count,
                                                    document.seed);
  }
  context_.scheduler.advance(get_active_job(), context_.budget);
  view_model_->refresh(document.voting, document.get_playhead(), context_.budget);
  return get_active_job()->get_job().get_status();
}

ScreenContent VotingScreen::make_content() {
  const VotingMode mode = context_.document.view.voting_mode;
  ScreenContent content{
      .mode_selector =
          ModeSelector{
              "voting",
              {"voting.rules"_t, "voting.diversity"_t, "voting.by_hand"_t, "reason.title"_t},
              std::to_underlying(mode),
              [](std::size_t index) -> Action { return SetVotingMode{static_cast<VotingMode>(index)}; }},
      .write_summary = [this](CardWriter& writer) {
        write_voting_summary(writer, context_, view_model_.get());
      }};
  if (mode == VotingMode::Manual) {
    content.card_grid = make_manual_vote_cards(context_.document);
  } else if (mode == VotingMode::Reasons) {
    content.card_grid = are_players_valid_ ? make_reason_cards(context_, players_)
                                           : make_placeholder_grid("page.preparing"_t);
    if (are_players_valid_)
      content.steps =
          make_shared_steps(players_, join_sentences({"reason.about"_t, describe_lines(players_)}));
  } else if (!view_model_) {
    content.card_grid = make_placeholder_grid(context_.document.can_members_vote() ? "page.preparing"_t
                                                                                   : "voting.not_voters"_t);
  } else {
    content.card_grid = (mode == VotingMode::CombineMethods ? make_combine_method_cards
                                                            : make_diversity_cards)(context_, *view_model_);
    if (view_model_->get_members().size() > view_model_->get_max_members())
      content.subject =
          "export.first_members"_t(view_model_->get_max_members(), view_model_->get_members().size());
    content.steps = StepBarProps{
        view_model_->get_ready_count(),
        view_model_->is_complete() && !get_progress() && get_active_job()->get_job().get_status().has_value(),
        "steps.member"_t, narrate_voting(*view_model_, context_.budget)};
  }
  return content;
}

}  // namespace coppice
