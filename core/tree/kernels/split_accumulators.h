// Accumulators hold the left and right statistics during a scan. Each moves samples from the right child to
// the left and computes the weighted gain (see criteria.h) at the current position. ClassWeightAccumulator
// supports every classification criterion; the others are specialized.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "support/numbers.h"
#include "support/statistics.h"
#include "tree/criteria.h"
#include "tree/kernels/rank_sorter.h"
#include "tree/second_order.h"

namespace coppice {

// For the criteria that need only a weight and a sum: squared error, Gini with two classes, and
// XGBoost's, where the two are H and G.
class WeightSumAccumulator {
 public:
  WeightSumAccumulator() = default;
  WeightSumAccumulator(const SampleStats& parent, Criterion criterion, const TreeParams& params)
      : weight_(parent.weight), sum_(parent.sum), is_second_order_(criterion == Criterion::SecondOrder) {
    const double factor = criterion == Criterion::Gini ? 2 : 1;
    if (is_second_order_) {
      lambda_ = params.lambda;
      min_hessian_ = std::max(params.min_child_weight * (1 - kTieTolerance), kTieTolerance * weight_);
      parent_score_ = compute_structure_score(sum_, weight_, lambda_);
    } else {
      weight_scale_ = compute_weight_scale(weight_);
      factor_ = factor / (weight_ * weight_scale_) / weight_scale_;
    }
    regularized_weight_ = weight_ + 2 * lambda_;
    mean_ = sum_ / regularized_weight_;
    gain_offset_ = is_second_order_ ? parent_score_ - mean_ * sum_ : 0;
    bound_scale_ = weight_ > 0x1p-100 ? 1 / (factor * regularized_weight_) : 0;
  }

  void move_left(F64x2 weight_and_sum) { left_ += weight_and_sum; }
  void move_left(const NodeSample& sample) { left_ += sample.get_weight_and_sum(); }
  [[nodiscard]] double compute_weighted_gain() const {
    return is_second_order_ ? compute_second_order_gain() : compute_variance_gain();
  }
  [[nodiscard]] double get_left_weight() const { return left_[0]; }

  // Moves items left, starting at `index`, while the gain after them is below `gain_bound`, and returns the
  // first index not moved. This rejects most positions, two at a time and without division: with a and b the
  // children's weights plus λ, both gains are a multiple of (left sum − mean × a)² / ab, minus a constant.
  template <class View>
  std::size_t skip_below_bound(const View& view, std::size_t index, std::size_t end, double gain_bound) {
    const double scaled_bound = (gain_bound + gain_offset_) * bound_scale_;
    if (!(scaled_bound > 0x1p-600)) return index;  // the products below could underflow
    F64x2 left = left_;
    for (; index + 1 < end; index += 2) {
      const F64x2 first = left + get_weight_and_sum(view[index]);
      const F64x2 second = first + get_weight_and_sum(view[index + 1]);
      const F64x2 a = F64x2{first[0], second[0]} + lambda_;
      const F64x2 contrast = F64x2{first[1], second[1]} - mean_ * a;
      if (!all_true(contrast * contrast < scaled_bound * a * (regularized_weight_ - a))) break;
      left = second;
    }
    left_ = left;
    return index;
  }

 private:
  static F64x2 get_weight_and_sum(F64x2 weight_and_sum) { return weight_and_sum; }
  static F64x2 get_weight_and_sum(const NodeSample& sample) { return sample.get_weight_and_sum(); }

  // This form of the gain avoids catastrophic cancellation.
  [[nodiscard]] double compute_variance_gain() const {
    const F64x2 left = left_ * weight_scale_;
    const double weight = weight_ * weight_scale_;
    const double weight_product = left[0] * (weight - left[0]);
    const double contrast = left[1] * weight - sum_ * weight_scale_ * left[0];
    return weight_product > 0 ? contrast * contrast / weight_product * factor_ : 0;
  }
  [[nodiscard]] double compute_second_order_gain() const {
    const F64x2 h{left_[0], weight_ - left_[0]};
    const F64x2 g{left_[1], sum_ - left_[1]};
    if (!all_true(h >= min_hessian_)) return -kInfinity;
    return compute_split_gain(g, h, parent_score_, lambda_);
  }
  // compute_variance_gain() raises weights to the fourth power, which would underflow in the low-weight nodes
  // of late AdaBoost rounds. Scaling by a power of two is exact.
  static double compute_weight_scale(double weight) {
    return weight > 0x1p-30 ? 1 : std::scalbn(1.0, -std::ilogb(std::max(weight, 0x1p-1000)));
  }

