#include "evaluation/ranking_curve.h"

#include <algorithm>

#include "support/numbers.h"

namespace coppice {

std::vector<double> select_class_outputs(std::span<const double> outputs, std::size_t class_count,
                                         std::size_t k) {
  std::vector<double> selected(outputs.size() / class_count);
  for (std::size_t row = 0; row < selected.size(); ++row) selected[row] = outputs[row * class_count + k];
  return selected;
}

RankingCurve::RankingCurve(std::span<const double> probabilities, std::span<const double> targets,
                           std::size_t positive_class)
    : points_{{kInfinity, 0, 0}} {
  std::vector<double> positives;
  std::vector<double> negatives;
  for (std::size_t row = 0; row < probabilities.size(); ++row) {
    if (!is_missing(probabilities[row]) && !is_missing(targets[row]))
      (targets[row] == positive_class ? positives : negatives).push_back(probabilities[row]);
  }
  std::ranges::sort(positives);
  std::ranges::sort(negatives);
  while (!positives.empty() || !negatives.empty()) {
    Point point = points_.back();
    point.probability = std::max(positives.empty() ? -kInfinity : positives.back(),
                                 negatives.empty() ? -kInfinity : negatives.back());
    for (; !positives.empty() && positives.back() == point.probability; positives.pop_back())
      ++point.true_positives;
    for (; !negatives.empty() && negatives.back() == point.probability; negatives.pop_back())
      ++point.false_positives;
    points_.push_back(point);
  }
}

const RankingCurve::Point& RankingCurve::find_point(double threshold) const {
  return *std::prev(std::ranges::partition_point(
      points_.begin() + 1, points_.end(), [&](const Point& point) { return point.probability > threshold; }));
}

double RankingCurve::count_ordered_pairs() const {
  double pair_count = 0;
  for (std::size_t index = 1; index < points_.size(); ++index) {
    const Point& previous = points_[index - 1];
    pair_count += (points_[index].false_positives - previous.false_positives) *
                  (points_[index].true_positives + previous.true_positives) / 2;
  }
  return pair_count;
}

double RankingCurve::compute_auc() const {
  return divide_or_missing(count_ordered_pairs(), get_positive_count() * get_negative_count());
}

double RankingCurve::compute_average_precision() const {
  if (!is_defined()) return kMissing;
  double total = 0;
  for (std::size_t index = 1; index < points_.size(); ++index) {
    const Point& point = points_[index];
    total += (point.true_positives - points_[index - 1].true_positives) * point.true_positives /
             (point.true_positives + point.false_positives);
  }
  return total / get_positive_count();
}

std::vector<RankingCurve::CalibrationBin> RankingCurve::compute_calibration() const {
  constexpr double kBinCount = 10;
  std::vector<CalibrationBin> bins(kBinCount);
  for (std::size_t index = 1; index < points_.size(); ++index) {
    const Point& point = points_[index];
    const double positive_count = point.true_positives - points_[index - 1].true_positives;
    const double row_count = positive_count + point.false_positives - points_[index - 1].false_positives;
    CalibrationBin& bin = bins[static_cast<std::size_t>(std::clamp(
                                   std::ceil(point.probability * kBinCount - 1e-9), 1.0, kBinCount)) -
                               1];
    bin = {bin.mean_probability + point.probability * row_count, bin.positive_fraction + positive_count,
           bin.row_count + row_count};
  }
  std::erase_if(bins, [](const CalibrationBin& bin) { return bin.row_count == 0; });
  for (CalibrationBin& bin : bins)
    bin = {bin.mean_probability / bin.row_count, bin.positive_fraction / bin.row_count, bin.row_count};
  return bins;
}

}  // namespace coppice
