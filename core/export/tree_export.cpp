#include "export/tree_export.h"

#include "experiment/tree_format.h"
#include "support/terminal.h"

namespace coppice {
namespace {

std::string escape_dot_string(const LocalizedText& text, Language language) {
  std::string escaped;
  for (const char character : escape_control_characters(text.translate(language))) {
    if (character == '"' || character == '\\') escaped += '\\';
    character == '&' ? escaped += "&amp;" : escaped += character;
  }
  return escaped;
}

// A J48 leaf also gives its misclassified rows, for comparison with Weka's "(15.27/2.27)".
LocalizedText format_leaf_size(const TreeFitInput& fit_input, const Tree& tree, NodeId leaf) {
  LocalizedText size = format_node_size(fit_input, tree, leaf);
  if (!fit_input.params.is_j48()) return size;
  const double error_count = tree.get_weight(leaf) * (1 - std::ranges::max(tree.get_value(leaf)));
  return error_count > 1e-6 ? "tree.with_errors"_t(size, format_significant(error_count)) : size;
}

}  // namespace

std::vector<LocalizedText> format_tree_outline(const TreeFitInput& fit_input, const Tree& tree,
                                               std::size_t max_lines) {
  std::vector<LocalizedText> lines;
  for (std::vector<std::pair<NodeId, std::size_t>> pending{{kRoot, 0}};
       !pending.empty() && lines.size() < max_lines;) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    for (std::size_t branch = tree.get_branch_count(node); branch-- > 0;)
      pending.emplace_back(tree.get_child(node, branch), depth + 1);
    std::string indent;
    for (std::size_t level = 1; level < depth; ++level) indent += "|  ";
    std::vector<LocalizedText> parts{indent};
    if (node != kRoot) {
      const NodeId parent = tree.get_parent(node);
      parts.push_back(format_branch_condition(fit_input.data->get_schema(), tree.get_split(parent),
                                              node - tree.get_child(parent, 0)));
    }
    if (tree.is_leaf(node))
      parts.push_back("report.leaf"_t(format_node_prediction(fit_input, tree, node),
                                      format_leaf_size(fit_input, tree, node)));
    if (parts.size() > 1) lines.push_back(LocalizedText::join(parts, ""));
  }
  return lines;
}

std::string format_tree_text(const TreeFitInput& fit_input, const Tree& tree, Language language) {
  std::string text;
  for (const LocalizedText& line : format_tree_outline(fit_input, tree))
    text += escape_control_characters(line.translate(language)) + "\n";
  if (has_fractional_counts(fit_input, tree))
    text += "\n" + "tree.fractional_counts"_t.translate(language) + "\n";
  return text;
}

std::string format_tree_rules(const TreeFitInput& fit_input, const Tree& tree, Language language) {
  std::string text;
  for (const NodeId leaf : collect_leaves(tree))
    text += escape_control_characters(format_rule(fit_input, tree, leaf).translate(language)) + "\n";
  return text;
}

std::string format_tree_graphviz(const TreeFitInput& fit_input, const Tree& tree, Language language,
                                 const LocalizedText& caption) {
  const Schema& schema = fit_input.data->get_schema();
  std::string dot =
      "digraph tree {\n  node [shape=box, fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\"];\n";
  std::string label = escape_dot_string(caption, language);
  if (has_fractional_counts(fit_input, tree))
    label += (label.empty() ? "" : "\\n") + escape_dot_string("tree.fractional_counts"_t, language);
  if (!label.empty()) dot += "  label=\"" + label + "\";\n";
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (tree.is_pruned_descendant(node)) continue;
    const bool is_leaf = tree.is_leaf(node);
    dot += "  n" + std::to_string(node) + " [label=\"" +
           escape_dot_string(is_leaf ? format_node_prediction(fit_input, tree, node)
                                     : format_node_question(schema, tree.get_split(node), SIZE_MAX),
                             language) +
           "\\n" + escape_dot_string(format_node_size(fit_input, tree, node), language) +
           (is_leaf ? "\", style=rounded];\n" : "\"];\n");
    for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch) {
      dot += "  n" + std::to_string(node) + " -> n" + std::to_string(tree.get_child(node, branch)) +
             " [label=\"" +
             escape_dot_string(format_branch_label(schema, tree.get_split(node), branch), language) +
             "\"];\n";
    }
  }
  return dot + "}\n";
}

}  // namespace coppice
