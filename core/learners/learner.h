// Non-tree models that can be ensemble members.
#pragma once

#include <memory>

#include "data/training_set.h"
#include "model/model.h"
#include "support/random.h"
#include "support/result.h"

namespace coppice {

struct LearnerParams {
  std::uint32_t k = 5;
  double l2 = 1;
  std::uint32_t hidden_unit_count = 16;
};

struct LearnerFitInput {
  const Schema& schema;
  const DataMatrix& rows;
  const RowSample& sample;
  LearnerParams params;
  Seed seed = 0;
};

using FitResult = Result<std::shared_ptr<const Model>>;

FitResult fit_naive_bayes(const LearnerFitInput& fit_input);
FitResult fit_nearest_neighbors(const LearnerFitInput& fit_input);
FitResult fit_logistic(const LearnerFitInput& fit_input);
FitResult fit_least_squares(const LearnerFitInput& fit_input);
FitResult fit_mlp(const LearnerFitInput& fit_input);

// A model that predicts one row at a time and has no splits, hence no impurity-based importance.
class Learner : public Model {
 public:
  [[nodiscard]] std::size_t get_output_count() const final { return output_count_; }
  void predict(const PredictionInput& inputs, std::span<double> out) const final;
  void accumulate_gains(double /*scale*/, std::span<double> /*totals*/) const final {}
  [[nodiscard]] bool uses_feature(std::size_t /*feature*/) const final { return true; }

 protected:
  explicit Learner(std::size_t output_count) : output_count_(output_count) {}
  // `scratch` is a reusable buffer.
  virtual void predict_row(std::span<const double> row, std::span<double> out,
                           std::vector<double>& scratch) const = 0;

 private:
  std::size_t output_count_;
};

std::shared_ptr<const Model> load_naive_bayes(ByteReader& in);
std::shared_ptr<const Model> load_nearest_neighbors(ByteReader& in);
std::shared_ptr<const Model> load_feed_forward(ByteReader& in);

}  // namespace coppice
