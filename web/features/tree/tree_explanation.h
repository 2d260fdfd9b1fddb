// Explanatory text for a tree: the narration, and formulas with a node's values substituted.
#pragma once

#include "features/tree/tree_view_model.h"
#include "support/text_lists.h"

namespace coppice {

// The short name of the impurity in formulas, such as Gini.
LocalizedText get_impurity_symbol(Criterion criterion);

LocalizedText narrate_tree(TreeViewModel& view_model, const Playhead& playhead);

// Explains why `node` was split as it was, or why it is a leaf.
LocalizedText explain_split_decision(const TreeFitInput& fit_input, const NodeExplanation& node);
// Formats the conditions on the path from the root to `node`; see format_path_conditions().
LocalizedText format_node_path(const Schema& schema, const Tree& tree, NodeId node,
                               std::span<const NodeId> raised_nodes = {});

// Formats the calculation of a node's impurity or, for XGBoost, its leaf value.
std::vector<LocalizedText> format_impurity_steps(const TreeFitInput& fit_input, const NodeStats& node);
// Formats the calculation of one candidate's gain.
std::vector<LocalizedText> format_gain_steps(const TreeFitInput& fit_input, const SplitDecision& decision,
                                             const RankedCandidate& ranked, const GainBreakdown& breakdown);

// Breaks a node's row count down into whole and fractional rows. Empty if none are fractional.
LocalizedText explain_fractional_count(const TreeFitInput& fit_input, const NodeExplanation& node);
// Explains why all rows with a missing value take one branch of `split`. Empty if there are none or they
// are distributed fractionally.
LocalizedText explain_missing_side(const TreeFitInput& fit_input, const Split& split,
                                   const GainBreakdown& breakdown);

// Explains how textbook results may differ from these values. Empty if they do not.
LocalizedText explain_textbook_difference(const TreeFitInput& fit_input);

// Explains which features were searched: those sampled for a forest's node or a random-subspace member, or
// none after subtree raising. Empty if all were.
LocalizedText explain_sampled_features(const TreeFitInput& fit_input, const SplitDecision& decision);

}  // namespace coppice
