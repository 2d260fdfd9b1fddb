#include "tree/linear_leaf.h"

#include <algorithm>

#include "support/statistics.h"

namespace coppice {
namespace {

// A column is collinear if its residual is at most this fraction of its sum of squares.
constexpr double kCollinearityTolerance = 1e-18;

}  // namespace

std::vector<Regressor> make_regressors(const TreeFitInput& input) {
  const DataMatrix& rows = input.data->get_rows();
  std::vector<Regressor> regressors;
  for (const std::uint32_t feature : input.sample.features) {
    if (input.data->get_schema().features[feature].categorical) continue;
    double weight = 0;
    double mean = 0;
    double max_abs_value = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double value = rows.get_value(row, feature);
      if (is_missing(value) || input.sample.weights[row] <= 0) continue;
      weight += input.sample.weights[row];
      mean = std::lerp(mean, value, input.sample.weights[row] / weight);
      max_abs_value = std::max(max_abs_value, std::abs(value));
    }
    if (std::isnormal(max_abs_value))
      regressors.push_back({feature, mean, std::scalbn(1.0, -std::ilogb(max_abs_value))});
  }
  return regressors;
}

double compute_linear_term(std::span<const Regressor> regressors, std::span<const Slope> slopes,
                           std::span<const double> row) {
  double sum = 0;
  for (std::size_t index = 0; index < slopes.size(); ++index)
    sum += slopes[index].coefficient * (regressors[index].get_value(row) - slopes[index].center);
  return sum;
}

LinearEquation make_equation(std::span<const Regressor> regressors, std::span<const Slope> slopes,
                             double mean) {
  LinearEquation equation{.intercept = mean};
  double magnitude = 0;
  for (std::size_t index = 0; index < slopes.size(); ++index) {
    const auto [center, coefficient] = slopes[index];
    if (coefficient == 0) continue;
    equation.terms.push_back({regressors[index].feature, coefficient});
    equation.intercept -= coefficient * center;
    magnitude += std::abs(coefficient * center);
  }
  if (std::abs(equation.intercept) <= kTieTolerance * magnitude) equation.intercept = 0;
  return equation;
}

LeastSquaresFitter::LeastSquaresFitter(const DataMatrix& rows, std::span<const Regressor> regressors)
    : rows_(&rows), regressors_(regressors), column_count_(regressors.size() + 2), row_(column_count_) {
  clear();
}

void LeastSquaresFitter::clear() {
  origin_ = {};
  upper_triangle_.assign(column_count_ * column_count_, 0.0);
  pivots_.assign(column_count_, 0.0);
  column_squares_.assign(column_count_, 0.0);
  squared_error_ = 0;
}

void LeastSquaresFitter::add_sample(const NodeSample& sample) {
  double weight = sample.weight;
  if (weight <= 0) return;
  const std::span<const double> values = rows_->get_row(sample.row);
  if (origin_.empty()) origin_ = values;
  row_.front() = 1;
  for (std::size_t index = 0; index < regressors_.size(); ++index) {
    const Regressor& regressor = regressors_[index];
    const double x = row_[index + 1] =
        regressor.get_value(values) * regressor.scale - regressor.get_value(origin_) * regressor.scale;
    column_squares_[index + 1] += weight * x * x;
  }
  row_.back() = sample.sum / weight;

  for (std::size_t column = 0; column + 1 < column_count_; ++column) {
    const double x = row_[column];
    const double square = weight * x * x;
    if (pivots_[column] == 0 && square <= kCollinearityTolerance * column_squares_[column]) continue;
    const double pivot = pivots_[column] + square;
    const double c_bar = pivots_[column] / pivot;
    const double s_bar = weight * x / pivot;
    double* upper = &upper_triangle_[column * column_count_];
    for (std::size_t j = column + 1; j < column_count_; ++j) {
      const double value = row_[j];
      row_[j] = value - x * upper[j];
      upper[j] = c_bar * upper[j] + s_bar * value;
    }
    pivots_[column] = pivot;
    weight *= c_bar;
    if (weight == 0) return;  // the row increased the rank, so its residual is zero
  }
  squared_error_ += weight * row_.back() * row_.back();
}

std::vector<double> LeastSquaresFitter::compute_coefficients() const {
  const std::size_t count = regressors_.size();
  std::vector<double> solution(count);
  for (std::size_t index = count; index-- > 0;) {
    const double* upper = &upper_triangle_[(index + 1) * column_count_ + 1];
    solution[index] = upper[count];
    for (std::size_t j = index + 1; j < count; ++j) solution[index] -= upper[j] * solution[j];
  }
  // Zero the coefficients whose contribution is within rounding error, to keep the equation short.
  double max_contribution = 0;
  const auto compute_contribution = [&](std::size_t index) {
    return std::abs(solution[index]) * std::sqrt(column_squares_[index + 1]);
  };
  for (std::size_t index = 0; index < count; ++index)
    max_contribution = std::max(max_contribution, compute_contribution(index));
  const double min_contribution = kTieTolerance * std::max(max_contribution, std::sqrt(squared_error_));
  for (std::size_t index = 0; index < count; ++index)
    solution[index] =
        compute_contribution(index) > min_contribution ? solution[index] * regressors_[index].scale : 0;
  return solution;
}

double fit_linear_model(const DataMatrix& rows, std::span<const Regressor> regressors,
                        std::span<NodeSample> samples, std::vector<Slope>& slopes) {
  LeastSquaresFitter fitter(rows, regressors);
  slopes.assign(regressors.size(), {});
  const std::span<const double> origin = rows.get_row(samples.front().row);
  double weight = 0;
  for (const NodeSample& sample : samples) {
    fitter.add_sample(sample);
    weight += sample.weight;
    for (std::size_t index = 0; index < slopes.size(); ++index) {
      slopes[index].center += sample.weight * (regressors[index].get_value(rows.get_row(sample.row)) -
                                               regressors[index].get_value(origin));
    }
  }
  const std::vector<double> coefficients = fitter.compute_coefficients();
  for (std::size_t index = 0; index < slopes.size(); ++index) {
    slopes[index] = {regressors[index].get_value(origin) + slopes[index].center / weight,
                     coefficients[index]};
  }
  for (NodeSample& sample : samples)
    sample.sum -= sample.weight * compute_linear_term(regressors, slopes, rows.get_row(sample.row));
  return fitter.get_squared_error();
}

}  // namespace coppice
