// Actions that navigate and select. They change only the view state.
#pragma once

#include "document/action.h"

namespace coppice {

struct SwitchScreen {
  static constexpr Area kLockedBy = Area::Screens;
  Screen screen;
  void apply(const ActionContext& context) const;
};

struct SetTreeMode {
  TreeMode mode;
  void apply(const ActionContext& context) const;
};

struct SetSimpleView {
  bool is_simple;
  void apply(const ActionContext& context) const;
};

struct SetBoostingMode {
  BoostingMode mode;
  void apply(const ActionContext& context) const;
};

struct SetVotingMode {
  VotingMode mode;
  void apply(const ActionContext& context) const;
};

struct SetCompareMode {
  CompareMode mode;
  void apply(const ActionContext& context) const;
};

struct SelectTab {
  std::string card_id;
  std::string tab_id;
  void apply(const ActionContext& context) const;
};

// Hides a chart's series, or shows it; see ViewState::toggled_series.
struct ToggleSeries {
  std::string key;
  void apply(const ActionContext& context) const;
};

// An empty `card_id` restores the card grid.
struct MaximizeCard {
  std::string card_id;
  void apply(const ActionContext& context) const;
};

struct SetCardOptions {
  CardOptions options;
  void apply(const ActionContext& context) const;
};

// Opens an ensemble member in the tree cards; std::nullopt returns to the ensemble.
struct OpenMember {
  std::optional<MemberIndex> member_index;
  void apply(const ActionContext& context) const;
};

struct SetAxes {
  PlotAxes axes;
  void apply(const ActionContext& context) const;
};

struct SetBoostedClass {
  std::size_t class_index;
  void apply(const ActionContext& context) const;
};

struct SetComparisonMethod {
  std::optional<CombineMethod> method;
  void apply(const ActionContext& context) const;
};

struct SetCollapseState {
  CollapseState collapse_state;
  std::optional<std::size_t> side_by_side_index;  // unset: the main diagram
  void apply(const ActionContext& context) const;
};

struct SelectNode {
  NodeId node;
  void apply(const ActionContext& context) const;
};

struct SelectCandidate {
  std::uint32_t feature;
  void apply(const ActionContext& context) const;
};

// Selects or deselects a row, and switches to the tab with its votes.
struct ToggleRow {
  RowId row;
  void apply(const ActionContext& context) const;
};

// Empty `values` clear the selection.
struct SetCustomRow {
  std::vector<double> values;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
