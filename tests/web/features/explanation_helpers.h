// Helpers for tests of explanatory text. Expected text is written as a key and its arguments, so the tests
// check which message is shown and every value in it, but not its wording.
#pragma once

#include "features/tree/tree_view_model.h"
#include "support/learning.h"

namespace coppice {

// `data_fields` and `root_fields` are as in make_experiment_json().
PreparedDataPtr load_textbook_data(const std::string& dataset_id, const std::string& data_fields = "",
                                   const std::string& root_fields = "");

inline FrameBudget make_unlimited_budget() { return FrameBudget(1e30); }
// Returns a view model whose tree is fully grown and pruned.
std::unique_ptr<TreeViewModel> fit_tree_view_model(const PreparedDataPtr& data,
                                                   const std::string& model_json);

// Compares the text in both languages.
void check_text(const LocalizedText& actual, const LocalizedText& expected);
void check_lines(const std::vector<LocalizedText>& actual, const std::vector<LocalizedText>& expected);

// `line` must end in "= expression = result". Checks that the result is `expected_result`, and that the
// expression evaluates to it within the rounding of its operands.
void check_equation(const LocalizedText& line, const std::string& expected_result);

}  // namespace coppice
