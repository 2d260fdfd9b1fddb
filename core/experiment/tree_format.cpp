#include "experiment/tree_format.h"

#include <algorithm>
#include <utility>

#include "data/value_format.h"
#include "tree/missing_values.h"

namespace coppice {
namespace {

LocalizedText format_category_condition(const Feature& feature, const Split& split, std::size_t branch,
                                        std::size_t max_categories) {
  std::vector<LocalizedText> categories;
  for (const CategoryRoute& route : split.routes) {
    if (route.branch == branch) categories.emplace_back(feature.categories[route.category]);
  }
  if (categories.empty()) return "condition.missing"_t(feature.name);
  if (categories.size() == 1) return "condition.equals"_t(feature.name, categories.front());
  if (categories.size() > max_categories) {
    const std::size_t omitted_count = categories.size() - max_categories;
    categories.resize(max_categories);
    categories.push_back("condition.more_levels"_t(omitted_count));
  }
  return "condition.among"_t(feature.name,
                             LocalizedText::join({"{", LocalizedText::join(categories, ", "), "}"}, ""));
}

// Formats the condition under which a non-missing value is routed to `branch`.
LocalizedText format_non_missing_condition(const Feature& feature, const Split& split, std::size_t branch,
                                           std::size_t max_categories = SIZE_MAX) {
  if (split.kind == SplitKind::Multiway)
    return "condition.equals"_t(feature.name, get_branch_category(feature, split, branch));
  if (split.kind == SplitKind::Subsets)
    return format_category_condition(feature, split, branch, max_categories);
  if (split.threshold == kInfinity)
    return (branch == 0 ? "condition.known"_t : "condition.missing"_t)(feature.name);
  return (branch == 0 ? "condition.at_most"_t : "condition.above"_t)(
      feature.name, format_feature_value(feature, split.threshold));
}

bool is_missingness_split(const Split& split) {
  return split.kind == SplitKind::Subsets ? !std::ranges::contains(split.routes, 1U, &CategoryRoute::branch)
                                          : split.threshold == kInfinity;
}

// Whether `branch` receives missing values in addition to the rows that satisfy its condition.
bool includes_missing_values(const Feature& feature, const Split& split, std::size_t branch) {
  return feature.has_missing && std::cmp_equal(split.missing_branch, branch) && !is_missingness_split(split);
}

}  // namespace

std::string format_feature_value(const Feature& feature, double value) {
  if (is_missing(value)) return "?";
  return feature.categorical ? feature.categories[static_cast<std::size_t>(value)]
                             : format_value(feature.format, value, 6 + feature.extra_digits);
}

LocalizedText format_prediction(const Schema& schema, double prediction) {
  if (is_missing(prediction)) return "–";
  if (schema.is_regression())
    return format_value(schema.target_format, prediction, 4 + schema.target_extra_digits);
  if (prediction == kUnseenClass) return "answer.unseen"_t;
  return prediction == kRejected ? "answer.rejected"_t : schema.classes[static_cast<std::size_t>(prediction)];
}

LocalizedText format_node_prediction(const TreeFitInput& fit_input, const Tree& tree, NodeId node) {
  const Schema& schema = fit_input.data->get_schema();
  if (fit_input.has_classes()) return format_prediction(schema, tree.select_class(tree.get_value(node)));
  if (tree.has_linear_leaves()) return format_leaf_equation(schema, tree, node);
  const double value = tree.get_value(node)[0];
  if (fit_input.fits_residuals) return format_significant(value, 4);
  return format_value(schema.target_format, value, 4 + schema.target_extra_digits);
}

LocalizedText format_leaf_equation(const Schema& schema, const Tree& tree, NodeId node) {
  const LinearEquation equation = tree.get_equation(node);
  // Terms cancel where a column has a large offset, so they need its extra digits too.
  int extra_digits = schema.target_extra_digits;
  for (const LinearEquation::Term& term : equation.terms)
    extra_digits = std::max(extra_digits, schema.features[term.feature].extra_digits);
  std::vector<LocalizedText> parts;
  if (equation.intercept != 0 || equation.terms.empty())
    parts.emplace_back(format_significant(equation.intercept, 4 + extra_digits));
  for (const auto& [feature, coefficient] : equation.terms) {
    const std::string factor =
        parts.empty()
            ? format_significant(coefficient, 4 + extra_digits)
            : (coefficient < 0 ? "− " : "+ ") + format_significant(std::abs(coefficient), 4 + extra_digits);
    parts.emplace_back(factor + " × " + schema.features[feature].name);
  }
  return LocalizedText::join(parts, " ");
}

LocalizedText format_split(const Schema& schema, const Split& split, std::size_t max_categories) {
  const Feature& feature = schema.features[split.feature];
  if (is_missingness_split(split)) return "condition.known"_t(feature.name);
  return split.kind == SplitKind::Multiway ? feature.name
                                           : format_non_missing_condition(feature, split, 0, max_categories);
}

bool has_category_branches(const Split& split) {
  return split.kind == SplitKind::Multiway ||
         (split.kind == SplitKind::Subsets && split.routes.size() == 2 && !is_missingness_split(split));
}

LocalizedText format_node_question(const Schema& schema, const Split& split, std::size_t max_categories) {
  return has_category_branches(split) ? schema.features[split.feature].name
                                      : format_split(schema, split, max_categories);
}

LocalizedText format_branch_label(const Schema& schema, const Split& split, std::size_t branch) {
  const Feature& feature = schema.features[split.feature];
  const LocalizedText label =
      split.kind == SplitKind::Multiway ? get_branch_category(feature, split, branch)
      : has_category_branches(split)
          ? feature.categories[split.routes[split.routes[0].branch == branch ? 0 : 1].category]
      : branch == 0 ? "branch.yes"_t
                    : "branch.no"_t;
  return includes_missing_values(feature, split, branch) ? "branch.or_missing"_t(label) : label;
}

LocalizedText format_branch_condition(const Schema& schema, const Split& split, std::size_t branch,
                                      bool is_alone) {
  const Feature& feature = schema.features[split.feature];
  LocalizedText condition = format_non_missing_condition(feature, split, branch);
  if (!includes_missing_values(feature, split, branch)) return condition;
  return (is_alone ? "branch.or_missing"_t : "condition.or_missing"_t)(condition);
}

bool has_weighted_sizes(const TreeFitInput& fit_input, const Tree& tree) {
  return fit_input.sample.has_class_weights ||
         (tree.get_weight(kRoot) < 1.5 && fit_input.sample.counts.size() > 1);
}

LocalizedText format_node_size(const TreeFitInput& fit_input, const Tree& tree, NodeId node) {
  return has_weighted_sizes(fit_input, tree) ? "tree.weight"_t(format_significant(tree.get_weight(node), 3))
                                             : "count.rows"_t(format_significant(tree.get_weight(node)));
}

bool has_fractional_count(const TreeFitInput& fit_input, const Tree& tree, NodeId node) {
  return fit_input.params.missing_rule == MissingRule::Fractional && !has_weighted_sizes(fit_input, tree) &&
         subtract_with_tolerance(tree.get_weight(node), std::round(tree.get_weight(node))) != 0;
}

bool has_fractional_counts(const TreeFitInput& fit_input, const Tree& tree) {
  if (!std::ranges::any_of(fit_input.data->get_schema().features, &Feature::has_missing)) return false;
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (!tree.is_pruned_descendant(node) && has_fractional_count(fit_input, tree, node)) return true;
  }
  return false;
}

