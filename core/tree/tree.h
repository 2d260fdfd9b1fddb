// A fitted tree stored in flat arrays. A split appends its children, so the tree after k splits is a prefix
// of the nodes and can be recovered without retraining.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"
#include "tree/linear_leaf.h"
#include "tree/split.h"

namespace coppice {

using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;

// A node and the fraction of a row that reaches it. A row with missing values can reach several nodes.
struct WeightedNode {
  NodeId node;
  double fraction;
};

// A node's new statistics after subtree raising has changed its rows or its split.
struct RedistributedNode {
  NodeId node = kRoot;
  double weight = 0;
  double impurity = 0;
  std::vector<double> value;
  double weighted_gain = 0;  // of its split, if it has one
};

class Tree final : public Model {
 public:
  Tree() = default;
  // Of equally probable classes, the one with the lowest of `class_ranks` is predicted; by default, the
  // first.
  explicit Tree(std::size_t output_count, std::span<const Regressor> regressors = {},
                std::span<const std::uint32_t> class_ranks = {})
      : output_count_(output_count),
        regressors_(regressors.begin(), regressors.end()),
        class_ranks_(class_ranks.begin(), class_ranks.end()) {}

  NodeId add_leaf(double weight, double impurity, std::span<const double> value,
                  std::span<const Slope> slopes = {});
  void reserve(std::size_t node_count);
  void shrink_to_fit();
  // The memory that the tree occupies, with the allocator's overhead.
  [[nodiscard]] std::size_t count_bytes() const;
  // The leaves added next become the children.
  void split_leaf(NodeId node, const Split& split, double weighted_gain) {
    link_children(node, size(), split, weighted_gain);
  }
  // Like split_leaf(), for children that may already be the last nodes.
  void link_children(NodeId node, NodeId first_child, const Split& split, double weighted_gain);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] bool is_leaf(NodeId node) const { return nodes_[node].first_child == node; }
  [[nodiscard]] NodeId get_child(NodeId node, std::size_t branch) const {
    return (node_links_.empty() ? nodes_[node].first_child : node_links_[node].first_child) + branch;
  }
  [[nodiscard]] std::uint32_t get_branch_count(NodeId node) const;
  [[nodiscard]] Split get_split(NodeId node) const;
  [[nodiscard]] std::uint32_t get_split_feature(NodeId node) const { return nodes_[node].feature; }
  [[nodiscard]] double get_weight(NodeId node) const { return weights_[node]; }
  [[nodiscard]] double get_impurity(NodeId node) const { return impurities_[node]; }
  // Class probabilities, or one value.
  [[nodiscard]] std::span<const double> get_value(NodeId node) const {
    return std::span(values_).subspan(node * output_count_, output_count_);
  }

  // In a model tree, get_value() is the node's mean and the slopes add a linear term.
  [[nodiscard]] bool has_linear_leaves() const { return !regressors_.empty(); }
  [[nodiscard]] std::span<const Regressor> get_regressors() const { return regressors_; }
  [[nodiscard]] std::span<const Slope> get_slopes(NodeId node) const {
    return std::span(slopes_).subspan(node * regressors_.size(), regressors_.size());
  }
  [[nodiscard]] LinearEquation get_equation(NodeId node) const {
    return make_equation(regressors_, get_slopes(node), get_value(node)[0]);
  }
  // Adds the node's prediction for `row`, scaled by `weighted_node.fraction`, to `out`.
  void add_prediction(WeightedNode weighted_node, std::span<const double> row, std::span<double> out) const;

  [[nodiscard]] std::size_t get_split_count() const { return history_.size(); }
  [[nodiscard]] NodeId get_split_node(std::size_t split_index) const { return history_[split_index].node; }
  [[nodiscard]] std::size_t get_leaf_count() const {
    return size() - pruned_descendant_count_ - get_split_count();
  }
  [[nodiscard]] std::size_t compute_depth() const;
  [[nodiscard]] std::size_t get_depth_bound() const { return depth_bound_; }
  [[nodiscard]] NodeId get_parent(NodeId node) const;
  // From the root to `node`.
  [[nodiscard]] std::vector<NodeId> get_path_to(NodeId node) const;
  [[nodiscard]] Tree copy_after_splits(std::size_t count) const;

