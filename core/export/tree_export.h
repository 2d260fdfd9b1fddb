// Exports a tree as an outline, as rules or as Graphviz DOT.
#pragma once

#include "tree/tree.h"
#include "tree/tree_params.h"

namespace coppice {

// Returns one indented line per branch, up to `max_lines`.
std::vector<LocalizedText> format_tree_outline(const TreeFitInput& fit_input, const Tree& tree,
                                               std::size_t max_lines = SIZE_MAX);
std::string format_tree_text(const TreeFitInput& fit_input, const Tree& tree, Language language);
std::string format_tree_rules(const TreeFitInput& fit_input, const Tree& tree, Language language);
std::string format_tree_graphviz(const TreeFitInput& fit_input, const Tree& tree, Language language,
                                 const LocalizedText& caption = {});

}  // namespace coppice
