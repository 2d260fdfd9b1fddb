// Fits a tree in two resumable phases: growth, then post-pruning. The page, the command line and the
// ensembles all use this class, so they produce the same tree.
#pragma once

#include <optional>

#include "tree/pruning/pruning.h"
#include "tree/tree_builder.h"

namespace coppice {

class TreeFitter {
 public:
  struct Options {
    TreeBuilder::Mode build_mode = TreeBuilder::Mode::Batch;
    Pruner::Detail pruning_detail = Pruner::Detail::Full;
    std::span<double> train_predictions;  // as in TreeBuilder; filled only if pruning is off
  };

  // `input` must outlive the fitter.
  TreeFitter(const TreeFitInput& input, const Options& options);

  // Returns whether fitting has finished or failed by `deadline`.
  bool run_until(const Deadline& deadline);

  [[nodiscard]] double estimate_growth_progress() const {
    return is_grown_ ? 1 : builder_.estimate_progress();
  }
  [[nodiscard]] bool is_grown() const { return is_grown_; }
  [[nodiscard]] bool is_finished() const { return is_grown_ && !pruner_; }
  [[nodiscard]] const Status& get_status() const { return status_; }
  // The unpruned tree, as grown so far. The reference stays valid while the fitter runs.
  [[nodiscard]] const Tree& get_full_tree() const { return builder_.get_tree(); }
  // Null until post-pruning has finished, and under PruneMethod::None unless J48 collapsed a subtree.
  [[nodiscard]] PruningResult* get_pruning() { return pruning_ ? &*pruning_ : nullptr; }
  [[nodiscard]] const PruningResult* get_pruning() const { return pruning_ ? &*pruning_ : nullptr; }
  // Returns the fitted tree, which retains its pruned descendants. Call once, after a successful fit.
  [[nodiscard]] Tree take_tree();

 private:
  const TreeFitInput* input_;
  Pruner::Detail pruning_detail_;
  TreeBuilder builder_;
  bool is_grown_ = false;
  std::optional<Pruner> pruner_;  // set only while pruning
  std::optional<PruningResult> pruning_;
  Status status_;
};

// Fits a tree without interruption, and removes its pruned descendants.
Result<Tree> fit_tree(const TreeFitInput& input, std::span<double> train_predictions = {});

}  // namespace coppice
