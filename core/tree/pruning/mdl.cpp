#include "tree/pruning/mdl.h"

#include <algorithm>
#include <utility>

#include "support/distributions.h"
#include "tree/partition.h"
#include "tree/pruning/bottom_up_pruning.h"

namespace coppice {
namespace {

class MdlPruning final : public BottomUpPruning {
 public:
  MdlPruning(const TreeFitInput& fit_input, const Tree& full_tree)
      : BottomUpPruning(fit_input, full_tree),
        rows_per_weight_(fit_input.compute_rows_per_weight()),
        partitioner_(fit_input),
        pending_rows_{make_root_rows(fit_input)} {}

 private:
  PruningStep prune_node(NodeId node) override {
    PruningStep step{.node = node, .row_count = tree->get_weight(node) * rows_per_weight_};

    // 1. Count the bits for the node as a leaf: its class, then its exceptions.
    step.leaf_terms = compute_leaf_bits(node);

    // 2. Count the bits for the subtree: its split, then each child.
    step.subtree_terms = sum_subtree_cost(node, {.penalty = ancestors_.back().split_bits},
                                          [this](NodeId leaf) { return compute_leaf_bits(leaf); });
    ancestors_.pop_back();

    // 3. Prune unless the subtree takes fewer bits.
    step.is_pruned = !is_definitely_less(step.subtree_terms.get_total(), step.leaf_terms.get_total());
    return step;
  }

  // A split's bits depend on its rows and on the splits above it, so they are counted on the way down.
  void enter_node(NodeId node) override {
    const NodeRows rows = std::move(pending_rows_.back());
    pending_rows_.pop_back();
    const Split split = tree->get_split(node);
    const std::size_t feature_count =
        ancestors_.empty() ? input->sample.features.size() : ancestors_.back().remaining_feature_count;
    ancestors_.push_back({1 + std::log2(feature_count) + compute_split_bits(split, rows.samples),
                          feature_count - (split.kind == SplitKind::Multiway ? 1 : 0)});
    const std::span<NodeRows> children = partitioner_.partition_rows(rows, split);
    for (std::size_t branch = children.size(); branch-- > 0;) {
      if (!tree->is_leaf(tree->get_child(node, branch))) pending_rows_.push_back(std::move(children[branch]));
    }
  }

  [[nodiscard]] PruningCost compute_leaf_bits(NodeId node) const {
    const double class_count = tree->get_output_count();
    const double row_count = tree->get_weight(node) * rows_per_weight_;
    const double exception_count = row_count * compute_error_rate(node);
    // The leaf predicts the majority class, which bounds the number of exceptions.
    const double max_exceptions = std::floor(row_count * (class_count - 1) / class_count + 1e-9);
    return {.fit = std::log2(max_exceptions + 1) + compute_log2_binomial(row_count, exception_count) +
                   exception_count * std::log2(std::max(class_count - 1, 1.0)),
            .penalty = 1 + std::log2(class_count)};
  }

  // The bits needed to identify `split` among the possible splits of `samples` on its feature.
  double compute_split_bits(const Split& split, std::span<const NodeSample> samples) {
    if (split.kind == SplitKind::Multiway) return 0;
    if (split.kind == SplitKind::Subsets) {
      const double free_category_count =
          std::max(split.routes.size() - 1.0, 1.0);  // 1 for known versus missing
      return free_category_count + std::log2(1 - std::exp2(-free_category_count));
    }
    const RankedColumn& column = input->get_column(split.feature);
    code_stamps_.resize(std::max<std::size_t>(code_stamps_.size(), column.code_count + 1));
    code_stamps_[column.code_count] = ++current_stamp_;
    double distinct_value_count = 0;
    for (const NodeSample& sample : samples)
      distinct_value_count +=
          std::exchange(code_stamps_[column.codes[sample.row]], current_stamp_) != current_stamp_ ? 1 : 0;
    return std::log2(std::max(distinct_value_count - 1, 1.0));
  }

  struct Ancestor {
    double split_bits;
    std::size_t remaining_feature_count;  // available to its children
  };

  double rows_per_weight_;
  Partitioner partitioner_;
  std::vector<NodeRows> pending_rows_;  // stack of the rows of unvisited internal nodes
  std::vector<Ancestor> ancestors_;
  std::vector<std::uint32_t> code_stamps_;  // per code, the `current_stamp_` at which it last occurred
  std::uint32_t current_stamp_ = 0;
};

}  // namespace

std::unique_ptr<Pruner::Method> make_mdl_pruning(const TreeFitInput& input, const Tree& full_tree) {
  return std::make_unique<MdlPruning>(input, full_tree);
}

}  // namespace coppice
