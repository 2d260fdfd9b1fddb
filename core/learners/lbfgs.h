#pragma once

#include <functional>
#include <span>
#include <vector>

namespace coppice {

// Returns the function's value at `point` and writes its gradient to `gradient`.
using Objective = std::function<double(std::span<const double> point, std::span<double> gradient)>;

// Limited-memory BFGS starting at `point`. Stops when no gradient component exceeds `gradient_tolerance` in
// magnitude, or after `max_iterations`.
std::vector<double> minimize_lbfgs(const Objective& objective, std::vector<double> point,
                                   double gradient_tolerance, int max_iterations);

}  // namespace coppice
