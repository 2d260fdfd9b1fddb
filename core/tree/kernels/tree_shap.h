// Exact SHAP values of one tree (Lundberg et al.'s path-dependent TreeSHAP), for a block of rows at a time.
//
// A subset S of the features predicts by following the row at the splits on S, and by averaging the children
// by training weight at the others. So a leaf counts with the product over the features j on its path of o_j
// if j is in S, and of z_j if not, where o_j is the fraction of the row that takes j's edges, and z_j the
// fraction of the training weight. Feature i's Shapley value in that product is
//
//   (o_i − z_i) ∫₀¹ ∏_{j ≠ i} (z_j + t (o_j − z_j)) dt.
//
// The integrand is a polynomial, so Gauss-Legendre quadrature gives it exactly. One traversal carries the
// product down to the leaves, and the sum of their values back up.
#pragma once

#include "tree/tree.h"

namespace coppice {

// The nodes and weights for integrating over [0, 1], exactly up to degree 2 × their count − 1.
struct Quadrature {
  std::vector<double> nodes;
  std::vector<double> weights;

  explicit Quadrature(std::size_t count);
};

class TreeShap {
 public:
  // Explains the function that has `node_values[node]` at each terminal node of `tree`, plus `slope_scale`
  // times its linear term. Adds each row's values to `contributions`, which is row-major like `rows`, and
  // returns the function's expected value.
  double accumulate(const Tree& tree, std::span<const double> node_values, double slope_scale,
                    const PredictionInput& rows, std::span<double> contributions);

 private:
  // The state at one edge of the current path. The arrays have an element per row, or per node and row of the
  // quadrature.
  struct Level {
    std::uint32_t feature = 0;
    std::size_t previous_level = 0;       // of the last edge on the same feature; 0 if there is none
    double zero_fraction = 1;             // z
    double cover = 1;                     // the fraction of the training weight that gets here
    std::vector<double> one_fractions;    // o
    std::vector<double> inverse_factors;  // 1 ÷ (z + t (o − z))
    std::vector<double> products;         // of all features' factors
    std::vector<double> sums;             // of product × value, over the leaves below
    NodeId node = kRoot;
    std::uint32_t next_branch = 0;
    std::vector<int> branches;  // that the rows take at `node`
  };

  void explain_block(const PredictionInput& rows);
  void enter_node(NodeId node, const PredictionInput& rows);
  void add_linear_terms(NodeId node, const PredictionInput& rows);
  // The rows' fractions are in `edge_fractions_`.
  void push_edge(std::uint32_t feature, double zero_fraction);
  void add_value(double value);
  void pop_edge();

  const Tree* tree_ = nullptr;
  std::span<const double> node_values_;
  double slope_scale_ = 0;
  Quadrature quadrature_{1};
  std::size_t row_count_ = 0;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::vector<std::size_t> last_levels_;  // per feature
  std::vector<double> edge_fractions_;
  std::vector<double> feature_totals_;  // indexed by feature × rows + row
  double expected_value_ = 0;
};

}  // namespace coppice
