#include "tree/pruning/pessimistic.h"

#include "support/distributions.h"
#include "tree/pruning/bottom_up_pruning.h"
#include "tree/pruning/node_validation_rows.h"

namespace coppice {
namespace {

class PessimisticPruning final : public BottomUpPruning {
 public:
  PessimisticPruning(const TreeFitInput& fit_input, const Tree& full_tree)
      : BottomUpPruning(fit_input, full_tree), rows_per_weight_(fit_input.compute_rows_per_weight()) {}

 private:
  PruningStep prune_node(NodeId node) override {
    PruningStep step{.node = node, .row_count = count_rows(node)};

    // 1. Estimate the node's errors as a leaf: N × U(E, N) for E errors among N rows.
    step.error_upper_bound = compute_upper_bound(node);
    step.leaf_terms = estimate_errors(node, step.error_upper_bound);

    // 2. Sum the same estimate over the subtree's leaves.
    step.subtree_terms = sum_subtree_cost(
        node, {}, [this](NodeId leaf) { return estimate_errors(leaf, compute_upper_bound(leaf)); });

    // 3. Prune unless the subtree's estimate is lower.
    step.is_pruned = !is_definitely_less(step.subtree_terms.get_total(), step.leaf_terms.get_total());
    return step;
  }

  [[nodiscard]] double count_rows(NodeId node) const { return tree->get_weight(node) * rows_per_weight_; }
  [[nodiscard]] double count_errors(NodeId node) const { return count_rows(node) * compute_error_rate(node); }

  // U(E, N)
  [[nodiscard]] double compute_upper_bound(NodeId node) const {
    if (count_rows(node) <= 0) return 0;
    return compute_binomial_upper_bound(count_errors(node), count_rows(node), input->params.prune.confidence);
  }

  [[nodiscard]] PruningCost estimate_errors(NodeId node, double upper_bound) const {
    return {count_errors(node), count_rows(node) * upper_bound - count_errors(node)};
  }

  double rows_per_weight_;
};

}  // namespace

std::unique_ptr<Pruner::Method> make_pessimistic_pruning(const TreeFitInput& input, const Tree& full_tree) {
  return std::make_unique<PessimisticPruning>(input, full_tree);
}

}  // namespace coppice
