#include "features/tree/tree_explanation.h"

#include "experiment/tree_format.h"
#include "tree/j48_split_policy.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxTerms = 8;

std::string format_fraction(double numerator, double denominator) {
  return format_significant(numerator) + "/" + format_significant(denominator);
}

// Parenthesizes negative values, so that they can be squared or subtracted.
std::string format_operand(double value) {
  return value < 0 ? "(" + format_significant(value) + ")" : format_significant(value);
}

// Formats G, or 0 if the gradients cancel up to floating-point error, as at the root of a first round.
std::string format_gradient_sum(const NodeStats& node) {
  return format_operand(-node.impurity <= kTieTolerance * node.tolerance ? 0 : node.stats.sum);
}

LocalizedText join_terms(std::vector<LocalizedText> terms, const char* separator) {
  if (terms.size() > kMaxTerms) {
    terms.resize(kMaxTerms);
    terms.emplace_back("…");
  }
  return LocalizedText::join(terms, separator);
}

LocalizedText explain_best_split(const TreeFitInput& fit_input, const NodeExplanation& node) {
  const SplitCandidate& best = node.get_decision().get_applied_candidate();
  const LocalizedText split_text = format_split(fit_input.data->get_schema(), best.split);
  const LocalizedText gain = format_metric(best.gain);
  if (fit_input.params.is_j48())
    return "story.wins_j48"_t(split_text, format_metric(best.get_gain_ratio()),
                              format_metric(node.get_decision().mean_gain));
  if (best.gain == 0) return "story.zero_gain"_t(split_text);
  switch (fit_input.params.criterion) {
    case Criterion::Entropy:
      return "story.wins_entropy"_t(split_text, gain);
    case Criterion::GainRatio:
      return (fit_input.params.require_mean_gain ? "story.wins_ratio_above_mean"_t : "story.wins_ratio"_t)(
          split_text, format_metric(best.get_gain_ratio()));
    case Criterion::Gini:
      return "story.wins_gini"_t(split_text, gain);
    case Criterion::Error:
      return "story.wins_error"_t(split_text, gain);
    case Criterion::SquaredError:
      return "story.wins_squared"_t(split_text, gain);
    case Criterion::SecondOrder:
      break;
  }
  return "story.wins_second_order"_t(split_text, gain);
}

LocalizedText explain_tie(const TreeFitInput& fit_input, const NodeExplanation& node) {
  std::vector<LocalizedText> tied_features;
  for (const RankedCandidate& ranked : std::span(node.get_ranking()).subspan(1)) {
    if (ranked.ties_best)
      tied_features.emplace_back(fit_input.data->get_schema().features[ranked.candidate.split.feature].name);
  }
  if (tied_features.empty()) return {};
  return (fit_input.params.max_features == kNoLimit ? "story.tie"_t : "story.tie_drawn"_t)(
      format_truncated_list(tied_features, 3));
}

std::vector<LocalizedText> format_second_order_steps(const TreeParams& params,
                                                     const SplitCandidate& candidate,
                                                     const GainBreakdown& breakdown) {
  const auto format_term = [&](const NodeStats& stats) {
    return format_gradient_sum(stats) + "²/(" + format_significant(stats.stats.weight) + " + " +
           format_significant(params.lambda) + ")";
  };
  return {"working.second_order"_t,
          "working.equals"_t(format_term(breakdown.branches[0]) + " + " + format_term(breakdown.branches[1]) +
                                 " − " + format_term(breakdown.parent),
                             format_metric(candidate.gain)),
          "working.gamma"_t(format_significant(params.gamma))};
}

LocalizedText format_gain_ratio_step(const SplitCandidate& candidate) {
  return "working.ratio"_t(format_metric(candidate.gain), format_metric(candidate.split_information),
                           format_metric(candidate.get_gain_ratio()));
}

std::vector<LocalizedText> format_j48_mean_gain_steps(const SplitDecision& decision,
                                                      const SplitCandidate& candidate) {
  std::vector<LocalizedText> gains;
  for (const SplitCandidate& other : decision.candidates) {
    if (other.is_in_mean_gain()) gains.emplace_back(format_metric(other.gain));
  }
  std::vector<LocalizedText> lines;
  if (candidate.has_many_categories) lines.push_back("working.many_categories"_t);
  if (gains.empty()) return lines;
  lines.push_back(
      "working.mean_gain"_t(join_terms(gains, " + "), gains.size(), format_metric(decision.mean_gain)));
  const bool is_below_mean = candidate.gain < decision.mean_gain - kJ48MeanGainMargin;
  lines.push_back((is_below_mean ? "working.mean_test_failed"_t : "working.mean_test_passed"_t)(
      format_metric(candidate.gain), format_metric(decision.mean_gain),
      format_significant(kJ48MeanGainMargin)));
  return lines;
}

