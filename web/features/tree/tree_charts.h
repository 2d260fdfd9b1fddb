// A tree's tables and charts. Each TableModel references its arguments, which must outlive it.
#pragma once

#include "features/tree/tree_view_model.h"
#include "figures/charts.h"
#include "figures/table_model.h"

namespace coppice {

// Returns the heading for node sizes: rows, or weight under boosting.
LocalizedText get_size_title(const TreeFitInput& fit_input, const Tree& tree);

// Textbooks rank splits by the remaining Gini index or error, but by information gain, so the candidate table
// shows both values.
inline bool has_child_impurity_column(Criterion criterion) {
  return criterion != Criterion::GainRatio && criterion != Criterion::SecondOrder;
}
// Each usable feature's best split, best first.
TableModel make_candidate_table(const TreeFitInput& fit_input, const NodeExplanation& node,
                                std::size_t max_categories = 10);
// Lists the statistics of each branch of `split`.
TableModel make_branch_table(const TreeFitInput& fit_input, const Tree& tree, const Split& split,
                             const GainBreakdown& breakdown, std::size_t max_class_count = 4);
// A long `curve` is subsampled, unless the chart `is_export`.
LineChart make_gain_chart(const TreeFitInput& fit_input, const SplitCandidate& candidate,
                          std::span<const ThresholdGain> curve, bool is_export);
// Lists every threshold with its gain and, under that criterion, its gain ratio. `curve` must outlive the
// result.
TableModel make_threshold_table(const TreeFitInput& fit_input, const SplitCandidate& candidate,
                                std::span<const ThresholdGain> curve);

// Empty for a gradient boosting tree.
LineChart make_growth_chart(TreeViewModel& view_model, FrameBudget& budget);
TableModel make_pruning_table(const TreeFitInput& fit_input, const Tree& full_tree,
                              const PruningResult& pruning);
// Plots error along the cost-complexity path, from the full tree to the root alone.
LineChart make_pruning_path_chart(TreeViewModel& view_model, FrameBudget& budget);
// Returns an alpha with few significant digits that selects `pruning.path[point_index]`.
double select_alpha_for_point(const PruningResult& pruning, std::size_t point_index);

TableModel make_rule_table(const TreeFitInput& fit_input, const Tree& tree, std::span<const NodeId> leaves);

}  // namespace coppice
