// What the Bagging and Boosting screens share: training, the open member, and the cards that score an
// ensemble.
#pragma once

#include "features/common/screen_model.h"
#include "features/ensemble/ensemble_view_model.h"

namespace coppice {

// The ensemble at the playhead.
struct EnsembleStage {
  EnsembleViewModel& view_model;
  std::size_t member_count;
  const RoundDetail* latest_round;  // null if `member_count` is 0

  [[nodiscard]] PredictSplit make_predictor(FrameBudget& budget) const;
};

class EnsembleScreen : public ScreenModel {
 public:
  using ScreenModel::ScreenModel;
  Status refresh() override;
  ScreenContent make_content() final;
  [[nodiscard]] PendingJob* get_active_job() const final { return get_view_model(); }
  [[nodiscard]] TreeViewModel* get_displayed_tree() const final { return member_tree_; }

  // Returns null if the settings are invalid.
  [[nodiscard]] EnsembleViewModel* get_view_model() const { return is_valid_ ? view_model_.get() : nullptr; }
  // Requires that make_content() has listed the ensemble's cards in this frame.
  [[nodiscard]] EnsembleStage get_stage() const { return {*view_model_, member_count_, latest_round_}; }

 protected:
  [[nodiscard]] virtual std::optional<ModeSelector> make_mode_selector() const { return std::nullopt; }
  virtual std::vector<CardRow> make_card_grid(const EnsembleStage& stage) = 0;
  virtual LocalizedText make_narration(const EnsembleStage& stage) = 0;
  // Its arguments are the step and the step count.
  [[nodiscard]] virtual LocalizedText get_counter_format() const = 0;

  // The ensemble's decision surface, and its predictions for dataset rows and for a user-entered row.
  std::vector<Tab> make_prediction_tabs(const LocalizedText& surface_title);
  Tab make_error_tab();
  Tab make_importance_tab();
  // Names the class or the nested member; empty if the member has only one model.
  [[nodiscard]] LocalizedText format_submodel_name(MemberIndex member_index) const;
  // Writes the calculation of every member.
  void write_rounds(CardWriter& writer);

 private:
  void refresh_open_member(MemberIndex member_index);

  ModelSpec spec_;
  std::unique_ptr<EnsembleViewModel> view_model_;
  bool is_valid_ = false;
  TreeViewModel* member_tree_ = nullptr;
  std::size_t member_count_ = 0;
  const RoundDetail* latest_round_ = nullptr;
};

}  // namespace coppice