// The steps that follow the information gain: its correction, the mean-gain test and the gain ratio.
std::vector<LocalizedText> format_j48_steps(const TreeFitInput& fit_input, const SplitDecision& decision,
                                            const SplitCandidate& candidate) {
  std::vector<LocalizedText> lines;
  if (candidate.threshold_count > 0) {
    lines.push_back("working.corrected_gain"_t);
    lines.push_back("working.equals"_t(
        LocalizedText::join(
            {format_metric(candidate.get_uncorrected_gain()), " − log₂(", candidate.threshold_count, ") ÷ ",
             format_significant(decision.node.weight * fit_input.compute_rows_per_weight())},
            ""),
        format_metric(candidate.gain)));
  }
  const bool is_forced =
      decision.forced_candidate && decision.forced_candidate->split.feature == candidate.split.feature;
  if (candidate.is_dropped && !is_forced) {
    lines.push_back("working.dropped"_t);
    return lines;
  }
  if (!is_forced && !decision.is_redistributed)
    lines.append_range(format_j48_mean_gain_steps(decision, candidate));
  lines.push_back(format_gain_ratio_step(candidate));
  return lines;
}

}  // namespace

LocalizedText get_impurity_symbol(Criterion criterion) {
  switch (criterion) {
    case Criterion::Entropy:
    case Criterion::GainRatio:
      return "Ent";
    case Criterion::Gini:
      return "Gini";
    case Criterion::Error:
      return "Err";
    default:
      return "MSE";
  }
}

LocalizedText narrate_tree(TreeViewModel& view_model, const Playhead& playhead) {
  const Tree& tree = view_model.get_displayed_tree();
  const TreeFitInput& fit_input = view_model.get_fit_input();
  const std::size_t step = view_model.get_displayed_split_count();
  const PruningResult* pruning = view_model.get_pruning();
  const bool is_at_end = view_model.is_finished() &&
                         step + view_model.get_displayed_pruning_step_count() == view_model.get_step_count();
  if (const Status status = view_model.get_status(); !status) return status.error();
  if (!playhead.step && !view_model.is_finished()) return "story.growing"_t(tree.get_leaf_count());
  if (step == 0) {
    const NodeExplanation& root = view_model.explain_node(kRoot).explanation;
    if (is_at_end) return "story.no_split"_t(format_stop_reason(fit_input, root));
    return "story.start"_t(format_significant(root.get_decision().node.stats.mass),
                           format_node_prediction(fit_input, tree, kRoot));
  }
  const LocalizedText pruned =
      (fit_input.params.prune.method == PruneMethod::None ? "story.collapsed"_t : "story.pruned"_t)(
          tree.get_leaf_count(), view_model.get_full_tree().get_leaf_count());
  if (!playhead.step)
    return pruning != nullptr ? join_sentences({pruned, "story.replay_pruning"_t})
                              : "story.finished"_t(tree.get_leaf_count(), tree.compute_depth());
  if (view_model.get_displayed_pruning_step_count() > 0)
    return join_sentences(
        {format_pruning_step(fit_input, view_model.get_full_tree(),
                             pruning->steps[view_model.get_displayed_pruning_step_count() - 1]),
         is_at_end ? pruned : LocalizedText()});

  const NodeExplanation& node = view_model.explain_node(tree.get_split_node(step - 1)).explanation;
  const bool is_last_split = view_model.is_finished() && step == view_model.get_full_tree().get_split_count();
  return join_sentences({(fit_input.has_classes() ? "story.mixed"_t : "story.varied"_t)(
                             format_significant(node.get_decision().node.stats.mass)),
                         explain_split_decision(fit_input, node),
                         !is_last_split ? LocalizedText()
                         : is_at_end    ? "story.last_split"_t
                                        : "story.pruning_next"_t});
}

LocalizedText explain_split_decision(const TreeFitInput& fit_input, const NodeExplanation& node) {
  const SplitDecision& decision = node.get_decision();
  if (decision.stop_reason != StopReason::None) return format_stop_reason(fit_input, node);
  if (decision.is_redistributed) return "why.redistributed"_t;
  if (decision.forced_candidate)
    return "story.by_hand"_t(format_split(fit_input.data->get_schema(), decision.forced_candidate->split),
                             format_metric(decision.forced_candidate->gain));
  return join_sentences(
      {explain_best_split(fit_input, node), explain_tie(fit_input, node),
       decision.validation ? format_validation_test(fit_input, *decision.validation) : LocalizedText()});
}

LocalizedText format_node_path(const Schema& schema, const Tree& tree, NodeId node,
                               std::span<const NodeId> raised_nodes) {
  return node == kRoot ? "tree.root"_t
                       : LocalizedText::join(format_path_conditions(schema, tree, node, raised_nodes),
                                             "rule_text.and"_t);
}

