// A node's rows, and their partitioning among the children of a split.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tree/kernels/histograms.h"
#include "tree/kernels/presorted_indices.h"
#include "tree/pruning/node_validation_rows.h"
#include "tree/split.h"
#include "tree/tree_params.h"

namespace coppice {

// Children normally share their parent's slice of `storage`. A split that copies rows to several branches
// allocates a larger array, which is freed when no node refers to it.
struct NodeRows {
  std::shared_ptr<std::vector<NodeSample>> storage;
  std::span<NodeSample> samples;
  std::uint32_t depth = 0;
  Seed seed = 0;  // depends only on the path, so random draws are independent of the build order
  bool has_fractions = false;
  NodeValidationRows validation;  // kept only for pre-pruning
  // Optional caches that speed up the split search.
  PresortedIndices presorted;
  std::shared_ptr<Histograms> histograms;
};

// The search caches are left out if the root has at most `max_uncached_count` samples.
NodeRows make_root_rows(const TreeFitInput& input, std::size_t max_uncached_count = 0);

class Partitioner {
 public:
  explicit Partitioner(const TreeFitInput& input) : input_(&input) {}

  // Returns one element per branch, valid until the next call. Reorders `parent.samples`.
  std::span<NodeRows> partition_rows(const NodeRows& parent, const Split& split);
  // The number of samples that partition_rows() would add by copying rows to several branches.
  [[nodiscard]] std::uint64_t count_sample_copies(const NodeRows& parent, const Split& split) const;

 private:
  void partition_binary(const NodeRows& parent);
  void partition_indices_multiway(const NodeRows& parent);
  void partition_histograms(const NodeRows& parent);
  std::size_t find_branches(std::span<const NodeSample> samples, const Split& split);
  void partition_multiway(const NodeRows& parent, std::size_t missing_count);
  [[nodiscard]] bool can_split_any_child() const;
  void partition_validation_rows(const NodeValidationRows& validation_rows, const Split& split);

  const TreeFitInput* input_;
  std::vector<NodeRows> children_;
  std::vector<NodeSample> sample_buffer_;
  std::vector<std::uint32_t> destination_indices_;  // per sample, for PresortedIndices
  std::vector<std::uint32_t> index_buffer_;
  std::vector<int> sample_branches_;
  std::vector<int> code_branches_;
  std::vector<std::size_t> nonempty_branches_;
  std::vector<std::size_t> write_offsets_;
  std::vector<double> branch_fractions_;
};

}  // namespace coppice
