// The least-squares fits of a model tree.
#pragma once

#include <span>
#include <vector>

#include "support/numbers.h"
#include "tree/tree_params.h"

namespace coppice {

// A numeric feature used as a regression input.
struct Regressor {
  std::uint32_t feature = 0;
  double imputed_value = 0;  // the training mean; replaces a missing value
  double scale = 1;          // a power of two that prevents overflow and underflow of squares

  [[nodiscard]] double get_value(std::span<const double> row) const {
    return is_missing(row[feature]) ? imputed_value : row[feature];
  }
};

// A node predicts mean + Σ coefficient × (x − center). Centering keeps precision when x has a large offset.
struct Slope {
  double center = 0;
  double coefficient = 0;
};

// The same model in intercept form, for display.
struct LinearEquation {
  struct Term {
    std::uint32_t feature;
    double coefficient;
  };
  double intercept = 0;
  std::vector<Term> terms;  // omits zero coefficients
};

std::vector<Regressor> make_regressors(const TreeFitInput& input);
// Returns Σ coefficient × (x − center) for `row`, which is added to the node's mean.
double compute_linear_term(std::span<const Regressor> regressors, std::span<const Slope> slopes,
                           std::span<const double> row);
LinearEquation make_equation(std::span<const Regressor> regressors, std::span<const Slope> slopes,
                             double mean);

// Incremental least squares by Gentleman's square-root-free Givens rotations. With p regressors, adding a row
// is O(p²) and updates the squared error. A regressor that is collinear with earlier ones, as happens when
// there are too few rows, gets a zero coefficient.
class LeastSquaresFitter {
 public:
  LeastSquaresFitter(const DataMatrix& rows, std::span<const Regressor> regressors);

  // The target is `sample.sum / sample.weight`.
  void add_sample(const NodeSample& sample);
  void clear();
  [[nodiscard]] double get_squared_error() const { return squared_error_; }
  // One per regressor.
  [[nodiscard]] std::vector<double> compute_coefficients() const;

 private:
  const DataMatrix* rows_;
  std::span<const Regressor> regressors_;
  std::size_t column_count_;            // the intercept, the regressors and the target
  std::span<const double> origin_;      // the first row; subtracting it makes a constant column exactly zero
  std::vector<double> upper_triangle_;  // the unit diagonal is implicit
  std::vector<double> pivots_;
  std::vector<double> column_squares_;
  std::vector<double> row_;
  double squared_error_ = 0;
};

// Replaces each sample's `sum`, its weighted deviation from the mean, with its weighted residual. Returns the
// weighted sum of squared residuals.
double fit_linear_model(const DataMatrix& rows, std::span<const Regressor> regressors,
                        std::span<NodeSample> samples, std::vector<Slope>& slopes);

}  // namespace coppice
