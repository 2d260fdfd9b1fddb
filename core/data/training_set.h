// Training rows with each column encoded as integer codes. A code is a value's rank among the column's
// distinct values, its bin index or its category index. Each column is sorted once, so trees compare small
// integers and do not depend on the column's scale.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "data/dataset.h"
#include "data/prediction_input.h"

namespace coppice {

struct RankedColumn {
  // Per row: a code in [0, code_count), or code_count if the value is missing.
  std::vector<std::uint32_t> codes;
  std::uint32_t code_count = 0;
  bool has_missing = false;
  // Numeric columns only, indexed by code: the minimum value and, if binned, the maximum value.
  std::vector<double> min_values;
  std::vector<double> bin_max_values;
  // Unbinned numeric columns only: row indices by ascending value, with missing rows last.
  std::vector<std::uint32_t> sorted_rows;

  [[nodiscard]] double get_max_value(std::uint32_t code) const {
    return bin_max_values.empty() ? min_values[code] : bin_max_values[code];
  }
  // Whether comparing codes is faster than comparing values for `row_count` rows. Codes are more compact in
  // memory. For few rows, the row-major values are already cached and need no search for the threshold's
  // code.
  [[nodiscard]] bool should_compare_codes(std::size_t row_count) const {
    return row_count >= code_count / 24;
  }
  // Rows with a code less than the result go to the left child of a split at `threshold`.
  [[nodiscard]] std::uint32_t find_first_code_above(double threshold) const;
};

// Row-major bin indices of the low-cardinality features, so that one pass over the rows fills the
// histograms of many features. Each such feature has one bin per code and one for missing values.
struct BinTable {
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  // A group of features whose histograms together fit in the L1 cache.
  struct Block {
    std::uint32_t first_bin = 0;
    std::uint32_t feature_count = 0;
    // Indexed by row * feature_count + feature: 2 * (bin - first_bin), because a histogram stores two sums
    // per bin.
    std::vector<std::uint16_t> histogram_offsets;
  };

  std::vector<Range> feature_bins;  // per feature; an empty range if the feature is not in the table
  std::vector<Block> blocks;
  std::uint32_t feature_count = 0;
  std::uint32_t bin_count = 0;
};

// The codes of all unbinned columns in row-major order, so that a few rows occupy a few cache lines.
struct CodeMatrix {
  std::vector<std::uint32_t> codes;
  std::uint32_t max_code = 0;
};

class TrainingSet {
 public:
  // The arguments must outlive this object. `validation` is used for pruning.
  TrainingSet(const Schema& schema, const DataMatrix& rows, const DataMatrix* validation = nullptr);

  [[nodiscard]] const Schema& get_schema() const { return *schema_; }
  [[nodiscard]] const DataMatrix& get_rows() const { return *rows_; }
  [[nodiscard]] const PredictionInput& get_inputs() const {
    return inputs_;
  }  // the training rows as prediction input
  [[nodiscard]] const DataMatrix* get_validation_rows() const { return validation_; }

  // Computed on first use. If `max_bins` is nonzero, adjacent ranks are merged into bins of about equal row
  // count.
  [[nodiscard]] const RankedColumn& get_ranked_column(std::size_t feature, std::uint32_t max_bins = 0) const;
  // Computed on first use.
  [[nodiscard]] const BinTable& get_bin_table(std::uint32_t max_bins) const;
  // Computed on first use.
  [[nodiscard]] const CodeMatrix& get_code_matrix() const;
  // The rows' values in column-major order. Computed on first use.
  [[nodiscard]] const std::vector<double>& get_transposed_values() const;

 private:
  const Schema* schema_;
  const DataMatrix* rows_;
  PredictionInput inputs_;
  const DataMatrix* validation_;
  mutable std::vector<std::optional<RankedColumn>> exact_columns_;
  mutable std::map<std::pair<std::size_t, std::uint32_t>, RankedColumn> binned_columns_;
  mutable std::map<std::uint32_t, BinTable> bin_tables_;
  mutable CodeMatrix code_matrix_;
  mutable std::vector<double> transposed_values_;
};

// The rows and features that one model is trained on. A bootstrap sample is represented by `counts`; rows
// are not copied.
struct RowSample {
  std::vector<std::uint32_t> counts;    // per training row: the number of times it was sampled
  std::vector<double> weights;          // per training row: the total weight of its copies
  std::vector<std::uint32_t> features;  // ascending
  bool has_class_weights = false;

  static RowSample from_all_rows(const TrainingSet& data);
};

}  // namespace coppice
