// Edits a VoteTable as a text grid: one table row for the targets, then one per member.
#pragma once

#include "experiment/vote_table.h"
#include "figures/table_model.h"

namespace coppice {

TableModel make_manual_vote_table(const VoteTable& table);
// `text` is a class name, one probability per class, or a number for regression.
Status edit_manual_vote(VoteTable& table, std::size_t table_row, std::size_t column, const std::string& text);

// Lists each combine method's prediction for each sample.
TableModel make_manual_result_table(const VoteTable& table, const std::vector<CombineResult>& results);

}  // namespace coppice
