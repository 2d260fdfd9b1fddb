// Points quantized to 16-bit integers. This prefilter rejects most neighbor candidates at a tenth of the cost
// of an exact distance, and has no false negatives.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

class QuantizedPoints {
 public:
  static constexpr std::size_t kPointsPerBlock = 4;

  QuantizedPoints() = default;
  // `values` are standardized and row-major.
  QuantizedPoints(std::span<const double> values, std::size_t column_count);

  // Returns one block with `point` broadcast to all its lanes.
  [[nodiscard]] std::vector<std::int16_t> quantize_query(const double* point) const;
  // An upper bound on `squared_distance` after quantization.
  [[nodiscard]] std::int32_t compute_distance_bound(double squared_distance) const;

  struct CandidateBlock {
    std::size_t block_index;
    unsigned point_mask;  // bit i is set if point i of the block is a candidate
  };
  // Returns the first block in [`block_index`, `end_block`) with a point within `bound` of `query`, or
  // `end_block` if there is none.
  [[nodiscard]] CandidateBlock find_next_candidates(const std::int16_t* query, std::int32_t bound,
                                                    std::size_t block_index, std::size_t end_block) const;

 private:
  void quantize_point(const double* point, std::int16_t* destination) const;

  std::size_t column_count_ = 0;
  std::size_t block_size_ = 0;
  double max_value_ = 0;  // keeps every sum within 31 bits
  double scale_ = 0;
  std::vector<std::int16_t> blocks_;  // within a block, ordered by column pair, then by point
};

}  // namespace coppice
