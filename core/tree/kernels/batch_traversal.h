// The inner loop of prediction: branchless traversal of a Tree by a batch of rows. A row stops at its leaf,
// or at a node that needs the general Tree::traverse_row().
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "tree/tree.h"

namespace coppice {

inline constexpr std::size_t kTraversalBatchSize = 256;

// `kOnlyNumbers` requires that no value is missing and that no node is categorical or pruned.
template <bool kOnlyNumbers>
NodeId Tree::get_next_node(const Node* nodes, NodeId from, const double* row) {
  const Node& node = nodes[from];
  const double value = row[node.feature];
  const int side = static_cast<int>(value > node.threshold);
  if constexpr (kOnlyNumbers) return node.first_child + side;

  // Adding 2⁵² moves an integer value into the low bits of the mantissa.
  const auto category = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value + 0x1p52));
  const std::uint64_t packed =
      std::bit_cast<std::uint64_t>(node.threshold) >> 2 * std::min(category, kMaxPackedCategories);
  const int category_branch = static_cast<int>(packed & 3) - 1;
  // Written as arithmetic because compilers would emit branches for conditionals.
  const int known_branch = side + (category_branch - side) * int{node.is_categorical};
  const int is_value_missing = static_cast<int>(std::bit_cast<std::uint64_t>(value) << 1 >
                                                std::bit_cast<std::uint64_t>(kInfinity) << 1);
  const int branch = known_branch + (node.missing_branch - known_branch) * is_value_missing;
  const NodeId child_offset = node.first_child - from;
  return from + ((child_offset + branch) & ~(branch >> 31)) * NodeId{child_offset != 0};
}

// Advances at most kTraversalBatchSize rows from `reached_nodes`, which is updated in place.
template <bool kOnlyNumbers>
void Tree::traverse_batch(std::span<const double* const> row_pointers, NodeId* reached_nodes) const {
  constexpr std::uint32_t kInitialStepCount = 8;
  constexpr std::uint32_t kStepsPerCompaction = 3;
  const Node* const nodes = nodes_.data();
  // All rows advance one level at a time, so that their memory loads overlap.
  const auto advance_rows = [nodes](const double* const* rows, NodeId* current_nodes, std::size_t count,
                                    std::uint32_t step_count) {
    for (; step_count > 0; --step_count) {
#pragma clang loop unroll_count(kOnlyNumbers ? 4 : 1)
      for (std::size_t row = 0; row < count; ++row)
        current_nodes[row] = get_next_node<kOnlyNumbers>(nodes, current_nodes[row], rows[row]);
    }
  };
  std::size_t count = row_pointers.size();
  advance_rows(row_pointers.data(), reached_nodes, count, std::min(depth_bound_, kInitialStepCount));
  if (depth_bound_ <= kInitialStepCount) return;

  // In deeper trees, finished rows are removed from the batch every few steps.
  std::array<const double*, kTraversalBatchSize> rows;
  std::array<NodeId, kTraversalBatchSize> current_nodes;
  std::array<std::uint32_t, kTraversalBatchSize> original_indices;
  for (std::uint32_t row = 0; row < count; ++row) {
    rows[row] = row_pointers[row];
    current_nodes[row] = reached_nodes[row];
    original_indices[row] = row;
  }
  while (count > 0) {
    std::size_t active_count = 0;
    for (std::size_t row = 0; row < count; ++row) {
      const NodeId from = reached_nodes[original_indices[row]] = current_nodes[row];
      const NodeId to = current_nodes[active_count] = get_next_node<kOnlyNumbers>(nodes, from, rows[row]);
      rows[active_count] = rows[row];
      original_indices[active_count] = original_indices[row];
      active_count += static_cast<std::size_t>(to != from);
    }
    count = active_count;
    advance_rows(rows.data(), current_nodes.data(), count, kStepsPerCompaction);
  }
}

}  // namespace coppice
