#include "learners/normal_equations.h"

namespace coppice {
namespace {

// The dual form: w = Xᵀa with X Xᵀ a = y, which has an equation per row instead of per column. Returns
// nullopt unless w fits every row exactly, since only then do the rows' weights not matter.
std::optional<std::vector<double>> interpolate_rows(const DesignMatrix& matrix) {
  const std::size_t row_count = matrix.size();
  const std::size_t column_count = matrix.encoder.get_column_count();
  if (std::ranges::contains(matrix.weights, 0.0)) return std::nullopt;
  std::vector<double> gram(row_count * row_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    for (std::size_t other = 0; other <= row; ++other)
      gram[row * row_count + other] = dot(matrix.get_row(row), matrix.get_row(other), column_count);
  }
  const std::vector<double> multipliers = solve_normal_equations(gram, matrix.targets);
  std::vector<double> coefficients(column_count);
  for (std::size_t row = 0; row < row_count; ++row)
    add_scaled(multipliers[row], matrix.get_row(row), coefficients.data(), column_count);
  const double tolerance = 1e-11 * std::sqrt(dot(matrix.targets.data(), matrix.targets.data(), row_count));
  for (std::size_t row = 0; row < row_count; ++row) {
    if (std::abs(dot(matrix.get_row(row), coefficients.data(), column_count) - matrix.targets[row]) >
        tolerance)
      return std::nullopt;
  }
  return coefficients;
}

}  // namespace

// A small ridge term lets Cholesky factorization handle collinear columns. Iterative refinement then removes
// its bias.
std::vector<double> solve_normal_equations(std::span<const double> xtx, std::span<const double> xty) {
  constexpr double kRidge = 1e-10;
  constexpr int kRefinementCount = 8;
  const std::size_t size = xty.size();
  std::vector<double> cholesky(xtx.begin(), xtx.end());
  for (std::size_t row = 0; row < size; ++row) {
    double* factor_row = &cholesky[row * size];
    for (std::size_t column = 0; column < row; ++column)
      factor_row[column] = (factor_row[column] - dot(factor_row, &cholesky[column * size], column)) /
                           cholesky[column * size + column];
    const double ridge = kRidge * std::max(factor_row[row], 1.0);
    factor_row[row] = std::sqrt(std::max(factor_row[row] - dot(factor_row, factor_row, row), 0.0) + ridge);
  }
  std::vector<double> solution(size);
  for (int iteration = 0; iteration < kRefinementCount; ++iteration) {
    std::vector<double> residual(xty.begin(), xty.end());
    for (std::size_t row = 0; row < size; ++row) {
      residual[row] -= dot(&xtx[row * size], solution.data(), row + 1);
      add_scaled(-solution[row], &xtx[row * size], residual.data(), row);
    }
    for (std::size_t row = 0; row < size; ++row)
      residual[row] =
          (residual[row] - dot(&cholesky[row * size], residual.data(), row)) / cholesky[row * size + row];
    for (std::size_t row = size; row-- > 0;) {
      residual[row] /= cholesky[row * size + row];
      add_scaled(-residual[row], &cholesky[row * size], residual.data(), row);
      solution[row] += residual[row];
    }
  }
  return solution;
}

std::vector<double> solve_least_squares(const DesignMatrix& matrix) {
  const std::size_t column_count = matrix.encoder.get_column_count();
  if (column_count > matrix.size()) {
    if (auto coefficients = interpolate_rows(matrix)) return std::move(*coefficients);
  }
  std::vector<double> xtx(column_count * column_count);
  std::vector<double> xty(column_count);
  for (std::size_t index = 0; index < matrix.size(); ++index) {
    const double* point = matrix.get_row(index);
    for (std::size_t column = 0; column < column_count; ++column)
      add_scaled(matrix.weights[index] * point[column], point, &xtx[column * column_count], column + 1);
    add_scaled(matrix.weights[index] * matrix.targets[index], point, xty.data(), column_count);
  }
  return solve_normal_equations(xtx, xty);
}

}  // namespace coppice
