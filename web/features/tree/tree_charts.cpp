#include "features/tree/tree_charts.h"

#include "experiment/tree_format.h"
#include "features/common/common_charts.h"
#include "features/tree/tree_explanation.h"
#include "features/tree/tree_figure.h"

namespace coppice {

LocalizedText get_size_title(const TreeFitInput& fit_input, const Tree& tree) {
  return has_weighted_sizes(fit_input, tree) ? "column.weight"_t : "report.rows"_t;
}

TableModel make_candidate_table(const TreeFitInput& fit_input, const NodeExplanation& node,
                                std::size_t max_categories) {
  const Criterion criterion = fit_input.params.criterion;
  const bool uses_gain_ratio = criterion == Criterion::GainRatio;
  std::vector<TableColumn> columns{{"column.best_split"_t, Align::Left, true}};
  if (has_child_impurity_column(criterion))
    columns.push_back({"column.after"_t(get_impurity_symbol(criterion))});
  columns.push_back({"column.gain"_t});
  if (uses_gain_ratio) columns.push_back({"column.ratio"_t});
  const auto get_ranking_score = [uses_gain_ratio](const RankedCandidate& ranked) {
    return uses_gain_ratio ? ranked.candidate.get_gain_ratio() : ranked.candidate.gain;
  };
  double max_score = 0;
  for (const RankedCandidate& ranked : node.get_ranking())
    max_score = std::max(max_score, get_ranking_score(ranked));

  const auto get_cell = [=, &fit_input, &node, last_column = columns.size() - 1](std::size_t row,
                                                                                 std::size_t column) {
    const RankedCandidate& ranked = node.get_ranking()[row];
    const LocalizedText split_text =
        format_split(fit_input.data->get_schema(), ranked.candidate.split, max_categories);
    TableCell cell{ranked.ties_best ? "why.tied"_t(split_text) : split_text};
    if (column > 0)
      cell = TableCell::from_metric(column == last_column ? get_ranking_score(ranked)
                                    : uses_gain_ratio     ? ranked.candidate.gain
                                                          : ranked.child_impurity);
    if (column == last_column) cell.bar_fraction = max_score > 0 ? get_ranking_score(ranked) / max_score : 0;
    cell.is_bold = row == 0 && !ranked.candidate.is_dropped;
    if (column > 0 && ranked.known_fraction < 1)
      cell.tooltip = "why.known_rows"_t(format_percent(ranked.known_fraction));
    if (column == 1 && ranked.candidate.threshold_count > 0)
      cell.tooltip = join_sentences(
          {cell.tooltip, "why.corrected"_t(format_metric(ranked.candidate.get_uncorrected_gain()),
                                           format_metric(ranked.candidate.threshold_penalty))});
    if (ranked.candidate.is_dropped) {
      if (column == last_column) cell = TableCell::from_metric(kMissing);
      cell.color = kFaintColor;
      cell.tooltip = join_sentences({cell.tooltip, "working.dropped"_t});
    } else if (ranked.is_below_mean_gain) {
      cell.color = kFaintColor;
      cell.tooltip = "working.below_mean"_t(format_metric(node.get_decision().mean_gain));
    }
    return cell;
  };
  return {std::move(columns), node.get_ranking().size(), get_cell};
}

TableModel make_branch_table(const TreeFitInput& fit_input, const Tree& tree, const Split& split,
                             const GainBreakdown& breakdown, std::size_t max_class_count) {
  const Schema& schema = fit_input.data->get_schema();
  const bool is_second_order = fit_input.params.criterion == Criterion::SecondOrder;
  // Naming the feature once, in the heading, leaves room for the classes.
  const Feature& feature = schema.features[split.feature];
  const bool is_plain_threshold = split.kind == SplitKind::Threshold && split.missing_branch == kEveryBranch;
  std::vector<TableColumn> columns{{is_plain_threshold ? feature.name : "column.branch"_t, Align::Left, true},
                                   {get_size_title(fit_input, tree)}};
  const std::size_t class_count =
      fit_input.has_classes() && schema.classes.size() <= max_class_count ? schema.classes.size() : 0;
  for (std::size_t k = 0; k < class_count; ++k) columns.push_back({schema.classes[k]});
  if (is_second_order) columns.push_back({"G"});
  columns.push_back({is_second_order ? "H" : get_impurity_symbol(fit_input.params.criterion)});
  const auto get_cell = [=, &schema, &feature, &breakdown, last_column = columns.size() - 1](
                            std::size_t row, std::size_t column) -> TableCell {
    const NodeStats& branch = breakdown.branches[row];
    if (column == 0 && is_plain_threshold)
      return {(row == 0 ? "≤ " : "> ") + format_feature_value(feature, split.threshold)};
    if (column == 0) return {format_branch_condition(schema, split, row, true)};
    if (column == 1) return TableCell::from_rounded(branch.weight);
    if (branch.stats.mass == 0) return TableCell::from_metric(kMissing);
    if (is_second_order)
      return TableCell::from_rounded(column == last_column ? branch.stats.weight : branch.stats.sum);
    return column == last_column ? TableCell::from_metric(branch.impurity)
                                 : TableCell::from_rounded(branch.value[column - 2] * branch.weight);
  };
  return {std::move(columns), breakdown.branches.size(), get_cell};
}

TableModel make_threshold_table(const TreeFitInput& fit_input, const SplitCandidate& candidate,
                                std::span<const ThresholdGain> curve) {
  const Feature& feature = fit_input.data->get_schema().features[candidate.split.feature];
  std::vector<TableColumn> columns{{"chart.threshold_of"_t(feature.name), Align::Left, true},
                                   {"column.gain"_t}};
  if (fit_input.params.criterion == Criterion::GainRatio) columns.push_back({"criterion.gain_ratio"_t});
  return {std::move(columns), curve.size(),
          [&feature, curve, selected = candidate.split.threshold](std::size_t row, std::size_t column) {
            const auto& [threshold, gain, gain_ratio] = curve[row];
            TableCell cell = column == 0 ? TableCell{format_feature_value(feature, threshold), threshold}
                                         : TableCell::from_metric(column == 1 ? gain : gain_ratio);
            cell.is_bold = threshold == selected;
            return cell;
          }};
}

LineChart make_gain_chart(const TreeFitInput& fit_input, const SplitCandidate& candidate,
                          std::span<const ThresholdGain> curve, bool is_export) {
  constexpr std::size_t kMaxPoints = 2000;
  const Schema& schema = fit_input.data->get_schema();
  const bool plots_ratio =
      fit_input.params.criterion == Criterion::GainRatio && fit_input.params.selects_threshold_by_ratio;
  Series gains{.color = kAccentColor};
  const std::size_t stride = is_export ? 1 : 1 + curve.size() / kMaxPoints;
  for (std::size_t index = 0; index < curve.size(); ++index) {
    const ThresholdGain& point = curve[index];
    const bool is_kept =
        index % stride == 0 || index + 1 == curve.size() || point.threshold == candidate.split.threshold;
    if (!is_kept || !std::isfinite(point.threshold)) continue;
    gains.xs.push_back(point.threshold);
    gains.ys.push_back(plots_ratio ? point.gain_ratio : point.gain);
  }
  LineChart chart{
      Axis::from_values(gains.xs, "chart.threshold_of"_t(schema.features[candidate.split.feature].name), 0.03)
          .with_value_format(schema.features[candidate.split.feature].format),
      plots_ratio ? "criterion.gain_ratio"_t : "column.gain"_t};
  chart.series = {std::move(gains)};
  if (std::isfinite(candidate.split.threshold)) chart.cursor_x = candidate.split.threshold;
  return chart;
}

LineChart make_growth_chart(TreeViewModel& view_model, FrameBudget& budget) {
  const std::size_t split_count = view_model.get_full_tree().get_split_count();
  LineChart chart = make_error_chart(
      view_model.get_data().schema,
      view_model.get_step_count() > split_count ? "chart.splits_then_trials"_t : "chart.splits"_t,
      view_model.get_step_count(),
      view_model.get_displayed_split_count() + view_model.get_displayed_pruning_step_count());
  for (const DataSplit data_split : {DataSplit::Train, DataSplit::Validation, DataSplit::Test}) {
    const std::span<const double> growth_errors = view_model.compute_growth_errors(data_split, budget);
    std::vector errors(growth_errors.begin(), growth_errors.end());
    for (const double error : growth_errors.size() > split_count
                                  ? view_model.compute_pruning_errors(data_split, false, budget)
                                  : std::span<const double>())
      errors.push_back(error);
    if (!errors.empty()) chart.series.push_back(make_split_series(data_split, std::move(errors)));
  }
  return chart;
}

TableModel make_pruning_table(const TreeFitInput& fit_input, const Tree& full_tree,
                              const PruningResult& pruning) {
  // The numbers are those of format_pruning_step()'s sentence.
  const PruneMethod method = fit_input.params.prune.method;
  const bool counts_right_rows = method == PruneMethod::ReducedError && fit_input.has_classes();
  const bool compares_alpha = method == PruneMethod::CostComplexity;
  const LocalizedText unit = counts_right_rows                     ? "unit.right"_t
                             : method == PruneMethod::ReducedError ? "unit.squares"_t
                             : method == PruneMethod::Mdl          ? "unit.bits"_t
                                                                   : "unit.errors"_t;
  std::vector<TableColumn> columns{{"column.subtree_at"_t, Align::Left, true},
                                   {compares_alpha ? "g(t)" : "column.as_subtree"_t(unit)},
                                   {compares_alpha ? "α" : "column.as_leaf"_t(unit)}};
  if (std::ranges::any_of(pruning.steps, [](const PruningStep& step) { return step.raising.has_value(); }))
    columns.push_back({"column.as_raised"_t});
  columns.push_back({"column.verdict"_t});
  const auto get_cell = [=, &fit_input, &full_tree, &pruning, last_column = columns.size() - 1](
                            std::size_t row, std::size_t column) -> TableCell {
    const PruningStep& step = pruning.steps[row];
    if (column == 0)
      return {format_node_path(fit_input.data->get_schema(), full_tree, step.node,
                               pruning.get_raised_nodes(row))};
    const double cost = column == 1 ? step.subtree_cost : step.leaf_cost;
    if (column < 3 && compares_alpha)
      return TableCell::from_rounded(column == 1 ? step.effective_alpha : step.alpha);
    if (column < 3)
      return counts_right_rows ? TableCell::from_rounded(step.row_count - cost)
                               : TableCell::from_metric(cost);
    if (column < last_column)
      return step.raising ? TableCell::from_metric(step.raising->cost.get_total())
                          : TableCell::from_metric(kMissing);
    if (step.is_raised()) return {.text = "prune.raised"_t, .color = kAccentColor, .is_bold = true};
    if (!step.is_pruned) return {"prune.kept"_t};
    return {.text = step.is_collapse ? "prune.collapsed"_t : "prune.cut"_t,
            .color = kErrorColor,
            .is_bold = true};
  };
  return {std::move(columns), pruning.steps.size(), get_cell};
}

LineChart make_pruning_path_chart(TreeViewModel& view_model, FrameBudget& budget) {
  const PruningResult& pruning = *view_model.get_pruning();
  LineChart chart =
      make_error_chart(view_model.get_data().schema, "chart.leaves_by_alpha"_t, 0, pruning.selected_index);
  Series train = make_split_series(DataSplit::Train, {});
  Series holdout = pruning.fold_count > 0 ? Series{"series.cross_validated"_t, {}, kAccentColor}
                                          : make_split_series(DataSplit::Validation, {});
  for (const PathPoint& point : pruning.path) {
    chart.x_labels.emplace_back(point.leaf_count);
    train.ys.push_back(point.training_error);
    holdout.ys.push_back(point.held_out_error);
  }
  const std::span<const double> test = view_model.compute_pruning_errors(DataSplit::Test, true, budget);
  chart.series = {train, holdout, make_split_series(DataSplit::Test, {test.begin(), test.end()})};
  return chart;
}

double select_alpha_for_point(const PruningResult& pruning, std::size_t point_index) {
  const double low = pruning.path[point_index].alpha;
  const double high = point_index + 1 < pruning.path.size() ? pruning.path[point_index + 1].alpha : 2 * low;
  for (int digits = 1; digits < 16; ++digits) {
    const double alpha =
        parse_number(format_significant(low > 0 ? (low + high) / 2 : 0, digits)).value_or(low);
    if (alpha > low && alpha < high) return alpha;
  }
  return low;
}

TableModel make_rule_table(const TreeFitInput& fit_input, const Tree& tree, std::span<const NodeId> leaves) {
  const auto get_cell = [&fit_input, &tree, leaves](std::size_t row, std::size_t column) -> TableCell {
    const NodeId leaf = leaves[row];
    if (column == 0) return TableCell::from_count(row + 1);
    if (column == 1)
      return {leaf == kRoot
                  ? "rules.always"_t
                  : LocalizedText::join(format_path_conditions(fit_input.data->get_schema(), tree, leaf),
                                        "rule_text.and"_t)};
    if (column == 3) return TableCell::from_rounded(tree.get_weight(leaf));
    TableCell prediction{format_node_prediction(fit_input, tree, leaf)};
    if (fit_input.has_classes()) prediction.symbol = tree.select_class(tree.get_value(leaf));
    if (!fit_input.has_classes() && !tree.has_linear_leaves()) prediction.number = tree.get_value(leaf)[0];
    return prediction;
  };
  return {{{"#"},
           {"rules.if"_t, Align::Left, true},
           {"rules.then"_t, Align::Left},
           {get_size_title(fit_input, tree)}},
          leaves.size(),
          get_cell};
}

}  // namespace coppice
