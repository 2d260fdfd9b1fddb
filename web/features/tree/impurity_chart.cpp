#include "features/tree/impurity_chart.h"

#include "data/training_set.h"
#include "experiment/tree_format.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

double compute_binary_impurity(Criterion criterion, double p) {
  if (criterion == Criterion::Gini) return 2 * p * (1 - p);
  if (criterion == Criterion::Error) return std::min(p, 1 - p);
  return p <= 0 || p >= 1 ? 0 : -p * std::log2(p) - (1 - p) * std::log2(1 - p);
}

}  // namespace

std::size_t select_plotted_class(const Schema& schema, const Tree& tree, NodeId node) {
  return schema.classes.size() == 2 ? schema.positive_class : argmax(tree.get_value(node));
}

LineChart make_impurity_chart(const Schema& schema, const Tree& tree, NodeId node, Criterion criterion) {
  constexpr int kPointCount = 100;
  constexpr std::size_t kMaxChildren = 6;
  if (criterion == Criterion::GainRatio) criterion = Criterion::Entropy;
  const std::size_t plotted_class = select_plotted_class(schema, tree, node);
  LineChart chart{.x = {0, 1, "impurity.share"_t(schema.classes[plotted_class])},
                  .y_title = "impurity.title"_t};
  for (const auto& [curve, name, dash_length] : {std::tuple(Criterion::Entropy, "impurity.entropy"_t, 0.0F),
                                                 {Criterion::Gini, "impurity.gini"_t, 0},
                                                 {Criterion::Error, "impurity.error"_t, 4}}) {
    Series& series = chart.series.emplace_back(Series{.name = name,
                                                      .color = curve == criterion ? kTextColor : kFaintColor,
                                                      .dash_length = dash_length,
                                                      .line_width = curve == criterion ? 2.5F : 1.5F,
                                                      .name_x = 0.5});
    for (int index = 0; index <= kPointCount; ++index)
      series.ys.push_back(compute_binary_impurity(curve, series.xs.emplace_back(1.0 * index / kPointCount)));
  }
  const double share = tree.get_value(node)[plotted_class];
  const double impurity = compute_binary_impurity(criterion, share);
  chart.marks = {{share, impurity, "impurity.node"_t(format_metric(impurity)), kAccentColor, true}};
  if (tree.is_leaf(node) || tree.is_pruned_descendant(node) || tree.get_branch_count(node) > kMaxChildren)
    return chart;

  std::vector<ChartMark> children;
  ChartMark mean{.x = 0, .y = 0, .color = kVioletColor};
  for (std::size_t branch = 0; branch < tree.get_branch_count(node); ++branch) {
    const double fraction = tree.get_branch_fraction(node, branch);
    const double child_share = tree.get_value(tree.get_child(node, branch))[plotted_class];
    if (fraction == 0) continue;
    children.push_back({child_share, compute_binary_impurity(criterion, child_share),
                        format_branch_label(schema, tree.get_split(node), branch), kMutedColor});
    mean.x += fraction * children.back().x;
    mean.y += fraction * children.back().y;
  }
  for (const ChartMark& child : children)
    chart.series.push_back({.ys = {child.y, mean.y},
                            .color = kVioletColor,
                            .xs = {child.x, mean.x},
                            .line_width = 1,
                            .column_title = child.label});
  chart.series.push_back({.ys = {impurity, mean.y},
                          .color = kAccentColor,
                          .xs = {share, mean.x},
                          .line_width = 1,
                          .column_title = "column.gain"_t});
  mean.label = "impurity.mean"_t(format_metric(mean.y));
  chart.marks.append_range(children);
  chart.marks.push_back(mean);
  return chart;
}

void write_impurity_curves(CardWriter& writer, const TreeFitInput& fit_input, const Tree& tree, NodeId node) {
  const Schema& schema = fit_input.data->get_schema();
  const LineChart chart = make_impurity_chart(schema, tree, node, fit_input.params.criterion);
  const double drop = subtract_with_tolerance(chart.marks.front().y, chart.marks.back().y);
  writer.add_paragraph(join_sentences(
      {chart.marks.size() > 1 ? "impurity.about_split"_t(format_metric(drop)) : "impurity.about"_t,
       schema.classes.size() > 2
           ? "impurity.one_against_rest"_t(schema.classes[select_plotted_class(schema, tree, node)])
           : LocalizedText()}));
  writer.add_chart("impurity.title"_t, chart);
}

}  // namespace coppice
