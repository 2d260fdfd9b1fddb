#include "document/view_state.h"

namespace coppice {

std::vector<DataSplit> list_scored_splits(const Dataset& data) {
  std::vector splits{DataSplit::Test, DataSplit::Validation, DataSplit::Train};
  std::erase_if(splits,
                [&](DataSplit data_split) { return !get_split_rows(data, data_split).has_targets(); });
  return splits;
}

DataSplit CardOptions::get_analyzed_split(const Dataset& data) const {
  const std::vector<DataSplit> splits = list_scored_splits(data);
  return std::ranges::contains(splits, analyzed_split) ? analyzed_split : splits.front();
}

void ViewState::reset_tree_playhead() {
  get_playhead(Screen::Tree).step =
      tree_mode == TreeMode::Quiz ? std::optional(quiz_answers.size()) : std::nullopt;
}

void ViewState::set_open_member(std::optional<MemberIndex> member) {
  open_member = member;
  member_playhead = {};
  selection.node.reset();
  selection.candidate_feature.reset();
  collapse_state = {};
}

}  // namespace coppice
