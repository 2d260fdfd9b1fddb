// Text formatters for trees, shared by the UI and the CLI.
#pragma once

#include "tree/explain.h"
#include "tree/pruning/pruning.h"

namespace coppice {

std::string format_feature_value(const Feature& feature, double value);
// Formats `prediction` as a class label, a number, or the marker for a rejected row or an unseen class.
LocalizedText format_prediction(const Schema& schema, double prediction);
// Formats the prediction of `node`. Gradient boosting trees predict numbers even for classification.
LocalizedText format_node_prediction(const TreeFitInput& fit_input, const Tree& tree, NodeId node);
// Formats a model tree's linear model at `node`: "1 + 2 × x − 0.5 × z".
LocalizedText format_leaf_equation(const Schema& schema, const Tree& tree, NodeId node);

// Formats the test of `split`: "x ≤ 0.21", "color ∈ {red, teal}", or "color" for a multiway split.
// Categories beyond `max_categories` are replaced by their count.
LocalizedText format_split(const Schema& schema, const Split& split, std::size_t max_categories = 10);
// Formats an edge label: yes, no or a category, with a suffix if `branch` receives missing values.
// Whether each branch takes one category. A diagram then asks for the feature, and labels the edges with
// those categories instead of yes and no.
bool has_category_branches(const Split& split);
LocalizedText format_node_question(const Schema& schema, const Split& split, std::size_t max_categories = 10);
LocalizedText format_branch_label(const Schema& schema, const Split& split, std::size_t branch);
// Formats the condition satisfied by the rows routed to `branch`.
// A condition that includes missing values is parenthesized, unless it `is_alone`.
LocalizedText format_branch_condition(const Schema& schema, const Split& split, std::size_t branch,
                                      bool is_alone = false);

// Whether node sizes are boosting weights or class weights, and not counts of rows.
bool has_weighted_sizes(const TreeFitInput& fit_input, const Tree& tree);
// "6 rows", or under boosting "weight 0.12".
LocalizedText format_node_size(const TreeFitInput& fit_input, const Tree& tree, NodeId node);
// Whether missing values have given `node`, or any node, a row count that is not an integer.
bool has_fractional_count(const TreeFitInput& fit_input, const Tree& tree, NodeId node);
bool has_fractional_counts(const TreeFitInput& fit_input, const Tree& tree);

// The conditions from the root to `node`, with those on one feature merged. The conditions that lead to
// `raised_nodes` are omitted, as subtree raising removes them.
std::vector<LocalizedText> format_path_conditions(const Schema& schema, const Tree& tree, NodeId node,
                                                  std::span<const NodeId> raised_nodes = {});
LocalizedText format_rule(const TreeFitInput& fit_input, const Tree& tree, NodeId leaf);
// Returns the leaves in left-to-right order.
std::vector<NodeId> collect_leaves(const Tree& tree);

// Formats the reason that `node` was not split.
LocalizedText format_stop_reason(const TreeFitInput& fit_input, const NodeExplanation& node);

// These format a pre-pruning test's statistics, whether or not the test rejected the split.
LocalizedText format_chi_square_test(const ChiSquareTest& test);
LocalizedText format_validation_test(const TreeFitInput& fit_input, const ValidationTest& test);

// Formats one pruning step: the node, its costs as a subtree and as a leaf, and whether it was pruned. `tree`
// is the unpruned tree.
LocalizedText format_pruning_step(const TreeFitInput& fit_input, const Tree& tree, const PruningStep& step);
// Formats the calculation of those costs, one line per formula.
std::vector<LocalizedText> format_pruning_calculation(const TreeFitInput& fit_input, const PruningStep& step);

}  // namespace coppice
