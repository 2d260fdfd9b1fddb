// XGBoost's formulas (Chen and Guestrin, 2016, section 2.2). G and H are the sums of the gradients and of the
// hessians over a node's rows, and λ is the L2 penalty on leaf weights.
#pragma once

#include "support/simd.h"

namespace coppice {

// Equation 5: w* = −G / (H + λ).
inline double compute_leaf_weight(double gradient_sum, double hessian_sum, double lambda) {
  return -gradient_sum / (hessian_sum + lambda);
}

// One leaf's term of equation 6: G² / (H + λ). `Number` is double, or F64x2 for two leaves at once.
template <class Number>
Number compute_structure_score(Number gradient_sum, Number hessian_sum, double lambda) {
  return gradient_sum * gradient_sum / (hessian_sum + lambda);
}

// Equation 7: G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ). The sums are {left, right}, and `parent_score` is
// the last term. As in the XGBoost library, the paper's factor ½ is omitted and the result is compared with
// γ.
inline double compute_split_gain(F64x2 gradient_sums, F64x2 hessian_sums, double parent_score,
                                 double lambda) {
  const F64x2 child_scores = compute_structure_score(gradient_sums, hessian_sums, lambda);
  return child_scores[0] + child_scores[1] - parent_score;
}

}  // namespace coppice
