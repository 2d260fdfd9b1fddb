// Tree prediction for rows and for grids.
#include <algorithm>
#include <array>

#include "tree/kernels/batch_traversal.h"
#include "tree/tree.h"

namespace coppice {

int Tree::get_branch(NodeId node, double value) const {
  const Node& split_node = nodes_[node];
  if (split_node.is_categorical) return get_categorical_split(node).get_branch(value);
  return is_missing(value) ? split_node.missing_branch : static_cast<int>(value > split_node.threshold);
}

void Tree::collect_terminal_nodes(std::span<const double> row, WeightedNode start,
                                  std::vector<WeightedNode>& pending,
                                  std::vector<WeightedNode>& terminal_nodes) const {
  terminal_nodes.clear();
  traverse_row(row, start, pending, [&](WeightedNode weighted_node, bool is_terminal) {
    if (is_terminal) terminal_nodes.push_back(weighted_node);
    return true;
  });
}

std::vector<WeightedNode> Tree::find_terminal_nodes(std::span<const double> row) const {
  std::vector<WeightedNode> pending;
  std::vector<WeightedNode> terminal_nodes;
  collect_terminal_nodes(row, {kRoot, 1}, pending, terminal_nodes);
  return terminal_nodes;
}

void Tree::add_prediction(WeightedNode weighted_node, std::span<const double> row,
                          std::span<double> out) const {
  for (std::size_t k = 0; k < output_count_; ++k)
    out[k] += weighted_node.fraction * get_value(weighted_node.node)[k];
  if (has_linear_leaves())
    out[0] += weighted_node.fraction * compute_linear_term(regressors_, get_slopes(weighted_node.node), row);
}

void Tree::predict(const PredictionInput& inputs, std::span<double> out) const {
  if (const auto& grid = inputs.get_grid()) {
    has_linear_leaves() ? predict_grid_linear(*grid, out) : predict_grid(*grid, out);
  } else {
    predict_rows(inputs, out);
  }
}

// A row, or a fraction of one, whose traversal resumes at `weighted_node`.
struct Tree::PendingRow {
  const double* row;
  double* result;
  WeightedNode weighted_node;
};

void Tree::predict_rows(const PredictionInput& inputs, std::span<double> out) const {
  const bool only_numbers = inputs.is_known_complete() && categorical_splits_.empty() && node_links_.empty();
  const std::size_t output_count = output_count_;
  const double* const values = values_.data();
  std::array<const double*, kTraversalBatchSize> rows;
  std::array<NodeId, kTraversalBatchSize> reached_nodes;
  std::vector<PendingRow> pending_rows;
  for (std::size_t first = 0, total = inputs.size(); first < total; first += kTraversalBatchSize) {
    const std::size_t count = std::min(kTraversalBatchSize, total - first);
    const std::span<const double> first_row = inputs.get_row(first);
    for (std::size_t index = 0; index < count; ++index) {
      rows[index] = first_row.data() + index * first_row.size();
      reached_nodes[index] = kRoot;
    }
    const std::span row_pointers(rows.data(), count);
    only_numbers ? traverse_batch<true>(row_pointers, reached_nodes.data())
                 : traverse_batch<false>(row_pointers, reached_nodes.data());

    double* const results = &out[first * output_count];
    for (std::size_t k = 0; k < output_count; ++k) {
#pragma clang loop unroll_count(4)
      for (std::size_t index = 0; index < count; ++index)
        results[index * output_count + k] = values[reached_nodes[index] * output_count + k];
    }
    if (only_numbers && !has_linear_leaves()) continue;
    for (std::size_t index = 0; index < count; ++index) {
      if (is_leaf(reached_nodes[index]) && !has_linear_leaves()) continue;
      std::fill_n(results + index * output_count, output_count, 0.0);
      pending_rows.push_back({rows[index], results + index * output_count, {reached_nodes[index], 1}});
    }
    finish_pending_rows(pending_rows, first_row.size());
  }
}

// Completes the traversal of `pending_rows` and adds their predictions to their results. A row that takes
// both branches of a binary split becomes two fractional rows in the next batched pass.
void Tree::finish_pending_rows(std::vector<PendingRow>& pending_rows, std::size_t feature_count) const {
  constexpr int kMaxPasses = 8;  // each pass may double the row count
  std::vector<PendingRow> next;
  std::vector<WeightedNode> pending;
  std::vector<WeightedNode> terminal_nodes;
  std::array<const double*, kTraversalBatchSize> rows;
  std::array<NodeId, kTraversalBatchSize> reached_nodes;
  for (int pass = 0; !pending_rows.empty(); ++pass) {
    next.clear();
    for (const auto& [row_values, result, weighted_node] : pending_rows) {
      const std::span row(row_values, feature_count);
      const Node& node = nodes_[weighted_node.node];
      if (is_leaf(weighted_node.node)) {
        add_prediction(weighted_node, row, {result, output_count_});
      } else if (pass < kMaxPasses && is_missing(row[node.feature]) && node.missing_branch == kEveryBranch &&
                 get_branch_count(weighted_node.node) == 2) {
        for (std::size_t branch = 0; branch < 2; ++branch)
          next.push_back({row_values,
                          result,
                          {get_child(weighted_node.node, branch),
                           weighted_node.fraction * get_branch_fraction(weighted_node.node, branch)}});
      } else {
        collect_terminal_nodes(row, weighted_node, pending, terminal_nodes);
        for (const WeightedNode& terminal : terminal_nodes)
          add_prediction(terminal, row, {result, output_count_});
      }
    }
    for (std::size_t first = 0; first < next.size(); first += kTraversalBatchSize) {
      const std::size_t count = std::min(kTraversalBatchSize, next.size() - first);
      for (std::size_t index = 0; index < count; ++index) {
        rows[index] = next[first + index].row;
        reached_nodes[index] = next[first + index].weighted_node.node;
      }
      traverse_batch<false>({rows.data(), count}, reached_nodes.data());
      for (std::size_t index = 0; index < count; ++index)
        next[first + index].weighted_node.node = reached_nodes[index];
    }
    pending_rows.swap(next);
  }
}

std::vector<Tree::LeafRegion> Tree::compute_leaf_regions(const PredictionGrid& grid) const {
  std::vector<LeafRegion> regions;
  std::vector<LeafRegion> pending{{{kRoot, 1}, {0, grid.xs.size(), 0, grid.ys.size()}}};
  const auto route_region = [&](const LeafRegion& region, int branch) {
    const auto [node, fraction] = region.weighted_node;
    if (branch == kNoBranch) {
      regions.push_back(region);
    } else if (branch != kEveryBranch) {
      pending.push_back({{get_child(node, branch), fraction}, region.rect});
    } else {
      for (std::size_t child_index = 0; child_index < get_branch_count(node); ++child_index) {
        pending.push_back(
            {{get_child(node, child_index), fraction * get_branch_fraction(node, child_index)}, region.rect});
      }
    }
  };
  while (!pending.empty()) {
    LeafRegion region = pending.back();
    pending.pop_back();
    const NodeId node = region.weighted_node.node;
    const std::size_t feature = nodes_[node].feature;
    const bool is_x_feature = feature == grid.x_feature;
    if (is_leaf(node) || (!is_x_feature && feature != grid.y_feature)) {
      route_region(region, is_leaf(node) ? kNoBranch : get_branch(node, grid.base_row[feature]));
      continue;
    }
    // Split the rectangle into runs of cells that take the same branch.
    const std::span<const double> coordinates = is_x_feature ? grid.xs : grid.ys;
    std::size_t& begin = is_x_feature ? region.rect.x_begin : region.rect.y_begin;
    std::size_t& end = is_x_feature ? region.rect.x_end : region.rect.y_end;
    for (const std::size_t last = end; begin < last; begin = end) {
      const int branch = get_branch(node, coordinates[begin]);
      end = begin + 1;
      while (end < last && get_branch(node, coordinates[end]) == branch) ++end;
      route_region(region, branch);
    }
  }
  return regions;
}

void Tree::add_to_regions(const PredictionGrid& grid, std::span<const LeafRegion> regions,
                          std::span<const double> values, std::span<double> cells) {
  const std::size_t cell_size = values.size() / std::max<std::size_t>(regions.size(), 1);
  std::vector<double> scanline(grid.xs.size() * cell_size);
  for (const auto& [weighted_node, rect] : regions) {
    const std::size_t length = (rect.x_end - rect.x_begin) * cell_size;
    for (std::size_t k = 0; k < cell_size; ++k) {
      for (std::size_t index = k; index < length; index += cell_size) scanline[index] = values[k];
    }
    values = values.subspan(cell_size);
    for (std::size_t y = rect.y_begin; y < rect.y_end; ++y) {
      double* const row = cells.data() + (y * grid.xs.size() + rect.x_begin) * cell_size;
      for (std::size_t index = 0; index < length; ++index) row[index] += scanline[index];
    }
  }
}

void Tree::predict_grid(const PredictionGrid& grid, std::span<double> out) const {
  const std::vector<LeafRegion> regions = compute_leaf_regions(grid);
  std::vector<double> values(regions.size() * output_count_);
  for (std::size_t index = 0; index < regions.size(); ++index)
    add_prediction(regions[index].weighted_node, {},
                   std::span(values).subspan(index * output_count_, output_count_));
  std::ranges::fill(out, 0.0);
  add_to_regions(grid, regions, values, out);
}

void Tree::predict_grid_linear(const PredictionGrid& grid, std::span<double> out) const {
  std::ranges::fill(out, 0.0);
  std::vector<double> row(grid.base_row.begin(), grid.base_row.end());
  for (const auto& [weighted_node, rect] : compute_leaf_regions(grid)) {
    for (std::size_t y = rect.y_begin; y < rect.y_end; ++y) {
      if (grid.y_feature) row[*grid.y_feature] = grid.ys[y];
      for (std::size_t x = rect.x_begin; x < rect.x_end; ++x) {
        row[grid.x_feature] = grid.xs[x];
        add_prediction(weighted_node, row, out.subspan(y * grid.xs.size() + x, 1));
      }
    }
  }
}

}  // namespace coppice
