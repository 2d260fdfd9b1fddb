#pragma once

#include <span>
#include <vector>

#include "learners/feature_encoder.h"

namespace coppice {

// Returns the minimum-norm w with XᵀX w = Xᵀy. `xtx` is a row-major square matrix; only its lower triangle is
// read.
std::vector<double> solve_normal_equations(std::span<const double> xtx, std::span<const double> xty);

// Returns the minimum-norm coefficients that minimize the weighted squared error, without an intercept.
std::vector<double> solve_least_squares(const DesignMatrix& matrix);

}  // namespace coppice
