// A feed-forward model on encoded rows: logistic or linear regression without hidden units, otherwise a
// multilayer perceptron with one tanh hidden layer.
#pragma once

#include "learners/feature_encoder.h"

namespace coppice {

class FeedForwardModel final : public Learner {
 public:
  FeedForwardModel(const Schema& schema, FeatureEncoder feature_encoder, std::size_t hidden_units);
  explicit FeedForwardModel(ByteReader& in);

  FeatureEncoder encoder;
  std::size_t hidden_unit_count = 0;
  bool is_regression = false;
  // Regression targets are standardized for training.
  double target_mean = 0;
  double target_scale = 1;
  // Grouped by unit, hidden units first: one weight per input, then the bias.
  std::vector<double> weights;

  // One for regression or binary log odds; otherwise one per class.
  [[nodiscard]] std::size_t get_score_count() const {
    return get_output_count() > 2 ? get_output_count() : 1;
  }
  [[nodiscard]] std::size_t get_output_fan_in() const {
    return hidden_unit_count > 0 ? hidden_unit_count : encoder.get_column_count();
  }
  [[nodiscard]] std::size_t get_output_weight_offset() const {
    return hidden_unit_count * (encoder.get_column_count() + 1);
  }

  // Returns Σ weight × loss + ½ l2 ‖w‖² at `trial_weights` and writes its `gradient`. Biases are not
  // penalized. The loss is log loss or half the squared error.
  double compute_penalized_loss(const DesignMatrix& matrix, double l2, std::span<const double> trial_weights,
                                std::span<double> gradient) const;

  [[nodiscard]] ModelTag get_tag() const override { return ModelTag::FeedForward; }
  void serialize(ByteWriter& out) const override;

 private:
  void run_forward_pass(const double* point, std::span<const double> trial_weights, double* activations,
                        std::span<double> out) const;
  void predict_row(std::span<const double> row, std::span<double> out,
                   std::vector<double>& scratch) const override;
};

inline const FeedForwardModel* as_feed_forward(const Model& model) {
  return model.get_tag() == ModelTag::FeedForward ? static_cast<const FeedForwardModel*>(&model) : nullptr;
}

}  // namespace coppice
