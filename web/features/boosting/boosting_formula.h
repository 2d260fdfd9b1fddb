// A booster written out as a textbook does: the sum, each member's rule, and the arithmetic of the latest
// leaves.
#pragma once

#include "features/ensemble/ensemble_screen.h"

namespace coppice {

// The settings of Li Hang's boosting tree (example 8.2) or AdaBoost (example 8.1).
ModelSpec make_textbook_spec(bool is_additive);

// Such as "G(x) = sign(0.424 G₁(x) + 0.650 G₂(x))". `class_index` matters only if a round has a tree per
// class.
LocalizedText format_boosting_sum(const EnsembleStage& stage, std::size_t class_index);
// A row per member: its weight or the summed squared loss, and its rule. It references `stage`'s view model.
TableModel make_member_rule_table(const EnsembleStage& stage, std::size_t class_index);
void write_boosting_formula(CardWriter& writer, const EnsembleStage& stage, std::size_t class_index);

// Whether the sum is a step function of one number, with few enough steps to list.
bool has_pieces(const EnsembleStage& stage);
// A row per interval: the sum before the latest round, its tree, and the sum after.
TableModel make_piece_table(const EnsembleStage& stage);

// A row per leaf of a gradient booster's latest tree: its numerator, its denominator and its value.
TableModel make_leaf_sum_table(const EnsembleViewModel& view_model, const RoundDetail& round);
void write_leaf_sums(CardWriter& writer, const EnsembleStage& stage);

}  // namespace coppice
