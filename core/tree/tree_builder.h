// Builds a tree incrementally from a queue of open nodes: leaves whose split is chosen but not yet applied.
#pragma once

#include <deque>

#include "support/deadline.h"
#include "support/result.h"
#include "tree/kernels/subtree_grower.h"
#include "tree/node_splitter.h"
#include "tree/tree.h"

namespace coppice {

class TreeBuilder {
 public:
  // Incremental applies splits in `params.order`, so every partial tree is a prefix of the finished one.
  // Batch builds depth first, which keeps a subtree's rows in cache, and run_until() renumbers the nodes at
  // the end. A node's split does not depend on the order, so both give the same tree.
  enum class Mode : std::uint8_t { Incremental, Batch };

  // `input` must outlive the builder. The tree initially contains only the root.
  //
  // For a single-output tree, `train_predictions` is empty or has one element per training row. Rows known to
  // lie entirely in one leaf receive its value, so a booster need not predict them.
  explicit TreeBuilder(const TreeFitInput& input, Mode mode = Mode::Incremental,
                       std::span<double> train_predictions = {});

  // Applies one split and evaluates its children, or returns false if none remains. If `deadline` interrupts
  // an evaluation, the next call resumes it.
  bool split_next_node(const Deadline& deadline = Deadline::make_unlimited());
  // Returns whether the tree is finished or has failed by `deadline`.
  bool run_until(const Deadline& deadline);

  // Fails if the tree exceeded its memory limit, or if pruning requires validation rows and there are none.
  [[nodiscard]] Status get_status() const;
  // A rough fraction of the work done, from the root's search and the rows that have reached a final leaf.
  [[nodiscard]] double estimate_progress() const;
  [[nodiscard]] const Tree& get_tree() const { return tree_; }
  [[nodiscard]] Tree take_tree() { return std::move(tree_); }

 private:
  struct OpenNode {
    NodeId id;
    NodeRows rows;
    Split split;
    double weighted_gain;
    bool is_forced;
    bool is_delegated = false;  // to `subtree_grower_`, which selects the split
  };

  bool evaluate_new_nodes(const Deadline& deadline);
  void add_leaf(NodeStats& node, bool is_empty);
  void add_unevaluated_leaves();
  void delegate_node(NodeId id, NodeRows&& rows);
  [[nodiscard]] std::size_t get_max_delegated_count() const {
    return subtree_grower_ ? subtree_grower_->get_max_sample_count() : 0;
  }
  void open_or_finish_node(NodeId id, NodeRows&& rows, SplitDecision& decision);
  OpenNode pop_next_node();
  [[nodiscard]] bool is_best_first() const { return input_->params.max_leaves != kNoLimit; }
  [[nodiscard]] Status check_memory_limits(const OpenNode& node) const;
  static bool has_lower_priority(const OpenNode& a, const OpenNode& b);

  const TreeFitInput* input_;
  GrowthOrder order_;
  std::span<double> train_predictions_;
  NodeSplitter splitter_;
  Partitioner partitioner_;
  std::unique_ptr<SubtreeGrower> subtree_grower_;  // null unless it applies
  Tree tree_;
  std::deque<OpenNode> open_nodes_;
  // The root, or the children of the last split. They have consecutive ids.
  struct NewNodes {
    std::span<NodeRows> rows;
    NodeId parent = kRoot;
    NodeId first_id = kRoot;
    std::size_t previous_open_count = 0;
    std::size_t evaluated_count = 0;
  } new_nodes_;
  NodeStats delegated_stats_;
  NodeRows root_rows_;
  std::size_t root_sample_count_;
  std::size_t max_nodes_;
  std::uint64_t open_sample_count_ = 0;
  Status status_;
};

// Builds the unpruned tree without interruption.
Result<Tree> build_tree(const TreeFitInput& input);

}  // namespace coppice
