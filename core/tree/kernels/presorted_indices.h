// A node's sample indices, presorted by each high-cardinality numeric feature. The root copies the orders
// from the training set and each split partitions them stably, so no node or boosting round sorts.
// Partitioning has a cost per feature, so a tree that samples few of many features keeps no lists.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tree/tree_params.h"

namespace coppice {

// For a column with fewer codes than this, a histogram is faster than presorting.
inline constexpr std::uint32_t kSmallCodeCount = 64;

class PresortedIndices {
 public:
  // Marks an excluded sample in a map from old indices to new indices.
  static constexpr std::uint32_t kDropped = kNoLimit;

  // Packs a sample's side (0 or 1) into bit 31 and its index in that child into the other bits.
  static std::uint32_t encode_destination(std::uint32_t side, std::uint32_t index) {
    return side << 31 | index;
  }

  PresortedIndices() = default;
  // Builds the root's lists, for those `features` that benefit from presorting.
  PresortedIndices(const TreeFitInput& input, std::span<const std::uint32_t> features,
                   std::span<const NodeSample> samples);

  explicit operator bool() const { return storage_ != nullptr; }
  // Indices into the node's samples, with missing values last; null if `feature` has no list.
  [[nodiscard]] const std::uint32_t* get_indices(std::uint32_t feature) const {
    if (!storage_ || storage_->list_indices[feature] == kDropped) return nullptr;
    return data_ + storage_->list_indices[feature] * length_;
  }

  // Partitions the lists in place between two children. `destinations` holds encode_destination() for each
  // sample.
  void partition_indices(const std::uint32_t* destinations, std::size_t left_length, PresortedIndices& left,
                         PresortedIndices& right, std::vector<std::uint32_t>& scratch) const;
  // Returns a copy for a child with `length` samples. `indices` maps each sample to its index in the child,
  // or to kDropped.
  [[nodiscard]] PresortedIndices copy_subset(const std::uint32_t* indices, std::size_t length) const;

 private:
  struct Storage {
    std::vector<std::uint32_t> list_indices;  // per feature, or kDropped
    std::size_t list_count = 0;
    std::unique_ptr<std::uint32_t[]> indices;
  };

  void allocate(std::vector<std::uint32_t> list_indices, std::size_t list_count, std::size_t length);

  std::shared_ptr<Storage> storage_;
  std::uint32_t* data_ = nullptr;  // the node's lists are contiguous
  std::size_t length_ = 0;
};

}  // namespace coppice
