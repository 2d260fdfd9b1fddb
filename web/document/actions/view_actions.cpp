#include "document/actions/view_actions.h"

namespace coppice {
namespace {

void leave_mode(const ActionContext& context) {
  context.workspace.playback.is_playing = false;
  context.view.maximized_card.clear();
}

}  // namespace

void SwitchScreen::apply(const ActionContext& context) const {
  context.workspace.playback.is_playing = false;
  context.document.switch_screen(screen);
  if (!context.workspace.failed_import) context.workspace.message.reset();
}

void SetTreeMode::apply(const ActionContext& context) const {
  leave_mode(context);
  context.view.tree_mode = mode;
  context.view.selection.clear();
  context.view.reset_tree_playhead();
}

void SetSimpleView::apply(const ActionContext& context) const {
  context.view.maximized_card.clear();
  context.view.is_simple = is_simple;
  if (is_simple && context.view.tree_mode != TreeMode::Playback)
    SetTreeMode{TreeMode::Playback}.apply(context);
}

void SetBoostingMode::apply(const ActionContext& context) const {
  context.view.maximized_card.clear();
  context.view.boosting_mode = mode;
}

void SetVotingMode::apply(const ActionContext& context) const {
  leave_mode(context);
  // That mode plays other models.
  if ((mode == VotingMode::Reasons) != (context.view.voting_mode == VotingMode::Reasons))
    context.view.get_playhead(Screen::Voting) = {};
  context.view.voting_mode = mode;
}

void SetCompareMode::apply(const ActionContext& context) const {
  leave_mode(context);
  // A project can open in a mode that it does not list as visited.
  context.document.visited_compare_modes.insert({std::exchange(context.view.compare_mode, mode), mode});
  context.document.visited_compare_modes.erase(CompareMode::Scores);
}

void SelectTab::apply(const ActionContext& context) const { context.view.tabs[card_id] = tab_id; }

void ToggleSeries::apply(const ActionContext& context) const {
  if (context.view.toggled_series.erase(key) == 0) context.view.toggled_series.insert(key);
}

void MaximizeCard::apply(const ActionContext& context) const { context.view.maximized_card = card_id; }

void SetCardOptions::apply(const ActionContext& context) const { context.view.options = options; }

void OpenMember::apply(const ActionContext& context) const {
  leave_mode(context);
  context.view.set_open_member(member_index);
}

void SetAxes::apply(const ActionContext& context) const { context.view.axes = axes; }

void SetBoostedClass::apply(const ActionContext& context) const { context.view.boosted_class = class_index; }

void SetComparisonMethod::apply(const ActionContext& context) const {
  context.view.comparison_method = method;
}

void SetCollapseState::apply(const ActionContext& context) const {
  (side_by_side_index ? context.view.side_by_side_collapse_states[*side_by_side_index]
                      : context.view.collapse_state) = collapse_state;
}

void SelectNode::apply(const ActionContext& context) const {
  context.view.selection.clear();
  context.view.selection.node = node;
}

void SelectCandidate::apply(const ActionContext& context) const {
  context.view.selection.candidate_feature = feature;
}

void ToggleRow::apply(const ActionContext& context) const {
  ViewState& view = context.view;
  const bool was_selected = view.selection.row == row;
  view.selection.clear();
  if (!was_selected) view.selection.row = row;
  if (context.document.screen == Screen::Voting) view.tabs.erase("ballot");
  if (context.document.screen == Screen::Bagging && view.selection.row) view.tabs["bag_numbers"] = "follow";
}

void SetCustomRow::apply(const ActionContext& context) const {
  context.view.selection = {.custom_row = values};
}

}  // namespace coppice
