#include "evaluation/partial_dependence.h"

#include "evaluation/ranking_curve.h"

namespace coppice {

PartialDependence::PartialDependence(const Model& model, const Dataset& data, std::size_t feature)
    : model_(&model), data_(&data), feature_(feature) {
  constexpr std::size_t kGridSize = 20;
  double low = kInfinity;
  double high = -kInfinity;
  for (std::size_t row = 0; row < data.train.size(); ++row) {
    low = std::fmin(low, data.train.get_value(row, feature));
    high = std::fmax(high, data.train.get_value(row, feature));
  }
  const Feature& info = data.schema.features[feature];
  grid_.resize(info.categorical ? info.train_category_count : low <= high ? kGridSize : 0);
  for (std::size_t index = 0; index < grid_.size(); ++index)
    grid_[index] = info.categorical ? index : std::lerp(low, high, index / (kGridSize - 1.0));
  means_.resize(grid_.size());
}

bool PartialDependence::extend(const Deadline& deadline) {
  constexpr std::size_t kMaxCurves = 50;
  const DataMatrix& train = data_->train;
  const std::size_t curve_stride = (train.size() + kMaxCurves - 1) / kMaxCurves;
  curves_.resize((train.size() + curve_stride - 1) / curve_stride, means_);
  return loop_.run(train.size(), deadline, [&](std::size_t first_row, std::size_t row_count) {
    const auto values =
        std::span(train.values).subspan(first_row * train.feature_count, row_count * train.feature_count);
    std::vector<double> rows(values.begin(), values.end());
    for (std::size_t index = 0; index < grid_.size(); ++index) {
      std::size_t row = first_row;
      for (const double output : predict_at(rows, grid_[index])) {
        if (row % curve_stride == 0) curves_[row / curve_stride][index] = output;
        means_[index] += (output - means_[index]) / ++row;
      }
    }
  });
}

std::vector<double> PartialDependence::compute_curve(std::span<const double> row) const {
  std::vector<double> values(row.begin(), row.end());
  std::vector<double> curve = grid_;
  for (double& value : curve) value = predict_at(values, value)[0];
  return curve;
}

std::vector<double> PartialDependence::predict_at(std::vector<double>& rows, double value) const {
  const std::size_t feature_count = data_->train.feature_count;
  for (std::size_t index = feature_; index < rows.size(); index += feature_count) rows[index] = value;
  return select_class_outputs(model_->predict_outputs({rows, feature_count}), model_->get_output_count(),
                              data_->schema.positive_class);
}

}  // namespace coppice