  // Returns a copy in which `pruned_nodes` are leaves. Node ids are preserved: their descendants remain,
  // unreachable and counted only by size(). get_child(), get_split() and get_parent() still describe the
  // unpruned tree.
  [[nodiscard]] Tree copy_pruned_at(std::span<const NodeId> pruned_nodes) const;
  // Returns a copy without the descendants of pruned nodes. Node ids change.
  [[nodiscard]] Tree copy_compacted() const;
  // Renumbers the nodes as if the tree had been built breadth first. The tree must be unpruned.
  [[nodiscard]] Tree reorder_breadth_first() &&;
  [[nodiscard]] bool is_pruned_descendant(NodeId node) const {
    return !node_links_.empty() && node_links_[node].is_pruned_descendant;
  }
  [[nodiscard]] bool is_pruned(NodeId node) const { return std::ranges::binary_search(pruned_nodes_, node); }

  // Returns a copy in which, in order, each of the internal `raised_nodes` has given its split and children
  // to its parent. Node ids are preserved: it and its siblings' subtrees remain, detached, and count as
  // pruned descendants. The tree must be unpruned. Statistics are unchanged until apply_redistribution().
  [[nodiscard]] Tree copy_raised_at(std::span<const NodeId> raised_nodes) const;
  void apply_redistribution(std::span<const RedistributedNode> redistributed_nodes);
  [[nodiscard]] bool is_detached(NodeId node) const {
    return !node_links_.empty() && node_links_[node].is_detached;
  }
  // Whether subtree raising has made `node` differ from the node that was grown.
  [[nodiscard]] bool is_redistributed(NodeId node) const {
    return std::ranges::binary_search(redistributed_nodes_, node);
  }

  // A branch's index, kNoBranch or kEveryBranch.
  [[nodiscard]] int get_branch(NodeId node, double value) const;
  // The fraction of a row with a missing value that takes `branch`.
  [[nodiscard]] double get_branch_fraction(NodeId node, std::size_t branch) const {
    return get_weight(get_child(node, branch)) / get_weight(node);
  }
  // The nodes whose values, weighted by fraction, sum to the prediction for `row`.
  [[nodiscard]] std::vector<WeightedNode> find_terminal_nodes(std::span<const double> row) const;
  // Calls `visitor(weighted_node, is_terminal)` at each node that `row` reaches, and descends if it returns
  // true.
  template <class Visitor>
  void traverse_row(std::span<const double> row, WeightedNode start, std::vector<WeightedNode>& pending,
                    Visitor visitor) const;

  struct CellRect {
    std::size_t x_begin, x_end, y_begin, y_end;
  };
  struct LeafRegion {
    WeightedNode weighted_node;
    CellRect rect;
  };
  // The rectangles of `grid` cells that terminate at each node.
  [[nodiscard]] std::vector<LeafRegion> compute_leaf_regions(const PredictionGrid& grid) const;
  // Adds each region's slice of `values` to each of its `cells`.
  static void add_to_regions(const PredictionGrid& grid, std::span<const LeafRegion> regions,
                             std::span<const double> values, std::span<double> cells);

  [[nodiscard]] ModelTag get_tag() const override { return ModelTag::Tree; }
  [[nodiscard]] std::size_t get_output_count() const override { return output_count_; }
  void predict(const PredictionInput& inputs, std::span<double> out) const override;
  [[nodiscard]] bool has_class_ranks() const { return !class_ranks_.empty(); }
  void accumulate_gains(double scale, std::span<double> totals) const override;
  [[nodiscard]] bool uses_feature(std::size_t feature) const override;
  void serialize(ByteWriter& out) const override;
  static Tree deserialize(ByteReader& in);

