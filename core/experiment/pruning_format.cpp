// The pruning formatters declared in tree_format.h.
#include "experiment/tree_format.h"
#include "support/distributions.h"
#include "tree/pruning/j48_pruning.h"

namespace coppice {
namespace {

// Formats a weighted row count, treating floating-point error below 1e-9 as zero.
std::string format_fractional_count(double count) {
  return format_significant(std::abs(count) < 1e-9 ? 0 : count);
}

LocalizedText join_formula(const std::vector<LocalizedText>& parts) { return LocalizedText::join(parts, ""); }

LocalizedText format_pruning_comparison(const TreeFitInput& fit_input, const PruningStep& step) {
  switch (fit_input.params.prune.method) {
    case PruneMethod::ReducedError:
      if (step.row_count == 0) return "trial.no_rows"_t;
      return fit_input.has_classes()
                 ? "trial.right"_t(format_fractional_count(step.row_count),
                                   format_fractional_count(step.row_count - step.subtree_cost),
                                   format_fractional_count(step.row_count - step.leaf_cost))
                 : "trial.squares"_t(format_fractional_count(step.row_count),
                                     format_metric(step.subtree_cost), format_metric(step.leaf_cost));
    case PruneMethod::CostComplexity:
      return (step.is_pruned ? "trial.weak_link"_t : "trial.strong_link"_t)(
          format_significant(step.effective_alpha), format_significant(step.alpha));
    case PruneMethod::Pessimistic:
      return "trial.estimates"_t(format_metric(step.subtree_cost), format_metric(step.leaf_cost));
    case PruneMethod::Mdl:
      return "trial.bits"_t(format_metric(step.subtree_cost), format_metric(step.leaf_cost));
    case PruneMethod::None:
      break;
  }
  return {};
}

LocalizedText format_j48_comparison(const Schema& schema, const Tree& tree, const PruningStep& step) {
  if (step.is_collapse)
    return "trial.training_errors"_t(format_fractional_count(step.subtree_cost),
                                     format_fractional_count(step.leaf_cost));
  // A raised leaf is the same as the leaf, so it needs no estimate of its own.
  if (!step.raising || std::abs(step.raising->cost.get_total() - step.leaf_cost) < 1e-9)
    return "trial.estimates"_t(format_metric(step.subtree_cost), format_metric(step.leaf_cost));
  const std::size_t branch = step.raising->child - tree.get_child(step.split_node, 0);
  return "trial.three_estimates"_t(format_metric(step.subtree_cost), format_metric(step.leaf_cost),
                                   format_branch_condition(schema, tree.get_split(step.split_node), branch),
                                   format_metric(step.raising->cost.get_total()));
}

LocalizedText format_pruning_decision(const PruningStep& step) {
  if (step.is_collapse) return "trial.collapsed"_t;
  if (step.is_raised()) return "trial.raised"_t;
  return step.is_pruned ? "trial.cut"_t : "trial.kept"_t;
}

std::vector<LocalizedText> format_j48_calculation(const PruneParams& params, const PruningStep& step) {
  if (step.is_collapse) {
    const auto format_errors = [&](double error_count) {
      return "trial.wrong_training_rows"_t(format_fractional_count(error_count),
                                           format_fractional_count(step.row_count));
    };
    return {"trial.as_subtree"_t(format_errors(step.subtree_cost)),
            "trial.as_leaf"_t(format_errors(step.leaf_cost)),
            "trial.collapse_rule"_t(format_significant(kJ48CollapseMargin))};
  }
  const auto format_estimate = [](const char* formula, const PruningCost& cost) {
    return join_formula({formula, format_fractional_count(cost.fit), " + ", format_metric(cost.penalty),
                         " = ", format_metric(cost.get_total())});
  };
  std::vector lines{"trial.as_subtree"_t(format_estimate("Σ e + Σ X = ", step.subtree_terms)),
                    "trial.as_leaf"_t(format_estimate("e + X = ", step.leaf_terms))};
  if (step.raising) lines.push_back("trial.as_raised"_t(format_estimate("Σ e + Σ X = ", step.raising->cost)));
  lines.push_back(
      (step.raising ? "trial.raising_rule"_t : "trial.margin_rule"_t)(format_significant(kJ48PruningMargin)));
  lines.push_back("trial.extra_errors"_t(format_significant(params.confidence),
                                         format_metric(compute_normal_upper_quantile(params.confidence))));
  return lines;
}

}  // namespace

LocalizedText format_chi_square_test(const ChiSquareTest& test) {
  return "test.chi_square"_t(format_metric(test.statistic), test.degrees_of_freedom,
                             format_significant(test.p, 3));
}

LocalizedText format_validation_test(const TreeFitInput& fit_input, const ValidationTest& test) {
  return fit_input.has_classes()
             ? "test.validation_classes"_t(format_fractional_count(test.row_count),
                                           format_fractional_count(test.get_correct_as_leaf()),
                                           format_fractional_count(test.get_correct_as_split()))
             : "test.validation_values"_t(format_fractional_count(test.row_count),
                                          format_metric(test.errors_as_leaf),
                                          format_metric(test.errors_as_split));
}

LocalizedText format_pruning_step(const TreeFitInput& fit_input, const Tree& tree, const PruningStep& step) {
  return "trial.sentence"_t(
      "trial.subject"_t(format_split(fit_input.data->get_schema(), tree.get_split(step.split_node)),
                        step.leaf_count),
      fit_input.params.is_j48() ? format_j48_comparison(fit_input.data->get_schema(), tree, step)
                                : format_pruning_comparison(fit_input, step),
      format_pruning_decision(step));
}

std::vector<LocalizedText> format_pruning_calculation(const TreeFitInput& fit_input,
                                                      const PruningStep& step) {
  if (fit_input.params.is_j48()) return format_j48_calculation(fit_input.params.prune, step);
  const std::string row_count = format_fractional_count(step.row_count);
  const auto format_subtree_and_leaf = [&](const auto& format_cost) {
    return std::vector{"trial.as_subtree"_t(format_cost(step.subtree_terms, step.leaf_count)),
                       "trial.as_leaf"_t(format_cost(step.leaf_terms, 1U))};
  };
  switch (fit_input.params.prune.method) {
    case PruneMethod::ReducedError:
      return format_subtree_and_leaf([&](const PruningCost& cost, std::uint32_t) {
        return fit_input.has_classes() ? "trial.wrong_rows"_t(format_fractional_count(cost.fit), row_count)
                                       : "trial.squared_error"_t(format_metric(cost.fit), row_count);
      });
    case PruneMethod::CostComplexity: {
      std::vector<LocalizedText> lines =
          format_subtree_and_leaf([&](const PruningCost& cost, std::uint32_t leaf_count) {
            return join_formula({"C + α × |T| = ", format_significant(cost.fit), " + ",
                                 format_significant(step.alpha), " × ", leaf_count, " = ",
                                 format_significant(cost.get_total())});
          });
      lines.push_back(join_formula({"g(t) = (", format_significant(step.leaf_terms.fit), " − ",
                                    format_significant(step.subtree_terms.fit), ") / (", step.leaf_count,
                                    " − 1) = ", format_significant(step.effective_alpha)}));
      return lines;
    }
    case PruneMethod::Pessimistic:
      return {"trial.as_subtree"_t("trial.leaf_estimates"_t(step.leaf_count,
                                                            format_fractional_count(step.subtree_terms.fit),
                                                            format_metric(step.subtree_cost))),
              "trial.as_leaf"_t(
                  join_formula({row_count, " × U(", format_fractional_count(step.leaf_terms.fit), ", ",
                                row_count, ") = ", row_count, " × ", format_metric(step.error_upper_bound),
                                " = ", format_metric(step.leaf_cost)})),
              "trial.bound"_t(format_significant(fit_input.params.prune.confidence))};
    case PruneMethod::Mdl:
      return format_subtree_and_leaf([](const PruningCost& cost, std::uint32_t) {
        return "trial.bit_sum"_t(format_metric(cost.penalty), format_metric(cost.fit),
                                 format_metric(cost.get_total()));
      });
    case PruneMethod::None:
      break;
  }
  return {};
}

}  // namespace coppice