  F64x2 left_{};
  double weight_ = 0, sum_ = 0;
  bool is_second_order_ = false;
  double weight_scale_ = 1, factor_ = 1;                                          // variance
  double lambda_ = 0, min_hessian_ = 0, parent_score_ = 0;                        // second order
  double regularized_weight_ = 0, mean_ = 0, gain_offset_ = 0, bound_scale_ = 0;  // skip_below_bound()
};

// Gini over a ClassHistogramView. Each move adds one bin's class weights, two classes at a time.
class ClassHistogramAccumulator {
 public:
  // `parent` and `left` each hold `stride` values.
  ClassHistogramAccumulator(const double* parent, double* left, std::size_t stride, double parent_score)
      : parent_(parent), left_(left), stride_(stride), parent_score_(parent_score) {}

  void move_left(const double* bin) {
    F64x2 left_weights{}, left_squares{}, right_weights{}, right_squares{};
    for (std::size_t k = 0; k < stride_; k += 2) {
      const F64x2 left = as_f64x2(left_ + k) =
          apply_mask(initialized_mask_, as_f64x2(left_ + k)) + as_f64x2(bin + k);
      const F64x2 right = simd_max(as_f64x2(parent_ + k) - left, F64x2{});
      left_weights += left;
      left_squares += left * left;
      right_weights += right;
      right_squares += right * right;
    }
    initialized_mask_ = ~F64x2Mask{};
    weights_ = horizontal_add(left_weights, right_weights);
    squares_ = horizontal_add(left_squares, right_squares);
  }
  [[nodiscard]] double compute_weighted_gain() const {
    const F64x2 proxy_scores = apply_mask(weights_ > 0, squares_ / weights_);
    return proxy_scores[0] + proxy_scores[1] - parent_score_;
  }
  [[nodiscard]] double get_left_weight() const { return weights_[0]; }

 private:
  const double* parent_;
  double* left_;
  std::size_t stride_;
  double parent_score_;
  F64x2Mask initialized_mask_{};  // zero until the first move, to mask stale values in `left_`
  F64x2 weights_{}, squares_{};   // left, right
};

// Gini with integer weights: the sums of squares are exact, so each move updates them in constant time.
class IntegerGiniAccumulator {
 public:
  IntegerGiniAccumulator(const SampleStats& parent, SampleStats& left)
      : parent_(parent.class_weights.data()), weight_(parent.weight) {
    left.reset(parent.class_weights.size());
    left_ = left.class_weights.data();
    for (const double weight : parent.class_weights) right_squares_ += weight * weight;
    parent_score_ = right_squares_ / weight_;
  }

  void move_left(const NodeSample& sample) {
    const double previous_weight = left_[sample.label];
    left_squares_ += sample.weight * (2 * previous_weight + sample.weight);
    right_squares_ -= sample.weight * (2 * (parent_[sample.label] - previous_weight) - sample.weight);
    left_[sample.label] = previous_weight + sample.weight;
    left_weight_ += sample.weight;
  }
  [[nodiscard]] double compute_weighted_gain() const {
    const double right_weight = weight_ - left_weight_;
    return (left_squares_ * right_weight + right_squares_ * left_weight_) / (left_weight_ * right_weight) -
           parent_score_;
  }
  [[nodiscard]] double get_left_weight() const { return left_weight_; }

