// Grows a whole subtree in one loop, for the settings that forests use. It makes the same splits as
// NodeSplitter and Partitioner, but searches four features at once and keeps nothing that only an explanation
// needs.
#pragma once

#include <memory>
#include <vector>

#include "tree/kernels/lane_filter.h"
#include "tree/kernels/lane_sorter.h"
#include "tree/partition.h"
#include "tree/tree.h"

namespace coppice {

class SubtreeGrower {
 public:
  // Returns null unless `input` has Gini or squared error, integer weights, numeric features without missing
  // values, and no stopping rule but max_depth and min_split.
  static std::unique_ptr<SubtreeGrower> make_if_supported(const TreeFitInput& input);
  SubtreeGrower(const TreeFitInput& input, std::uint32_t max_count);

  // TreeBuilder splits a node with more samples than this itself.
  [[nodiscard]] std::size_t get_max_sample_count() const { return max_sample_count_; }
  // Appends the descendants of the leaf `root`, if it is not pure, too deep or too small, depth first.
  void grow_subtree(Tree& tree, NodeId root, const NodeRows& rows);

 private:
  // A node's samples are a range of `samples_`.
  struct OpenNode {
    NodeId id = kRoot;
    std::uint32_t begin = 0, end = 0;
    std::uint32_t depth = 0;
    Seed seed = 0;
    double weight = 0, impurity = 0;
    std::uint32_t class_count = 0;  // of the classes that are present
  };
  struct BestSplit {
    double weighted_gain = -kInfinity;
    std::uint32_t feature = 0;
    double threshold = 0;                          // if random
    std::uint32_t lower_code = 0, upper_code = 0;  // otherwise
  };
  // One feature's codes or values.
  template <class Cell>
  struct Cells {
    const Cell* first;
    std::uint32_t stride;
  };
  using LaneFeatures = std::array<std::uint32_t, kLaneCount>;

  // subtree_grower.cpp
  void load_samples(std::span<const NodeSample> samples);
  bool compute_class_stats(OpenNode& node, const std::int32_t* class_weights);
  bool compute_regression_stats(OpenNode& node);
  bool compute_node_stats(OpenNode& node, std::size_t stack_index);
  void split_node(Tree& tree, const OpenNode& node, const BestSplit& best);
  template <class GoesRight>
  std::uint32_t partition_samples(const OpenNode& node, GoesRight goes_right);

  // subtree_search.cpp
  BestSplit find_best_split(const OpenNode& node);
  [[nodiscard]] bool is_constant(const OpenNode& node, std::uint32_t feature) const;
  void search_thresholds(const OpenNode& node, const LaneFeatures& features, BestSplit& best);
  F64x4 scan_classes(const OpenNode& node, std::span<const std::int32_t> keys, LanePrefix prefix,
                     double* gains);
  TwoClassNode describe_two_classes(const OpenNode& node);
  [[nodiscard]] BestSplit split_pair(const OpenNode& node, std::uint32_t feature, double fraction) const;
  void search_random_thresholds(const OpenNode& node, const LaneFeatures& features,
                                const std::array<double, kLaneCount>& fractions, BestSplit& best);

  [[nodiscard]] static double get_tolerance(const OpenNode& node) {
    return kTieTolerance * node.impurity * node.weight;
  }
  // A large node reads most of a column. A small one reads a few rows, which its descendants read again.
  [[nodiscard]] bool reads_columns(const OpenNode& node) const {
    return node.end - node.begin > min_column_read_count_;
  }
  [[nodiscard]] Cells<std::uint32_t> get_codes(const OpenNode& node, std::uint32_t feature) const {
    return reads_columns(node) ? Cells{columns_[feature]->codes.data(), 1}
                               : Cells{codes_ + feature, row_stride_};
  }
  [[nodiscard]] Cells<double> get_values(const OpenNode& node, std::uint32_t feature) const {
    return reads_columns(node) ? Cells{transposed_values_ + feature * row_count_, 1}
                               : Cells{values_ + feature, row_stride_};
  }
  [[nodiscard]] std::uint32_t get_row(std::uint32_t sample) const { return sample >> payload_bits_; }
  [[nodiscard]] std::int32_t get_payload_mask() const { return (1 << payload_bits_) - 1; }
  // The weights of the classes in the open node at `stack_index`.
  std::int32_t* get_class_weights(std::size_t stack_index) {
    return &class_weights_[stack_index * class_count_];
  }

  const TreeFitInput* input_;
  std::uint32_t class_count_;  // 0 for regression
  std::uint32_t row_count_, row_stride_, min_column_read_count_;
  const double* values_;
  const double* transposed_values_ = nullptr;  // only for random thresholds
  const std::uint32_t* codes_ = nullptr;       // null for random thresholds
  std::vector<const RankedColumn*> columns_;
  int weight_bits_, payload_bits_, code_bits_ = 1;
  std::size_t max_sample_count_ = kNoLimit;

  // A sample is its row, shifted left over a payload of its label and its weight. Samples are sorted by
  // label.
  std::vector<std::uint32_t> samples_, sample_buffer_;
  std::vector<OpenNode> stack_;
  std::vector<std::int32_t> class_weights_;
  std::vector<double> weighted_deviations_;  // regression, per sample: weight, weight × (target − node mean)
  std::vector<double> node_value_;
  std::vector<std::uint32_t> feature_pool_, swap_indices_;
  std::vector<double> lane_values_;               // per sample and lane: a feature value, or a gain
  std::vector<std::int32_t> left_class_weights_;  // per class and lane
  LaneFilter filter_;
  LaneSorter sorter_;
};

}  // namespace coppice
