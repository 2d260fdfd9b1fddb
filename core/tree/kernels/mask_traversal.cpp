#include "tree/kernels/mask_traversal.h"

#include <algorithm>
#include <array>
#include <bit>

namespace coppice {

std::optional<MaskTraversal> MaskTraversal::make_if_supported(std::span<const ScaledTree> trees,
                                                              const PredictionInput& inputs) {
  if (inputs.get_grid() || inputs.size() < 3 * kBlockSize) return std::nullopt;
  MaskTraversal traversal;
  traversal.has_missing_values_ = !inputs.scan_for_missing().is_known_complete();
  for (const ScaledTree& scaled : trees) {
    const Tree* tree = scaled.tree;
    if (tree == nullptr || tree->has_linear_leaves() || tree->get_depth_bound() > kMaxDepth)
      return std::nullopt;
    for (std::size_t index = 0; index < tree->get_split_count(); ++index) {
      const Split split = tree->get_split(tree->get_split_node(index));
      if (split.kind == SplitKind::Multiway || (traversal.has_missing_values_ && split.missing_branch < 0))
        return std::nullopt;
    }
  }
  traversal.features_.resize(inputs.get_row(0).size());
  traversal.allocate_feature_masks(trees);
  for (const ScaledTree& scaled : trees) traversal.compile_tree(scaled);
  traversal.masks_.resize(traversal.mask_count_);
  return traversal;
}

void MaskTraversal::allocate_feature_masks(std::span<const ScaledTree> trees) {
  for (const ScaledTree& scaled : trees) {
    for (std::size_t index = 0; index < scaled.tree->get_split_count(); ++index) {
      const Split split = scaled.tree->get_split(scaled.tree->get_split_node(index));
      FeatureMasks& feature = features_[split.feature];
      if (split.kind == SplitKind::Threshold) {
        feature.thresholds.push_back(split.threshold);
      } else {
        // The mask after the last category's is for any other.
        feature.count = std::max(feature.count, split.routes.back().category + 3);
      }
    }
  }
  for (FeatureMasks& feature : features_) {
    std::ranges::sort(feature.thresholds);
    feature.thresholds.erase(std::ranges::unique(feature.thresholds).begin(), feature.thresholds.end());
    feature.first = mask_count_;
    if (!feature.thresholds.empty()) feature.count = feature.thresholds.size() + 2;
    mask_count_ += feature.count;
    // Each interval's mask then includes the intervals above it.
    for (std::uint32_t interval = feature.thresholds.size(); interval > 1; --interval)
      unions_.push_back({feature.first + interval - 1, feature.first + interval});
  }
}

void MaskTraversal::compile_tree(const ScaledTree& source) {
  struct NodePath {
    NodeId node;
    std::uint32_t path;
  };
  const Tree& tree = *source.tree;
  CompiledTree& compiled = trees_.emplace_back(source);
  compiled.splits.reserve(tree.get_split_count());
  compiled.leaf_values.resize((std::size_t{1} << tree.get_depth_bound()) + 1);  // the last stays zero
  std::array<NodePath, 2 << kMaxDepth> queue;
  queue[0] = {kRoot, 0};
  for (std::uint32_t begin = 0, end = 1, next = 1; begin < end; begin = std::exchange(end, next)) {
    for (std::uint32_t index = begin; index < end; ++index) {
      const auto [node, path] = queue[index];
      if (tree.is_leaf(node)) {
        compiled.leaf_values[path] = source.weight * tree.get_value(node)[0];
        continue;
      }
      compiled.splits.push_back(compile_split(tree.get_split(node), index - begin));
      queue[next++] = {tree.get_child(node, 0), path};
      queue[next++] = {tree.get_child(node, 1), path | 1 << compiled.level_sizes.size()};
    }
    if (next > end) compiled.level_sizes.push_back((next - end) / 2);
  }
}

MaskTraversal::MaskSplit MaskTraversal::compile_split(const Split& split, std::uint32_t node_index) {
  const FeatureMasks& feature = features_[split.feature];
  const std::uint32_t missing_mask = feature.first + feature.count - 1;
  MaskSplit compiled{node_index, mask_count_, 0};
  if (split.kind == SplitKind::Threshold) {
    const auto interval =
        std::ranges::upper_bound(feature.thresholds, split.threshold) - feature.thresholds.begin();
    const auto above_mask = static_cast<std::uint32_t>(feature.first + interval);
    if (!has_missing_values_ || split.missing_branch == 0) return {node_index, above_mask, 0};
    unions_.push_back({mask_count_, above_mask});
    unions_.push_back({mask_count_++, missing_mask});
    return compiled;
  }
  compiled.routed_mask = mask_count_ + 1;
  mask_count_ += 2;
  for (const CategoryRoute& route : split.routes)
    unions_.push_back(
        {route.branch == 1 ? compiled.right_mask : compiled.routed_mask, feature.first + route.category});
  unions_.push_back({split.missing_branch == 1 ? compiled.right_mask : compiled.routed_mask, missing_mask});
  unions_.push_back({compiled.routed_mask, compiled.right_mask});
  return compiled;
}

void MaskTraversal::accumulate_predictions(const PredictionInput& inputs, std::span<double> totals) {
  const std::size_t stride = totals.size() / inputs.size();
  for (std::size_t first = 0; first < inputs.size(); first += kBlockSize) {
    const PredictionInput block = inputs.slice_batches(first, kBlockSize);
    fill_masks(block);
    for (const CompiledTree& tree : trees_)
      accumulate_tree(tree, block, &totals[first * stride + tree.source.total_index], stride);
  }
}

void MaskTraversal::fill_masks(const PredictionInput& block) {
  Mask* const masks = masks_.data();
  std::ranges::fill(masks_, Mask{});
  masks[0].bytes = ~Mask::Bytes{};
  const std::size_t row_count = block.size();
  const std::size_t stride = features_.size();
  std::array<double, kBlockSize> values;
  std::array<std::uint32_t, kBlockSize> indices;
  for (std::size_t feature_index = 0; feature_index < stride; ++feature_index) {
    const FeatureMasks& feature = features_[feature_index];
    if (feature.count == 0) continue;
    const double* const column = &block.get_row(0)[feature_index];
    for (std::size_t row = 0; row < kBlockSize; ++row) {
      values[row] = column[std::min(row, row_count - 1) * stride];
      indices[row] = 0;
    }
    // A branchless binary search, in which all rows take each step together.
    for (std::size_t remaining = feature.thresholds.size(); remaining > 0;) {
      const std::size_t step = (remaining + 1) / 2;
      const double* const thresholds = &feature.thresholds[step - 1];
#pragma clang loop unroll_count(4) vectorize(disable)
      for (std::size_t row = 0; row < kBlockSize; ++row)
        indices[row] += step & -static_cast<std::uint32_t>(values[row] > thresholds[indices[row]]);
      remaining -= step;
    }
    if (feature.thresholds.empty() || has_missing_values_) {
      const double other_category = feature.count - 2;
      for (std::size_t row = 0; row < kBlockSize; ++row) {
        if (feature.thresholds.empty())
          indices[row] = static_cast<int>(values[row] < other_category ? values[row] : other_category);
        if (is_missing(values[row])) indices[row] = feature.count - 1;
      }
    }
    auto* const bytes = reinterpret_cast<std::uint8_t*>(masks + feature.first);
    for (std::size_t row = 0; row < kBlockSize; ++row)
      bytes[indices[row] * sizeof(Mask) + row % 16] |= 128 >> row / 16;
  }
  for (const auto [target, source] : unions_) masks[target].bytes |= masks[source].bytes;
}

void MaskTraversal::accumulate_tree(const CompiledTree& tree, const PredictionInput& block, double* totals,
                                    std::size_t stride) const {
  using Bytes = Mask::Bytes;
  const Mask* const masks = masks_.data();
  // 1. Send the rows down one level at a time. A level's mask has the rows that went right there.
  Bytes node_masks[2 << kMaxDepth];
  Bytes level_masks[kMaxDepth];
  Bytes unrouted_rows{};
  node_masks[0] = ~Bytes{};
  const Bytes* parents = node_masks;
  Bytes* children = node_masks + 1;
  const MaskSplit* split = tree.splits.data();
  const std::size_t depth = tree.level_sizes.size();
  for (std::size_t level = 0; level < depth; ++level) {
    const Bytes* const next_parents = children;
    Bytes right_rows{};
    for (const MaskSplit* end = split + tree.level_sizes[level]; split != end; ++split) {
      const Bytes rows = parents[split->node_index];
      const Bytes right = rows & masks[split->right_mask].bytes;
      unrouted_rows |= rows & ~masks[split->routed_mask].bytes;
      *children++ = rows ^ right;
      *children++ = right;
      right_rows |= right;
    }
    level_masks[level] = right_rows;
    parents = next_parents;
  }

  // 2. Transpose the levels' bits into one path per row.
  Bytes path_groups[kBlockSize / 16]{};
  for (std::size_t level = depth; level-- > 0;) {
    using Words [[gnu::vector_size(16)]] = std::uint16_t;
#pragma clang loop unroll(full)
    for (std::size_t group = 0; group < kBlockSize / 16; ++group)
      path_groups[group] =
          path_groups[group] + path_groups[group] - (Bytes(Words(level_masks[level]) << group) < 0);
  }
  auto* const paths = reinterpret_cast<std::uint8_t*>(path_groups);

  // 3. Add the leaves' values. A category that a split never saw needs the general traversal.
  const std::size_t row_count = block.size();
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;
  if ((Halves(unrouted_rows)[0] | Halves(unrouted_rows)[1]) != 0) {
    for (std::size_t row = 0; row < row_count; ++row) {
      if ((unrouted_rows[row % 16] & 128 >> row / 16) == 0) continue;
      double value = 0;
      tree.source.tree->predict(block.slice_batches(row, 1), {&value, 1});
      totals[row * stride] += tree.source.weight * value;
      paths[row] = tree.leaf_values.size() - 1;
    }
  }
  const double* const leaf_values = tree.leaf_values.data();
#pragma clang loop unroll_count(4) vectorize(disable)
  for (std::size_t row = 0; row < row_count; ++row) totals[row * stride] += leaf_values[paths[row]];
}

}  // namespace coppice