std::vector<LocalizedText> format_path_conditions(const Schema& schema, const Tree& tree, NodeId node,
                                                  std::span<const NodeId> raised_nodes) {
  struct FeatureBounds {
    std::uint32_t feature;
    LocalizedText last_condition;  // a later condition on a feature implies the earlier ones on the same side
    double lower_bound = kMissing;
    double upper_bound = kMissing;
    bool allows_missing = true;
  };
  std::vector<FeatureBounds> bounds;
  const std::vector<NodeId> path = tree.get_path_to(node);
  for (std::size_t depth = 1; depth < path.size(); ++depth) {
    if (std::ranges::contains(raised_nodes, path[depth])) continue;
    const Split split = tree.get_split(path[depth - 1]);
    const Feature& feature = schema.features[split.feature];
    const std::size_t branch = path[depth] - tree.get_child(path[depth - 1], 0);
    auto bound = std::ranges::find(bounds, split.feature, &FeatureBounds::feature);
    if (bound == bounds.end()) bound = bounds.insert(bound, FeatureBounds{split.feature});
    bound->allows_missing &= includes_missing_values(feature, split, branch);
    if (split.threshold == kInfinity && branch == 0 && !bound->last_condition.empty()) continue;
    bound->last_condition = format_non_missing_condition(feature, split, branch);
    if (split.kind == SplitKind::Threshold && split.threshold < kInfinity) {
      (branch == 0 ? bound->upper_bound : bound->lower_bound) = split.threshold;
    } else {
      bound->lower_bound = bound->upper_bound = kMissing;
    }
  }
  std::vector<LocalizedText> conditions;
  for (const FeatureBounds& bound : bounds) {
    const Feature& feature = schema.features[bound.feature];
    const bool has_both_bounds = !is_missing(bound.lower_bound) && !is_missing(bound.upper_bound);
    const LocalizedText condition =
        has_both_bounds
            ? "condition.between"_t(format_feature_value(feature, bound.lower_bound), feature.name,
                                    format_feature_value(feature, bound.upper_bound))
            : bound.last_condition;
    conditions.push_back(bound.allows_missing ? "condition.or_missing"_t(condition) : condition);
  }
  return conditions;
}

