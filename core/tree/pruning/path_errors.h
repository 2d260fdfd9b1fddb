// Computes the error of every tree on a pruning path with one traversal per row.
#pragma once

#include <vector>

#include "tree/pruning/weakest_links.h"

namespace coppice {

class PathErrorAccumulator {
 public:
  struct Estimate {
    double error = kMissing;
    double standard_error = kMissing;
  };

  PathErrorAccumulator() = default;
  PathErrorAccumulator(std::vector<double> alphas, bool has_classes);

  // Subsequent rows are predicted by `tree` pruned at each of `alphas_`, which are ascending.
  void set_tree(const Tree& tree, std::span<const WeakLink> links);
  // `draw_count` is the row's contribution to the sample size in the standard error.
  void add_row(std::span<const double> row, double target, double weight, double draw_count);
  // One per alpha.
  [[nodiscard]] std::vector<Estimate> compute_estimates() const;

 private:
  // The node is a leaf at alpha indices [leaf_begin, leaf_end). From `leaf_end` on, an ancestor is pruned.
  struct LeafRange {
    std::uint32_t leaf_begin;
    std::uint32_t leaf_end;
  };
  struct Event {
    std::uint32_t alpha_index;
    WeightedNode weighted_node;  // a negative fraction removes the node from the prediction
  };
  struct LossSums {
    double loss = 0;
    double squared_loss = 0;
  };

  void add_loss_to_range(std::size_t begin, std::size_t end, double loss, double weight);

  std::vector<double> alphas_;
  bool has_classes_ = false;
  const Tree* tree_ = nullptr;
  std::vector<LeafRange> leaf_ranges_;
  // A segment tree over alpha indices. With a difference array, one huge loss would cost precision at all
  // later indices.
  std::vector<LossSums> sums_;
  double total_weight_ = 0;
  double row_count_ = 0;

  std::vector<WeightedNode> pending_;
  std::vector<Event> events_;
  std::vector<double> prediction_;
};

}  // namespace coppice
