// A k-d tree for nearest-neighbor search over the encoded training rows, by Euclidean distance.
#pragma once

#include "learners/feature_encoder.h"
#include "learners/quantized_points.h"

namespace coppice {

class KdTree {
 public:
  struct Neighbor {
    double squared_distance;
    std::uint32_t row;

    auto operator<=>(const Neighbor&) const = default;
  };

  KdTree() = default;
  explicit KdTree(const DesignMatrix& matrix);

  // Returns up to `neighbor_count` rows by ascending distance, with ties broken by row index. `scratch` is a
  // reusable buffer.
  [[nodiscard]] std::vector<Neighbor> find_nearest(std::span<const double> row, std::size_t neighbor_count,
                                                   std::vector<double>& scratch) const;

  void save(ByteWriter& out) const;
  void load(ByteReader& in);

 private:
  // The tree is implicit: the range [first, first + size) is split by `split_planes_[first + size / 2]`.
  struct SplitPlane {
    double threshold = 0;
    std::uint32_t column = 0;
  };
  struct Search;

  void build_subtree(const DesignMatrix& matrix, std::span<std::uint32_t> indices, std::size_t first);

  FeatureEncoder encoder_;
  std::vector<double> values_;
  std::vector<std::uint32_t> rows_;
  std::vector<SplitPlane> split_planes_;
  QuantizedPoints quantized_;
};

}  // namespace coppice
