#include "learners/quantized_points.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/simd.h"

namespace coppice {
namespace {

// Clamping values and dropping columns can only reduce distances.
constexpr std::size_t kMaxQuantizedColumns = 4000;
constexpr std::size_t kLanes = 2 * QuantizedPoints::kPointsPerBlock;

}  // namespace

QuantizedPoints::QuantizedPoints(std::span<const double> values, std::size_t column_count)
    : column_count_(std::min(column_count, kMaxQuantizedColumns)),
      block_size_((column_count_ + 1) / 2 * kLanes),
      max_value_(std::fmin(2047, std::floor(std::sqrt(INT32_MAX / (column_count_ + 1.0)) / 2))),
      scale_(std::fmin(256, max_value_ / 4)) {
  const std::size_t point_count = column_count > 0 ? values.size() / column_count : 0;
  blocks_.resize((point_count / kPointsPerBlock + 1) * block_size_);
  for (std::size_t index = 0; index < point_count; ++index)
    quantize_point(&values[index * column_count],
                   &blocks_[index / kPointsPerBlock * block_size_ + index % kPointsPerBlock * 2]);
}

void QuantizedPoints::quantize_point(const double* point, std::int16_t* destination) const {
  for (std::size_t column = 0; column < column_count_; ++column) {
    const double scaled = std::fmin(std::fmax(point[column] * scale_, -max_value_), max_value_);
    destination[column / 2 * kLanes + column % 2] = static_cast<std::int16_t>(std::rint(scaled));
  }
}

std::vector<std::int16_t> QuantizedPoints::quantize_query(const double* point) const {
  std::vector<std::int16_t> block(block_size_);
  quantize_point(point, block.data());
  for (std::size_t pair = 0; pair < block_size_; pair += kLanes) {
    for (std::size_t lane = 2; lane < kLanes; ++lane) block[pair + lane] = block[pair + lane % 2];
  }
  return block;
}

// Quantization changes each coordinate difference by at most 1.
std::int32_t QuantizedPoints::compute_distance_bound(double squared_distance) const {
  const double scaled_distance = std::sqrt(squared_distance) * scale_ + std::sqrt(column_count_) + 1;
  return static_cast<std::int32_t>(std::fmin(scaled_distance * scaled_distance, INT32_MAX));
}

QuantizedPoints::CandidateBlock QuantizedPoints::find_next_candidates(const std::int16_t* query,
                                                                      std::int32_t bound,
                                                                      std::size_t block_index,
                                                                      std::size_t end_block) const {
  const std::size_t size = block_size_;
  for (const std::int16_t* coordinates = blocks_.data() + block_index * size; block_index < end_block;
       ++block_index, coordinates += size) {
#ifdef __wasm_simd128__
    v128_t sums = wasm_i32x4_const_splat(0);
#pragma clang loop unroll_count(2)
    for (std::size_t index = 0; index < size; index += kLanes) {
      const v128_t differences =
          wasm_i16x8_sub(wasm_v128_load(coordinates + index), wasm_v128_load(query + index));
      sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(differences, differences));
    }
    const unsigned point_mask = wasm_i32x4_bitmask(wasm_i32x4_le(sums, wasm_i32x4_splat(bound)));
#else
    std::array<std::int32_t, kPointsPerBlock> sums{};
    for (std::size_t index = 0; index < size; ++index)
      sums[index % kLanes / 2] += (coordinates[index] - query[index]) * (coordinates[index] - query[index]);
    unsigned point_mask = 0;
    for (std::size_t index = 0; index < kPointsPerBlock; ++index)
      point_mask |= static_cast<unsigned>(sums[index] <= bound) << index;
#endif
    if (point_mask != 0) return {block_index, point_mask};
  }
  return {end_block, 0};
}

}  // namespace coppice
