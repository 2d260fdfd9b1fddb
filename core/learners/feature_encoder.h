// Encodes rows as numeric vectors: categorical features are one-hot encoded, and every column is standardized
// by the training mean and population standard deviation. Missing values are mean-imputed.
#pragma once

#include <array>

#include "learners/learner.h"
#include "support/simd.h"

namespace coppice {

class FeatureEncoder {
 public:
  FeatureEncoder() = default;
  FeatureEncoder(const Schema& schema, const DataMatrix& rows, const RowSample& sample);

  [[nodiscard]] std::size_t get_column_count() const { return columns_.size(); }
  void encode(std::span<const double> row, double* point) const;
  // A constant feature has no column.
  [[nodiscard]] std::uint32_t get_source_feature(std::size_t column) const {
    return columns_[column].feature;
  }

  void save(ByteWriter& out) const { out(columns_); }
  void load(ByteReader& in) { in(columns_); }

 private:
  static constexpr int kNumeric = -1;
  struct Column {
    double mean = 0;
    double scale = 0;
    std::uint32_t feature = 0;
    int category = kNumeric;
  };

  std::vector<Column> columns_;
};

// The encoded rows of a RowSample that have a positive draw count.
struct DesignMatrix {
  FeatureEncoder encoder;
  std::vector<double> values;  // row-major
  std::vector<double> targets;
  std::vector<double> weights;  // scaled to sum to the total draw count, because penalties are per row
  std::vector<std::uint32_t> row_indices;

  static Result<DesignMatrix> from_sample(const Schema& schema, const DataMatrix& rows,
                                          const RowSample& sample);
  [[nodiscard]] std::size_t size() const { return row_indices.size(); }
  [[nodiscard]] const double* get_row(std::size_t index) const {
    return values.data() + index * encoder.get_column_count();
  }
};

// Uses four partial sums in two SIMD vectors, in a fixed summation order.
inline double dot(const double* a, const double* b, std::size_t size) {
  F64x2 low{};
  F64x2 high{};
  std::size_t index = 0;
  for (; index + 4 <= size; index += 4) {
    low += as_f64x2(a + index) * as_f64x2(b + index);
    high += as_f64x2(a + index + 2) * as_f64x2(b + index + 2);
  }
  double first_sum = low[0];
  for (; index < size; ++index) first_sum += a[index] * b[index];
  return (first_sum + high[0]) + (low[1] + high[1]);
}

inline void add_scaled(double factor, const double* __restrict from, double* __restrict to,
                       std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) to[index] += factor * from[index];
}

}  // namespace coppice
