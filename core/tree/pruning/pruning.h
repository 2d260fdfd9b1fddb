// Post-pruning. The full tree is not modified: a PruningResult records each subtree-versus-leaf comparison,
// so the UI can replay them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "support/deadline.h"
#include "support/result.h"
#include "tree/tree.h"
#include "tree/tree_params.h"

namespace coppice {

// The cost of a subtree or of the leaf that would replace it.
//
//   method            fit                               penalty
//   reduced error     validation errors                 0
//   cost complexity   Σ weight fraction × impurity      α × leaf count
//   pessimistic, J48  training errors                   upper bound − training errors
//   MDL               bits for the exceptions           bits for the tree
struct PruningCost {
  double fit = 0;
  double penalty = 0;

  [[nodiscard]] double get_total() const { return fit + penalty; }
  PruningCost& operator+=(const PruningCost& other) {
    fit += other.fit;
    penalty += other.penalty;
    return *this;
  }
};

// J48's third option: the subtree of a node's heaviest child replaces the node and receives all its rows.
struct RaisingOption {
  NodeId child = kRoot;
  PruningCost cost;
  bool is_selected = false;
};

struct PruningStep {
  NodeId node = kRoot;
  // The node of the full tree whose split is now at `node`. The two differ after subtree raising.
  NodeId split_node = kRoot;
  // The totals of `subtree_terms` and `leaf_terms`. Lower is better.
  double subtree_cost = 0;
  double leaf_cost = 0;
  bool is_pruned = false;

  PruningCost subtree_terms;
  PruningCost leaf_terms;
  std::uint32_t leaf_count = 0;  // of the subtree, after the preceding steps
  double row_count = 0;          // rows in the node; validation rows under reduced error
  double error_upper_bound = 0;  // pessimistic: the upper bound on the leaf's error rate
  double effective_alpha = 0;    // cost complexity: g(t)
  double alpha = 0;
  bool is_collapse = false;  // J48: the costs are training errors, without a penalty
  std::optional<RaisingOption> raising;

  [[nodiscard]] bool is_raised() const { return raising && raising->is_selected; }
};

// One of the nested trees on the cost-complexity path. Errors are misclassification rates or mean squared
// errors.
struct PathPoint {
  double alpha = 0;  // the minimum α at which this tree is optimal
  std::uint32_t leaf_count = 0;
  std::uint32_t pruned_count = 0;  // length of the pruned prefix of PruningResult::weakest_links
  double training_error = kMissing;
  // The cross-validation error if cross-validation selects α; otherwise the validation error, if available.
  double held_out_error = kMissing;
  double standard_error = kMissing;
};

struct PruningResult {
  std::vector<PruningStep> steps;

  // Cost complexity only. Its `steps` end with the first link that is not pruned.
  std::vector<NodeId> weakest_links;  // by ascending effective α, ending with the root
  std::vector<PathPoint> path;
  std::size_t selected_index = 0;  // index into `path`
  double alpha = 0;
  std::uint32_t fold_count = 0;  // if cross-validated

  // Returns `full_tree` after the first `step_count` steps. It retains its pruned descendants.
  [[nodiscard]] Tree make_tree(const TreeFitInput& input, const Tree& full_tree,
                               std::size_t step_count = SIZE_MAX) const;
  // Arguments for raise_subtrees(): the children raised by the first `step_count` steps.
  [[nodiscard]] std::vector<NodeId> get_raised_nodes(std::size_t step_count = SIZE_MAX) const;
  // Arguments for Tree::copy_pruned_at(): the nodes pruned by the first `step_count` steps, or at a path
  // point.
  [[nodiscard]] std::vector<NodeId> get_pruned_nodes(std::size_t step_count = SIZE_MAX) const;
  [[nodiscard]] std::span<const NodeId> get_pruned_nodes_at(std::size_t point_index) const {
    return std::span(weakest_links).first(path[point_index].pruned_count);
  }
};

class Pruner {
 public:
  // TreeOnly skips the work that only explains the result, such as error curves that do not select α.
  enum class Detail : std::uint8_t { Full, TreeOnly };

  // `full_tree` is the unpruned tree built from `input`. Both must outlive the pruner.
  Pruner(const TreeFitInput& input, const Tree& full_tree, Detail detail = Detail::Full);

  // Returns whether pruning has finished or failed by `deadline`.
  bool run_until(const Deadline& deadline);

  [[nodiscard]] const Status& get_status() const { return status_; }
  // Complete once run_until() has returned true.
  [[nodiscard]] const PruningResult& get_result() const { return result_; }
  [[nodiscard]] PruningResult take_result() { return std::move(result_); }

  // A pruning algorithm. run_step() does a small unit of work and returns whether more remains.
  class Method {
   public:
    virtual ~Method() = default;
    virtual Result<bool> run_step(PruningResult& result) = 0;
  };

 private:
  std::unique_ptr<Method> method_;  // null once finished
  PruningResult result_;
  Status status_;
};

// Returns the setting that requires validation rows, as written in an experiment file, or null.
const char* find_setting_requiring_validation(const TreeParams& params);
// Fails if `input.params` requires validation rows and there are none.
Status check_validation_rows(const TreeFitInput& input);

}  // namespace coppice
