// Points to predict: the rows of a matrix, or the cells of a grid in feature space.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "data/dataset.h"
#include "support/numbers.h"

namespace coppice {

// A grid over one or two features, with the others fixed at `base_row`.
// The cell index is y_index * xs.size() + x_index.
struct PredictionGrid {
  std::span<const double> base_row;
  std::size_t x_feature = 0;
  std::optional<std::size_t> y_feature;
  std::span<const double> xs;  // ascending
  std::span<const double> ys;  // ascending; one unused value when there is no y feature
};

class PredictionInput {
 public:
  PredictionInput(std::span<const double> values, std::size_t feature_count, bool known_complete = false)
      : values_(values), feature_count_(feature_count), known_complete_(known_complete) {}
  PredictionInput(const DataMatrix& rows) : PredictionInput(rows.values, rows.feature_count) {}
  PredictionInput(const PredictionGrid& grid) : grid_(grid) {}

  [[nodiscard]] const std::optional<PredictionGrid>& get_grid() const { return grid_; }
  [[nodiscard]] std::span<const double> get_row(std::size_t index) const {
    return values_.subspan(index * feature_count_, feature_count_);
  }

  // Returns a copy that records whether any value is missing. Tree prediction is faster when none is.
  [[nodiscard]] PredictionInput scan_for_missing() const {
    PredictionInput result = *this;
    std::size_t missing_count = 0;
    for (const double value : values_) missing_count += static_cast<std::size_t>(is_missing(value));
    result.known_complete_ = missing_count == 0;
    return result;
  }
  [[nodiscard]] bool is_known_complete() const { return known_complete_; }

  // Returns the feature values of point `index`. For a grid they are written to `scratch`.
  [[nodiscard]] std::span<const double> get_point(std::size_t index, std::vector<double>& scratch) const {
    if (!grid_) return get_row(index);
    scratch.assign(grid_->base_row.begin(), grid_->base_row.end());
    scratch[grid_->x_feature] = grid_->xs[index % grid_->xs.size()];
    if (grid_->y_feature) scratch[*grid_->y_feature] = grid_->ys[index / grid_->xs.size()];
    return scratch;
  }

  // A batch is one matrix row, or one row of grid cells.
  [[nodiscard]] std::size_t get_batch_count() const {
    return grid_ ? grid_->ys.size() : values_.size() / feature_count_;
  }
  [[nodiscard]] std::size_t get_batch_size() const { return grid_ ? grid_->xs.size() : 1; }
  [[nodiscard]] std::size_t size() const { return get_batch_count() * get_batch_size(); }

  // Returns at most `batch_count` batches, starting at `first_batch`.
  [[nodiscard]] PredictionInput slice_batches(std::size_t first_batch, std::size_t batch_count) const {
    batch_count = std::min(batch_count, get_batch_count() - first_batch);
    if (!grid_)
      return {values_.subspan(first_batch * feature_count_, batch_count * feature_count_), feature_count_,
              known_complete_};
    PredictionGrid subgrid = *grid_;
    subgrid.ys = subgrid.ys.subspan(first_batch, batch_count);
    return subgrid;
  }

 private:
  std::span<const double> values_;
  std::size_t feature_count_ = 1;
  bool known_complete_ = false;
  std::optional<PredictionGrid> grid_;
};

}  // namespace coppice
