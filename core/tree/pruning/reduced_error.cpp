#include "tree/pruning/reduced_error.h"

#include <algorithm>

#include "tree/pruning/bottom_up_pruning.h"
#include "tree/pruning/node_validation_rows.h"

namespace coppice {
namespace {

class ReducedErrorPruning final : public BottomUpPruning {
 public:
  ReducedErrorPruning(const TreeFitInput& fit_input, const Tree& full_tree)
      : BottomUpPruning(fit_input, full_tree),
        validation_(fit_input.validation),
        predictions_(full_tree.predict_outputs(*validation_)),
        is_pruned_(full_tree.size()) {}

 private:
  using WeightedRows = std::span<const NodeValidationRows::WeightedRow>;
  struct Ancestor {
    NodeId node;
    NodeValidationRows rows;
    NodeValidationRows::Partition partition;
  };

  PruningStep prune_node(NodeId node) override {
    // 1. Take the validation rows that reach the node.
    const NodeValidationRows node_rows = std::move(ancestors_.back().rows);
    ancestors_.pop_back();
    const WeightedRows rows = node_rows.get_rows();
    PruningStep step{.node = node, .row_count = static_cast<double>(rows.size())};

    // 2. Sum their errors with the subtree in place.
    std::vector<double>& predictions = gather_predictions(rows);
    step.subtree_terms.fit = sum_errors(rows, predictions);

    // 3. Sum their errors with a leaf in its place.
    replace_subtree_predictions(node, rows, predictions);
    step.leaf_terms.fit = sum_errors(rows, predictions);

    // 4. Prune if the leaf makes fewer errors or, under `prune_on_tie`, as many.
    step.is_pruned = input->params.prune.prune_on_tie
                         ? !is_definitely_less(step.subtree_terms.fit, step.leaf_terms.fit)
                         : is_definitely_less(step.leaf_terms.fit, step.subtree_terms.fit);
    is_pruned_[node] = step.is_pruned;
    if (step.is_pruned) store_predictions(rows, predictions);
    return step;
  }

  void enter_node(NodeId node) override {
    NodeValidationRows rows;
    if (ancestors_.empty()) {
      rows = NodeValidationRows(*validation_);
    } else {
      const Ancestor& parent = ancestors_.back();
      const std::size_t branch = node - tree->get_child(parent.node, 0);
      rows = parent.partition.make_child_rows(branch, tree->get_branch_fraction(parent.node, branch));
    }
    ancestors_.push_back({node, rows, rows.partition_rows(*validation_, tree->get_split(node))});
  }

  [[nodiscard]] std::span<double> get_outputs(std::span<double> predictions, std::size_t index) const {
    return predictions.subspan(index * tree->get_output_count(), tree->get_output_count());
  }

  // Returns a copy of the current predictions for `rows`, valid until the next call.
  std::vector<double>& gather_predictions(WeightedRows rows) {
    node_predictions_.resize(rows.size() * tree->get_output_count());
    for (std::size_t index = 0; index < rows.size(); ++index)
      std::ranges::copy(get_outputs(predictions_, rows[index].row),
                        get_outputs(node_predictions_, index).begin());
    return node_predictions_;
  }

  void store_predictions(WeightedRows rows, std::span<double> predictions) {
    for (std::size_t index = 0; index < rows.size(); ++index)
      std::ranges::copy(get_outputs(predictions, index), get_outputs(predictions_, rows[index].row).begin());
  }

  [[nodiscard]] double sum_errors(WeightedRows rows, std::span<double> predictions) const {
    double sum = 0;
    for (std::size_t index = 0; index < rows.size(); ++index)
      sum += compute_loss(input->has_classes(), get_outputs(predictions, index),
                          validation_->targets[rows[index].row]);
    return sum;
  }

  // Replaces the contribution of the subtree at `node` with that of a leaf.
  void replace_subtree_predictions(NodeId node, WeightedRows rows, std::span<double> predictions) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const std::span<const double> values = validation_->get_row(rows[index].row);
      const std::span<double> outputs = get_outputs(predictions, index);
      if (rows[index].fraction < 1) {
        add_subtree_prediction({node, -rows[index].fraction}, values, outputs);
      } else {
        std::ranges::fill(outputs, 0.0);
      }
      tree->add_prediction({node, rows[index].fraction}, values, outputs);
    }
  }

  void add_subtree_prediction(WeightedNode start, std::span<const double> row, std::span<double> out) {
    tree->traverse_row(row, start, pending_, [&](WeightedNode weighted_node, bool is_terminal) {
      if (is_terminal || is_pruned_[weighted_node.node]) tree->add_prediction(weighted_node, row, out);
      return !is_pruned_[weighted_node.node];
    });
  }

  const DataMatrix* validation_;
  std::vector<double> predictions_;  // of the tree as pruned so far
  std::vector<double> node_predictions_;
  std::vector<bool> is_pruned_;
  std::vector<Ancestor> ancestors_;
  std::vector<WeightedNode> pending_;
};

}  // namespace

std::unique_ptr<Pruner::Method> make_reduced_error_pruning(const TreeFitInput& input, const Tree& full_tree) {
  return std::make_unique<ReducedErrorPruning>(input, full_tree);
}

}  // namespace coppice
