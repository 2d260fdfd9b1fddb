#include "features/tree/node_histogram.h"

#include <numeric>

#include "data/training_set.h"

namespace coppice {
namespace {

// Returns the training rows in `node` that have `feature`, with their weights there.
std::vector<std::pair<std::size_t, double>> collect_known_rows(const TreeFitInput& fit_input,
                                                               const Tree& tree, NodeId node,
                                                               std::size_t feature) {
  constexpr std::size_t kMaxRows = 10'000;
  const DataMatrix& rows = fit_input.data->get_rows();
  const std::vector<NodeId> path = tree.get_path_to(node);
  std::vector<std::pair<std::size_t, double>> known_rows;
  for (std::size_t row = 0; row < rows.size(); row += compute_stride(rows.size(), kMaxRows)) {
    double weight = is_missing(rows.get_value(row, feature)) ? 0 : fit_input.sample.weights[row];
    for (std::size_t depth = 1; depth < path.size() && weight > 0; ++depth) {
      const NodeId parent = path[depth - 1];
      const int taken = tree.get_branch(parent, rows.get_value(row, tree.get_split_feature(parent)));
      const std::size_t branch = path[depth] - tree.get_child(parent, 0);
      weight *= taken == kEveryBranch           ? tree.get_branch_fraction(parent, branch)
                : std::cmp_equal(taken, branch) ? 1
                                                : 0;
    }
    if (weight > 0) known_rows.emplace_back(row, weight);
  }
  return known_rows;
}

}  // namespace

NodeHistogram::NodeHistogram(const TreeFitInput& fit_input, const Tree& tree, NodeId node)
    : class_count(fit_input.get_output_count()) {
  constexpr std::size_t kMaxBins = 20;
  const Split split = tree.get_split(node);
  const Feature& feature = fit_input.data->get_schema().features[split.feature];
  const DataMatrix& rows = fit_input.data->get_rows();
  const auto known_rows = collect_known_rows(fit_input, tree, node, split.feature);
  if (known_rows.empty() || feature.train_category_count > kMaxBins || split.threshold == kInfinity) return;

  double low = split.threshold;
  double high = split.threshold;
  for (const auto& [row, weight] : known_rows) {
    low = std::min(low, rows.get_value(row, split.feature));
    high = std::max(high, rows.get_value(row, split.feature));
  }
  // No bin straddles the threshold, so each bar goes wholly to one child.
  const double bin_width = high > low ? (high - low) / (kMaxBins - 1) : 1;
  const auto get_offset = [&](double value) { return std::ceil((value - split.threshold) / bin_width) - 1; };
  if (!feature.categorical) threshold_bin = static_cast<std::size_t>(-get_offset(low));
  const auto get_bin = [&](double value) {
    return static_cast<std::size_t>(feature.categorical ? value : get_offset(value) + threshold_bin);
  };
  weights.resize((feature.categorical ? feature.train_category_count : get_bin(high) + 1) * class_count);
  for (const auto& [row, weight] : known_rows)
    weights[get_bin(rows.get_value(row, split.feature)) * class_count +
            (class_count > 1 ? static_cast<std::size_t>(fit_input.targets[row]) : 0)] += weight;
}

void add_node_histogram(Figure& figure, const Rect& rect, const NodeHistogram& histogram) {
  const std::size_t bin_count = histogram.weights.size() / histogram.class_count;
  const auto get_weights = [&](std::size_t bin) {
    return std::span(histogram.weights).subspan(bin * histogram.class_count, histogram.class_count);
  };
  const auto get_x = [&](std::size_t bin) {
    return std::round(rect.left + rect.get_width() * bin / bin_count);
  };
  double max_weight = 0;
  for (std::size_t bin = 0; bin < bin_count; ++bin)
    max_weight = std::max(max_weight, std::ranges::fold_left(get_weights(bin), 0.0, std::plus()));
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    Rect column{get_x(bin), rect.top + 2, get_x(bin + 1) - 1, rect.bottom};
    const float scale = column.get_height() / max_weight;
    for (std::size_t k = 0; k < histogram.class_count; ++k) {
      if (const double weight = get_weights(bin)[k]; weight > 0)
        figure.add_shape(RectShape{column.take_bottom(std::max<float>(1, scale * weight)),
                                   histogram.class_count > 1 ? get_class_color(k) : kFaintColor});
    }
  }
  if (histogram.threshold_bin == 0) return;
  const float x = get_x(histogram.threshold_bin);
  figure.add_shape(RectShape{{x - 1.5F, rect.top, x + 0.5F, rect.bottom + 3}, kTextColor});
}

}  // namespace coppice
