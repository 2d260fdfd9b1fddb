#pragma once

#include "features/common/screen_model.h"

namespace coppice {

// In the order of TreeMode.
std::vector<LocalizedText> get_tree_mode_labels();

class TreeScreen final : public ScreenModel {
 public:
  // One tree of side-by-side mode.
  struct ComparisonTree {
    std::size_t index;  // 0 for ID3, 1 for C4.5 or J48, and 2 for CART
    ModelType type;
    TreeViewModel* view_model;
    std::optional<NodeId> first_differing_node;
  };

  using ScreenModel::ScreenModel;
  Status refresh() override;
  ScreenContent make_content() override;
  [[nodiscard]] TreeViewModel* get_displayed_tree() const override { return displayed_tree_; }

  [[nodiscard]] std::optional<TrainingProgress> get_progress() const override;

  // Empty in other modes. Regression omits C4.5, which would duplicate ID3.
  [[nodiscard]] const std::vector<ComparisonTree>& get_comparison_trees() const { return comparison_trees_; }

 private:
  struct CachedTree {
    ModelSpec spec;
    std::unique_ptr<TreeViewModel> view_model;
    // Stays on display while only α is refitted, so that a dragged control does not disappear.
    std::unique_ptr<TreeViewModel> previous_view_model;
  };

  TreeViewModel& refresh_tree(CachedTree& cached, const ModelSpec& requested_spec);
  void refresh_comparison_trees();
  void display_playhead_step(TreeViewModel& view_model) const;
  [[nodiscard]] ScreenContent make_side_by_side_content() const;

  std::uint64_t job_id_ = 0;     // of the fits in progress; renewed with any tree
  std::size_t slice_count_ = 0;  // of those fits
  CachedTree cached_tree_;
  std::array<CachedTree, 3> cached_comparison_trees_;
  TreeViewModel* displayed_tree_ = nullptr;
  std::vector<ComparisonTree> comparison_trees_;
};

}  // namespace coppice