 private:
  // 16 bytes describe most splits, which keeps prediction in cache. A leaf is its own first child and routes
  // every number to it, so further traversal steps leave a finished row in place.
  struct Node {
    double threshold = kInfinity;  // if `is_categorical`, the bits from pack_branches()
    NodeId first_child = kRoot;
    std::uint16_t feature = 0;
    bool is_categorical = false;
    std::int8_t missing_branch = kEveryBranch;
  };
  struct SplitRecord {
    NodeId node;
    double weighted_gain;
  };
  struct NodeLinks {
    NodeId parent = kRoot;
    NodeId first_child = kRoot;
    bool is_pruned_descendant = false;
    bool is_detached = false;
  };

  [[nodiscard]] int select_default_class(std::span<const double> probabilities) const override;
  [[nodiscard]] const Split& get_categorical_split(NodeId node) const {
    return categorical_splits_[categorical_split_indices_[node]];
  }
  void record_split(NodeId node, NodeId first_child, double weighted_gain);
  void create_node_links();
  // Updates the flags in `node_links_`, and removes unreachable splits from `history_`.
  void update_reachability();
  static constexpr std::uint32_t kMaxPackedCategories = 31;
  static std::uint64_t pack_branches(const Split& split);
  template <bool kOnlyNumbers>
  static NodeId get_next_node(const Node* nodes, NodeId from, const double* row);
  template <bool kOnlyNumbers>
  void traverse_batch(std::span<const double* const> row_pointers, NodeId* reached_nodes) const;
  struct PendingRow;
  void finish_pending_rows(std::vector<PendingRow>& pending_rows, std::size_t feature_count) const;
  void collect_terminal_nodes(std::span<const double> row, WeightedNode start,
                              std::vector<WeightedNode>& pending,
                              std::vector<WeightedNode>& terminal_nodes) const;
  void predict_rows(const PredictionInput& inputs, std::span<double> out) const;
  void predict_grid(const PredictionGrid& grid, std::span<double> out) const;
  void predict_grid_linear(const PredictionGrid& grid, std::span<double> out) const;

  std::size_t output_count_ = 1;
  std::vector<Node> nodes_;
  std::vector<double> weights_;
  std::vector<double> impurities_;
  std::vector<double> values_;
  std::vector<Split> categorical_splits_;
  std::vector<std::uint32_t> categorical_split_indices_;  // per node, up to the last categorical split
  std::vector<SplitRecord> history_;                      // unpruned splits, in build order
  std::vector<Regressor> regressors_;
  std::vector<std::uint32_t> class_ranks_;
  std::vector<Slope> slopes_;
  std::vector<NodeId> redistributed_nodes_;  // ascending
  std::vector<NodeId> pruned_nodes_;         // ascending
  std::vector<NodeLinks> node_links_;        // empty unless pruning has removed splits from `history_`
  std::size_t pruned_descendant_count_ = 0;
  // An upper bound on the depth. Nodes before `first_deepest_node_` are strictly shallower.
  std::uint32_t depth_bound_ = 0;
  NodeId first_deepest_node_ = kRoot;
};

template <class Visitor>
void Tree::traverse_row(std::span<const double> row, WeightedNode start, std::vector<WeightedNode>& pending,
                        Visitor visitor) const {
  pending.assign(1, start);
  while (!pending.empty()) {
    const auto [node, fraction] = pending.back();
    pending.pop_back();
    const int branch = is_leaf(node) ? kNoBranch : get_branch(node, row[nodes_[node].feature]);
    if (!visitor(WeightedNode{node, fraction}, branch == kNoBranch) || branch == kNoBranch) continue;
    if (branch != kEveryBranch) {
      pending.push_back({get_child(node, branch), fraction});
      continue;
    }
    for (std::size_t child_index = get_branch_count(node); child_index-- > 0;) {
      const double child_fraction = fraction * get_branch_fraction(node, child_index);
      if (child_fraction != 0) pending.push_back({get_child(node, child_index), child_fraction});
    }
  }
}

inline const Tree* as_tree(const Model& model) {
  return model.get_tag() == ModelTag::Tree ? static_cast<const Tree*>(&model) : nullptr;
}

}  // namespace coppice