std::vector<LocalizedText> format_impurity_steps(const TreeFitInput& fit_input, const NodeStats& node) {
  const Criterion criterion = fit_input.params.criterion;
  if (node.stats.mass == 0) return {};
  if (criterion == Criterion::SecondOrder) {
    const std::string gradient_sum = format_gradient_sum(node);
    return {"working.leaf_value"_t(gradient_sum, format_significant(node.stats.weight),
                                   format_significant(fit_input.params.lambda),
                                   format_significant(gradient_sum == "0" ? 0 : node.value[0]))};
  }
  if (criterion == Criterion::SquaredError)
    return {(fit_input.params.linear_leaves ? "working.line_mse"_t
                                            : "working.mse"_t)(format_metric(node.impurity))};

  std::vector<LocalizedText> terms;
  for (const double probability : node.value) {
    const std::string ratio = format_fraction(probability * node.weight, node.weight);
    if (probability > 0)
      terms.push_back(criterion == Criterion::Gini ? LocalizedText::join({"(", ratio, ")²"}, "")
                                                   : LocalizedText::join({ratio, " log₂(", ratio, ")"}, ""));
  }
  LocalizedText sum =
      LocalizedText::join({criterion == Criterion::Gini ? "1 − " : "−", join_terms(terms, " − ")}, "");
  if (criterion == Criterion::Error)
    sum = "1 − " + format_fraction(std::ranges::max(node.value) * node.weight, node.weight);
  return {"working.impurity"_t(get_impurity_symbol(criterion), sum, format_metric(node.impurity))};
}

std::vector<LocalizedText> format_gain_steps(const TreeFitInput& fit_input, const SplitDecision& decision,
                                             const RankedCandidate& ranked, const GainBreakdown& breakdown) {
  const TreeParams& params = fit_input.params;
  const SplitCandidate& candidate = ranked.candidate;
  if (params.criterion == Criterion::SecondOrder)
    return format_second_order_steps(params, candidate, breakdown);

  std::vector<LocalizedText> terms{format_metric(breakdown.parent.impurity)};
  for (const NodeStats& branch : breakdown.branches) {
    if (branch.stats.mass > 0)
      terms.emplace_back(format_fraction(branch.weight, breakdown.parent.weight) + " × " +
                         format_metric(branch.impurity));
  }
  LocalizedText sum = join_terms(terms, " − ");
  const bool has_missing = breakdown.missing_count > 0 && candidate.split.missing_branch == kEveryBranch;
  if (has_missing)
    sum = LocalizedText::join(
        {format_fraction(breakdown.parent.weight, decision.node.weight), " × (", sum, ")"}, "");
  std::vector<LocalizedText> lines{
      (has_missing ? "working.gain_with_missing"_t : "working.gain"_t)(get_impurity_symbol(params.criterion)),
      "working.equals"_t(sum, format_metric(candidate.get_uncorrected_gain()))};
  if (params.is_j48()) {
    lines.append_range(format_j48_steps(fit_input, decision, candidate));
  } else if (params.criterion == Criterion::GainRatio) {
    lines.push_back(format_gain_ratio_step(candidate));
    if (ranked.is_below_mean_gain) lines.push_back("working.below_mean"_t(format_metric(decision.mean_gain)));
  }
  return lines;
}

LocalizedText explain_fractional_count(const TreeFitInput& fit_input, const NodeExplanation& node) {
  std::size_t whole_count = 0;
  std::size_t fractional_count = 0;
  double fractional_mass = 0;
  for (const NodeSample& sample : node.get_samples()) {
    const std::uint32_t draw_count = fit_input.sample.counts[sample.row];
    const bool is_fractional = sample.mass < static_cast<float>(draw_count);
    (is_fractional ? fractional_count : whole_count) += draw_count;
    if (is_fractional) fractional_mass += sample.mass;
  }
  if (fractional_count == 0) return {};
  return "why.fractional_count"_t(format_significant(node.get_decision().node.stats.mass), whole_count,
                                  format_significant(fractional_mass, 3), fractional_count);
}

LocalizedText explain_missing_side(const TreeFitInput& fit_input, const Split& split,
                                   const GainBreakdown& breakdown) {
  if (breakdown.missing_count == 0 || split.missing_branch < 0) return {};
  const LocalizedText& feature = fit_input.data->get_schema().features[split.feature].name;
  return (fit_input.params.missing_rule == MissingRule::MostCommon ? "working.missing_filled"_t
          : fit_input.params.random_thresholds
              ? "working.missing_random"_t
              : "working.missing_best_side"_t)(breakdown.missing_count, feature);
}

LocalizedText explain_textbook_difference(const TreeFitInput& fit_input) {
  const TreeParams& params = fit_input.params;
  if (params.is_j48()) return "working.j48_aside"_t;
  if (params.criterion == Criterion::SecondOrder) return "round.gain_aside"_t;
  return params.criterion == Criterion::GainRatio && params.require_mean_gain ? "working.ratio_aside"_t
                                                                              : LocalizedText();
}

LocalizedText explain_sampled_features(const TreeFitInput& fit_input, const SplitDecision& decision) {
  const std::vector<Feature>& features = fit_input.data->get_schema().features;
  if (decision.is_redistributed && !decision.candidates.empty()) return "why.redistributed"_t;
  if (decision.sampled_features.empty() ||
      (decision.sampled_features.size() == features.size() && fit_input.params.max_features == kNoLimit))
    return {};
  std::vector<LocalizedText> names;
  names.reserve(decision.sampled_features.size());
  for (const std::uint32_t feature : decision.sampled_features) names.emplace_back(features[feature].name);
  return "why.offered"_t(names.size(), features.size(), format_truncated_list(names, 12));
}

}  // namespace coppice
