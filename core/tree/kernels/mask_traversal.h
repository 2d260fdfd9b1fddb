// Predicts with many shallow trees, 128 rows at a time. Each split's outcome for those rows is one bit mask,
// so a node costs a few instructions for all of them, and each row's path is read from the masks at the end.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tree/tree.h"

namespace coppice {

// A single-output tree, whose predictions times `weight` are added to one of each row's totals.
struct ScaledTree {
  const Tree* tree;
  double weight;
  std::size_t total_index;
};

class MaskTraversal {
 public:
  // Returns nullopt if a tree is deep, multiway or divides rows into fractions, or if `inputs` are too few to
  // repay the preparation.
  static std::optional<MaskTraversal> make_if_supported(std::span<const ScaledTree> trees,
                                                        const PredictionInput& inputs);

  // `inputs` are the rows given to make_if_supported(), or some of them. `totals` has equally many per row.
  void accumulate_predictions(const PredictionInput& inputs, std::span<double> totals);

 private:
  static constexpr std::size_t kBlockSize = 128;
  static constexpr std::size_t kMaxDepth = 7;

  // Row r is bit 7 − r / 16 of byte r % 16.
  struct Mask {
    using Bytes [[gnu::vector_size(16), gnu::aligned(8)]] = std::int8_t;
    Bytes bytes{};
  };
  // A feature has a mask per interval between its thresholds, or per category, and then one for missing
  // values.
  struct FeatureMasks {
    std::vector<double> thresholds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;  // 0 if no tree uses the feature
  };
  struct MaskUnion {
    std::uint32_t target, source;
  };
  struct MaskSplit {
    std::uint32_t node_index;   // among the children of the previous level's splits
    std::uint32_t right_mask;   // the rows that go right
    std::uint32_t routed_mask;  // the rows that go either way
  };
  struct CompiledTree {
    ScaledTree source;
    std::vector<MaskSplit> splits;  // by level
    std::vector<std::uint32_t> level_sizes;
    std::vector<double> leaf_values;  // by path: bit d is the branch at depth d
  };

  void allocate_feature_masks(std::span<const ScaledTree> trees);
  void compile_tree(const ScaledTree& source);
  MaskSplit compile_split(const Split& split, std::uint32_t node_index);
  void fill_masks(const PredictionInput& block);
  void accumulate_tree(const CompiledTree& tree, const PredictionInput& block, double* totals,
                       std::size_t stride) const;

  bool has_missing_values_ = false;
  std::vector<FeatureMasks> features_;
  std::vector<MaskUnion> unions_;
  std::vector<CompiledTree> trees_;
  std::uint32_t mask_count_ = 1;  // mask 0 has every row
  std::vector<Mask> masks_;
};

}  // namespace coppice
