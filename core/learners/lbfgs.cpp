#include "learners/lbfgs.h"

#include <deque>

#include "learners/feature_encoder.h"

namespace coppice {
namespace {

struct CorrectionPair {
  std::vector<double> point_delta;
  std::vector<double> gradient_delta;
  double curvature;
};

// Nocedal's two-loop recursion: multiplies `direction` by the inverse Hessian approximated from `history`.
std::vector<double> apply_inverse_hessian(std::vector<double> direction,
                                          const std::deque<CorrectionPair>& history) {
  const std::size_t size = direction.size();
  std::vector<double> alphas(history.size());
  for (std::size_t index = history.size(); index-- > 0;) {
    alphas[index] = dot(history[index].point_delta.data(), direction.data(), size) / history[index].curvature;
    add_scaled(-alphas[index], history[index].gradient_delta.data(), direction.data(), size);
  }
  const double scale = history.empty()
                           ? 1 / std::sqrt(dot(direction.data(), direction.data(), size))
                           : history.back().curvature / dot(history.back().gradient_delta.data(),
                                                            history.back().gradient_delta.data(), size);
  for (double& component : direction) component *= scale;
  for (std::size_t index = 0; index < history.size(); ++index) {
    add_scaled(alphas[index] - dot(history[index].gradient_delta.data(), direction.data(), size) /
                                   history[index].curvature,
               history[index].point_delta.data(), direction.data(), size);
  }
  return direction;
}

}  // namespace

std::vector<double> minimize_lbfgs(const Objective& objective, std::vector<double> point,
                                   double gradient_tolerance, int max_iterations) {
  constexpr std::size_t kHistorySize = 20;
  constexpr int kMaxBacktracks = 40;
  const std::size_t size = point.size();
  std::vector<double> gradient(size);
  double value = objective(point, gradient);
  std::deque<CorrectionPair> history;
  for (int iteration = 0; iteration < max_iterations && std::ranges::any_of(
                                                            gradient,
                                                            [gradient_tolerance](double component) {
                                                              return std::abs(component) > gradient_tolerance;
                                                            });
       ++iteration) {
    const std::vector<double> direction = apply_inverse_hessian(gradient, history);
    const double directional_derivative = dot(gradient.data(), direction.data(), size);
    std::vector<double> next_point;
    std::vector<double> next_gradient(size);
    for (int backtrack_count = 0;; ++backtrack_count) {
      if (backtrack_count == kMaxBacktracks) return point;
      const double step_size = std::ldexp(1.0, -backtrack_count);
      next_point = point;
      add_scaled(-step_size, direction.data(), next_point.data(), size);
      const double next_value = objective(next_point, next_gradient);
      // Armijo condition. The 1e-13 term accepts steps near the minimum, where the decrease is below rounding
      // error and only the gradient is informative.
      if (!(next_value <= value - 1e-4 * step_size * directional_derivative + 1e-13 * std::abs(value)))
        continue;
      value = next_value;
      break;
    }
    CorrectionPair correction{next_point, next_gradient, 0};
    add_scaled(-1, point.data(), correction.point_delta.data(), size);
    add_scaled(-1, gradient.data(), correction.gradient_delta.data(), size);
    correction.curvature = dot(correction.point_delta.data(), correction.gradient_delta.data(), size);
    if (correction.curvature > 0) history.push_back(std::move(correction));
    if (history.size() > kHistorySize) history.pop_front();
    point = std::move(next_point);
    gradient = std::move(next_gradient);
  }
  return point;
}

}  // namespace coppice