 private:
  const double* parent_;
  double* left_;
  double weight_, parent_score_;
  double left_weight_ = 0, left_squares_ = 0, right_squares_ = 0;
};

// Entropy with integer weights, using a lookup table for n log n.
class IntegerEntropyAccumulator {
 public:
  IntegerEntropyAccumulator(const SampleStats& parent, std::span<const double> n_log_n,
                            std::vector<std::uint32_t>& counts)
      : n_log_n_(n_log_n.data()),
        class_count_(parent.class_weights.size()),
        row_count_(static_cast<int>(parent.weight)),
        parent_score_(-n_log_n[row_count_]) {
    counts.assign(2 * class_count_, 0);
    counts_ = counts.data();
    for (std::size_t k = 0; k < class_count_; ++k) {
      counts_[2 * k + 1] = static_cast<std::uint32_t>(parent.class_weights[k]);
      parent_score_ += n_log_n_[counts_[2 * k + 1]];
    }
  }

  void move_left(const NodeSample& sample) {
    const std::size_t label = sample.label;
    const int row_count = static_cast<int>(sample.weight);
    counts_[2 * label] += row_count;
    counts_[2 * label + 1] -= row_count;
    left_row_count_ += row_count;
  }
  [[nodiscard]] double compute_weighted_gain() const {
    double left = -n_log_n_[left_row_count_];
    double right = -n_log_n_[row_count_ - left_row_count_];
    for (std::size_t k = 0; k < class_count_; ++k) {
      left += n_log_n_[counts_[2 * k]];
      right += n_log_n_[counts_[2 * k + 1]];
    }
    return left + right - parent_score_;
  }
  [[nodiscard]] double get_left_weight() const { return left_row_count_; }

 private:
  const double* n_log_n_;
  std::uint32_t* counts_;  // per class: left, right
  std::size_t class_count_;
  std::uint32_t row_count_, left_row_count_ = 0;
  double parent_score_;
};

// For model trees. The fitter cannot remove rows, so a backward pass precomputes the right child's errors.
class LinearModelAccumulator {
 public:
  LinearModelAccumulator(const DataMatrix& rows, std::span<const Regressor> regressors,
                         const NodeSample* samples, std::span<const SampleKey> keys)
      : fitter_(rows, regressors), suffix_errors_(keys.size()) {
    for (std::size_t index = keys.size(); index-- > 0;) {
      fitter_.add_sample(samples[keys[index].sample_index]);
      suffix_errors_[index] = fitter_.get_squared_error();
    }
    fitter_.clear();
  }

  void move_left(const NodeSample& sample) {
    fitter_.add_sample(sample);
    left_weight_ += sample.weight;
    ++left_count_;
  }
  [[nodiscard]] double compute_weighted_gain() const {
    return suffix_errors_[0] - fitter_.get_squared_error() - suffix_errors_[left_count_];
  }
  [[nodiscard]] double get_left_weight() const { return left_weight_; }

 private:
  LeastSquaresFitter fitter_;
  std::vector<double> suffix_errors_;
  std::size_t left_count_ = 0;
  double left_weight_ = 0;
};

class ClassWeightAccumulator {
 public:
  ClassWeightAccumulator(const CriterionEvaluator& evaluator, const SampleStats& parent, SampleStats& left,
                         SampleStats& right)
      : evaluator_(&evaluator),
        parent_(&parent),
        left_(&left),
        right_(&right),
        parent_score_(evaluator.compute_proxy_score(parent)) {
    left.reset(parent.class_weights.size());
    right = parent;
  }

  void move_left(const NodeSample& sample) {
    left_->add(sample);
    right_->class_weights[sample.label] =
        std::max(0.0, parent_->class_weights[sample.label] - left_->class_weights[sample.label]);
  }
  [[nodiscard]] double compute_weighted_gain() const {
    // Summing the class weights keeps each probability at most 1 when the right child's weight is only
    // rounding error.
    right_->weight = 0;
    for (const double weight : right_->class_weights) right_->weight += weight;
    return evaluator_->compute_proxy_score(*left_) + evaluator_->compute_proxy_score(*right_) - parent_score_;
  }
  [[nodiscard]] double get_left_weight() const { return left_->weight; }

 private:
  const CriterionEvaluator* evaluator_;
  const SampleStats* parent_;
  SampleStats* left_;
  SampleStats* right_;
  double parent_score_;
};

}  // namespace coppice
