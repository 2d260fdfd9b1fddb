// Friedman's partial dependence: a model's mean output over the training rows, with one feature set to each
// value of a grid. One row's outputs along the grid are its individual conditional expectation (ICE) curve.
#pragma once

#include "model/model.h"
#include "support/batch_loop.h"

namespace coppice {

class PartialDependence {
 public:
  // The output is the value, or the probability of the positive class. The arguments must outlive this
  // object.
  PartialDependence(const Model& model, const Dataset& data, std::size_t feature);

  // Returns true once every training row has been evaluated.
  bool extend(const Deadline& deadline);

  // 20 evenly spaced values over the training range, or the indices of the training categories. Empty if no
  // training row has a value.
  [[nodiscard]] const std::vector<double>& get_grid() const { return grid_; }
  // These two require that extend() has finished.
  [[nodiscard]] const std::vector<double>& get_means() const { return means_; }
  // The curves of up to 50 evenly spaced training rows.
  [[nodiscard]] const std::vector<std::vector<double>>& get_individual_curves() const { return curves_; }
  [[nodiscard]] std::vector<double> compute_curve(std::span<const double> row) const;

 private:
  // Returns the outputs for the row-major `rows`, with the feature set to `value`.
  [[nodiscard]] std::vector<double> predict_at(std::vector<double>& rows, double value) const;

  const Model* model_;
  const Dataset* data_;
  std::size_t feature_;
  std::vector<double> grid_;
  std::vector<double> means_;
  std::vector<std::vector<double>> curves_;
  BatchLoop loop_;
};

}  // namespace coppice