LocalizedText format_rule(const TreeFitInput& fit_input, const Tree& tree, NodeId leaf) {
  const LocalizedText prediction = format_node_prediction(fit_input, tree, leaf);
  if (leaf == kRoot) return "rule_text.always"_t(prediction);
  return "rule_text.if_then"_t(
      LocalizedText::join(format_path_conditions(fit_input.data->get_schema(), tree, leaf),
                          "rule_text.and"_t),
      prediction);
}

std::vector<NodeId> collect_leaves(const Tree& tree) {
  std::vector<NodeId> leaves;
  for (std::vector<NodeId> pending{kRoot}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (tree.is_leaf(node)) leaves.push_back(node);
    for (std::size_t branch = tree.get_branch_count(node); branch-- > 0;)
      pending.push_back(tree.get_child(node, branch));
  }
  return leaves;
}

LocalizedText format_stop_reason(const TreeFitInput& fit_input, const NodeExplanation& node) {
  const TreeParams& params = fit_input.params;
  const SplitDecision& decision = node.get_decision();
  switch (decision.stop_reason) {
    case StopReason::Empty:
      return "stop.empty"_t;
    case StopReason::Pure:
      return node.get_samples().size() == 1 && decision.node.stats.mass == 1 ? "stop.one_row"_t
             : fit_input.has_classes()                                       ? "stop.pure"_t
             : !decision.node.slopes.empty()                                 ? "stop.pure_line"_t
                                                                             : "stop.constant"_t;
    case StopReason::PurityThreshold:
      return "stop.pure_enough"_t(format_percent(std::ranges::max(decision.node.value)),
                                  format_percent(params.purity));
    case StopReason::MaxDepth:
      return "stop.max_depth"_t(params.max_depth);
    case StopReason::MinSplit:
      return "stop.min_split"_t(format_significant(decision.node.stats.mass), params.min_split);
    case StopReason::LessThanOneRow:
      return "stop.less_than_one_row"_t;
    case StopReason::AlmostPure:
      return "stop.almost_pure"_t(
          format_significant(compute_minority_mass(fit_input, node.get_samples()), 3));
    case StopReason::KnownRowsPure:
      return "stop.known_rows_pure"_t;
    case StopReason::NoUsableFeature:
      return "stop.no_feature"_t;
    case StopReason::MinGain:
      return "stop.min_gain"_t(format_metric(decision.get_best_candidate().gain),
                               format_significant(params.min_gain));
    case StopReason::Gamma:
      return "stop.gamma"_t(format_metric(decision.get_best_candidate().gain),
                            format_significant(params.gamma));
    case StopReason::ChiSquare:
      return "stop.chi_square"_t(format_chi_square_test(decision.chi_square.value_or(ChiSquareTest{})),
                                 format_significant(params.chi2_p.value_or(1)));
    case StopReason::Validation:
      return decision.validation && decision.validation->row_count > 0
                 ? "stop.validation"_t(format_validation_test(fit_input, *decision.validation))
                 : "stop.validation_none"_t;
    case StopReason::ForcedLeaf:
      return "stop.by_hand"_t;
    case StopReason::MinNodeWeight:
      return "stop.min_node_weight"_t(
          format_significant(decision.node.weight * fit_input.compute_rows_per_weight()),
          format_significant(2.0 * params.min_leaf), params.min_leaf);
    case StopReason::MinBranchWeight:
      return "stop.min_branch_weight"_t(params.min_leaf);
    case StopReason::NoPositiveGain:
      return std::ranges::any_of(decision.candidates, &SplitCandidate::is_dropped)
                 ? "stop.no_corrected_gain"_t
                 : "stop.no_gain"_t;
    case StopReason::NoMeanGain:
      return "stop.no_mean_gain"_t;
    case StopReason::Redistributed:
      return "stop.redistributed"_t;
    case StopReason::Pruned:
      return "stop.pruned"_t;
    case StopReason::MinLeaf:
      return (node.has_missing_values() ? "stop.min_leaf_known"_t : "stop.min_leaf"_t)(params.min_leaf);
    case StopReason::MinChildWeight:
      return "stop.min_child_weight"_t(format_significant(params.min_child_weight),
                                       format_significant(decision.node.stats.weight));
    case StopReason::MaxLeaves:
      return params.max_leaves == kNoLimit ? "stop.unfinished"_t : "stop.max_leaves"_t(params.max_leaves);
    case StopReason::None:
      break;
  }
  return {};
}

}  // namespace coppice
