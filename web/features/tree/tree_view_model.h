// The view model of one tree: the Tree screen's, or an ensemble member's. Its playback steps are the splits
// followed by any post-pruning steps.
#pragma once

#include <deque>

#include "document/document.h"
#include "evaluation/growth_curve.h"
#include "experiment/prepared_data.h"
#include "features/common/staged_prediction_cache.h"
#include "features/tree/tree_figure.h"
#include "features/tree/tree_regions.h"
#include "runtime/unique_id.h"
#include "tree/explain.h"
#include "tree/tree_fitter.h"

namespace coppice {

class TreeViewModel {
 public:
  // If `fitted_model` is null, advance_fit() grows and prunes the tree incrementally.
  TreeViewModel(std::shared_ptr<const PreparedData> data, TreeFitInput fit_input,
                std::shared_ptr<const Model> fitted_model = nullptr);
  TreeViewModel(const TreeViewModel&) = delete;
  TreeViewModel& operator=(const TreeViewModel&) = delete;

  void advance_fit(FrameBudget& budget);
  [[nodiscard]] bool is_finished() const { return !fitter_ || fitter_->is_finished(); }
  [[nodiscard]] bool is_grown() const { return !fitter_ || fitter_->is_grown(); }
  [[nodiscard]] double estimate_growth_progress() const {
    return fitter_ ? fitter_->estimate_growth_progress() : 1;
  }
  [[nodiscard]] Status get_status() const { return fitter_ ? fitter_->get_status() : Status(); }
  // Keeps the cross-validated curve visible when the user sets α manually.
  void copy_path_errors_from(const TreeViewModel& previous);

  [[nodiscard]] const PreparedData& get_data() const { return *data_; }
  [[nodiscard]] const TreeFitInput& get_fit_input() const { return fit_input_; }
  // Returns the unpruned tree.
  [[nodiscard]] const Tree& get_full_tree() const { return *full_tree_; }
  // Null without post-pruning, and until that has finished.
  [[nodiscard]] const PruningResult* get_pruning() const { return pruning_; }
  [[nodiscard]] std::size_t get_step_count() const {
    return full_tree_->get_split_count() + (pruning_ ? pruning_->steps.size() : 0);
  }

  void display_step(std::size_t step);
  // Displays only the manual splits, without the automatic splits below them.
  void display_manual_splits();
  [[nodiscard]] bool is_final_step_displayed() const {
    return is_finished() && displayed_split_count_ + displayed_pruning_step_count_ >= get_step_count();
  }
  // Returns the user's split for `node` of get_full_tree(), or null. It may not separate the node's rows.
  [[nodiscard]] const ForcedSplit* find_manual_split(NodeId node) const;
  [[nodiscard]] const Tree& get_displayed_tree() const { return displayed_tree_; }
  [[nodiscard]] std::size_t get_displayed_split_count() const { return displayed_split_count_; }
  [[nodiscard]] std::size_t get_displayed_pruning_step_count() const { return displayed_pruning_step_count_; }
  // Unique to each displayed tree, so that views can use it as a cache key.
  [[nodiscard]] std::uint64_t get_displayed_tree_id() const { return displayed_tree_id_; }
  [[nodiscard]] TreeDiagram make_diagram(std::optional<NodeId> focused_node,
                                         const Selection& selection = {}) const;

  // Returns the selected node, else the selected row's terminal node, else the node of the last step.
  [[nodiscard]] NodeId get_focused_node(const Selection& selection, const Playhead& playhead) const;

  struct NodeDetails {
    NodeDetails(const TreeFitInput& fit_input, const Tree& tree, NodeId id)
        : source_tree(&tree), node(id), was_leaf(tree.is_leaf(id)), explanation(fit_input, tree, id, true) {}

    const Tree* source_tree;
    NodeId node;
    bool was_leaf;
    NodeExplanation explanation;
    std::vector<RowId> rows;  // ascending, held-out rows included
    struct CandidateDetails {
      GainBreakdown breakdown;
      std::vector<ThresholdGain> gain_curve;
    };
    std::map<std::pair<std::uint32_t, double>, CandidateDetails> candidate_details;

