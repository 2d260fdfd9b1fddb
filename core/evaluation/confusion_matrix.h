#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace coppice {

// Counts rows by their true and their predicted class. An undefined ratio is kMissing.
class ConfusionMatrix {
 public:
  // Skips the rows that lack a target or a prediction.
  ConfusionMatrix(std::size_t class_count, std::span<const double> predictions,
                  std::span<const double> targets);

  // Indexed by `target * class_count + prediction`. It omits rejected rows and those of a class that training
  // did not see, which count as errors in every ratio.
  [[nodiscard]] const std::vector<std::uint32_t>& get_counts() const { return counts_; }
  [[nodiscard]] std::size_t get_class_count() const { return supports_.size() - 1; }
  [[nodiscard]] double get_row_count() const { return row_count_; }
  [[nodiscard]] double get_correct_count(std::size_t k) const { return counts_[k * get_class_count() + k]; }
  [[nodiscard]] double get_support(std::size_t k) const { return supports_[k]; }
  [[nodiscard]] double get_predicted_count(std::size_t k) const { return predicted_counts_[k]; }
  [[nodiscard]] double count_correct_rows() const;

  // 0 if no row is predicted as class `k`.
  [[nodiscard]] double compute_precision(std::size_t k) const;
  [[nodiscard]] double compute_recall(std::size_t k) const;
  [[nodiscard]] double compute_f1(std::size_t k) const;
  [[nodiscard]] double compute_false_positive_rate(std::size_t k) const;

  // These two average over the classes for which the ratio is defined.
  [[nodiscard]] double compute_balanced_accuracy() const;
  [[nodiscard]] double compute_macro_f1() const;
  // The accuracy of guessing with the same class frequencies as the predictions.
  [[nodiscard]] double compute_chance_agreement() const;
  // Cohen's κ.
  [[nodiscard]] double compute_kappa() const;
  // 1 − Σ share², over the true or the predicted classes.
  [[nodiscard]] double compute_target_gini() const { return compute_gini(supports_); }
  [[nodiscard]] double compute_prediction_gini() const { return compute_gini(predicted_counts_); }
  // The Matthews correlation coefficient; 0 if the predictions are constant.
  [[nodiscard]] double compute_mcc() const;

 private:
  [[nodiscard]] double compute_gini(std::span<const double> counts) const;
  [[nodiscard]] double average_over_classes(double (ConfusionMatrix::*compute_ratio)(std::size_t)
                                                const) const;

  std::vector<std::uint32_t> counts_;
  // Per class. The last element counts the rows of unseen classes, and the rejected rows.
  std::vector<double> supports_;
  std::vector<double> predicted_counts_;
  double row_count_ = 0;
};

}  // namespace coppice