    const CandidateDetails& get_candidate_details(const SplitCandidate& candidate);
  };
  // Explains `node` as displayed, after any subtree raising. The result stays valid until three other nodes
  // have been explained, or until another step is displayed.
  NodeDetails& explain_node(NodeId node);
  // Explains `node` of get_full_tree(), whichever step is displayed.
  NodeDetails& explain_grown_node(NodeId node);
  // Returns whether explain_node() can return without a long search, which this spreads over frames.
  bool prepare_explanation(NodeId node, FrameBudget& budget);
  // Returns NodeDetails::rows without searching the node.
  const std::vector<RowId>& get_node_rows(NodeId node) { return get_displayed_node_details(node).rows; }

  // Returns the error after each split computed so far. Empty while the tree is growing, and for a gradient
  // boosting tree, which predicts residuals.
  std::span<const double> compute_growth_errors(DataSplit data_split, FrameBudget& budget);
  // Returns the error after each pruning step or, if `along_path`, at each point of the cost-complexity
  // path. Long sequences are subsampled, with kMissing for skipped entries, except for an export.
  std::span<const double> compute_pruning_errors(DataSplit data_split, bool along_path, FrameBudget& budget);
  double compute_displayed_error(DataSplit data_split, FrameBudget& budget);
  // Predicts with the displayed tree.
  SplitPredictions predict_split(DataSplit data_split);

  [[nodiscard]] const PredictionColormap& get_colormap() const { return colormap_; }
  const TreeRegions& compute_regions(const std::shared_ptr<const FeatureSlice>& slice);

 private:
  void set_displayed_tree(Tree tree);
  void set_raised_nodes(std::vector<NodeId> raised_nodes);
  // Returns the full tree after the displayed subtree raising, with no node pruned.
  [[nodiscard]] const Tree& get_raised_tree() const {
    return raised_nodes_.empty() ? *full_tree_ : raised_tree_;
  }
  // The explanation in the result of these two may be incomplete.
  NodeDetails& get_node_details(const Tree& tree, NodeId node);
  NodeDetails& get_displayed_node_details(NodeId node);
  [[nodiscard]] bool is_split_manually(NodeId node) const;
  // Returns the sorted IDs of the nodes on the selected row's paths.
  [[nodiscard]] std::vector<NodeId> find_selected_path(const Selection& selection) const;

  std::shared_ptr<const PreparedData> data_;
  TreeFitInput fit_input_;
  std::shared_ptr<const Model> fitted_model_;
  std::optional<TreeFitter> fitter_;  // unset if `fitted_model_` is given
  const Tree* full_tree_;
  PredictionColormap colormap_;
  PruningResult* pruning_ = nullptr;  // owned by `fitter_`
  std::vector<PathPoint> previous_path_;
  std::uint32_t previous_fold_count_ = 0;

  std::vector<NodeId> raised_nodes_;
  Tree raised_tree_;
  Tree displayed_tree_;
  std::uint64_t displayed_tree_id_ = 0;
  std::size_t displayed_split_count_ = 0;
  std::size_t displayed_pruning_step_count_ = 0;
  bool is_manual_mode_ = false;
  std::deque<std::unique_ptr<NodeDetails>> node_details_;  // most recently used first
  std::array<std::optional<GrowthCurve>, kDataSplitCount> curves_;
  // By split, `along_path` and FrameBudget::is_export.
  std::map<std::tuple<DataSplit, bool, bool>, std::vector<double>> pruning_errors_;
  // Outputs and predictions; empty until computed.
  std::array<std::pair<std::vector<double>, std::vector<double>>, kDataSplitCount> predictions_;
  std::optional<TreeRegions> regions_;
  mutable std::map<NodeId, NodeHistogram> histograms_;
};

// Returns the branch indices from the root to `node`.
std::vector<std::uint32_t> get_branch_path(const Tree& tree, NodeId node);

// Returns the values of the selected or custom row; empty if there is none.
std::span<const double> get_selected_values(const Dataset& data, const Selection& selection);

// Returns a color ramp for a gradient boosting tree, scaled to its largest absolute node value.
Colormap make_leaf_ramp(const Tree& tree);

}  // namespace coppice
