// How well the probabilities of one class rank its rows above the others, and how well they are calibrated.
#pragma once

#include <span>
#include <vector>

namespace coppice {

// Returns the outputs for class `k`, one per row.
std::vector<double> select_class_outputs(std::span<const double> outputs, std::size_t class_count,
                                         std::size_t k);

class RankingCurve {
 public:
  // The counts if every row with at least `probability` is called positive.
  struct Point {
    double probability;
    double true_positives;
    double false_positives;
  };
  struct CalibrationBin {
    double mean_probability;
    double positive_fraction;
    double row_count;
  };

  RankingCurve() = default;
  // A row is positive if its target is `positive_class`.
  RankingCurve(std::span<const double> probabilities, std::span<const double> targets,
               std::size_t positive_class);

  // From no row, with an infinite probability, to every row.
  [[nodiscard]] const std::vector<Point>& get_points() const { return points_; }
  // The counts if the rows whose probability exceeds `threshold` are called positive.
  [[nodiscard]] const Point& find_point(double threshold) const;
  [[nodiscard]] double get_positive_count() const { return points_.back().true_positives; }
  [[nodiscard]] double get_negative_count() const { return points_.back().false_positives; }
  [[nodiscard]] bool is_defined() const { return get_positive_count() > 0 && get_negative_count() > 0; }

  // The number of pairs of a positive and a negative row in which the positive one ranks higher; a tie is ½.
  [[nodiscard]] double count_ordered_pairs() const;
  // These two are kMissing unless is_defined().
  [[nodiscard]] double compute_auc() const;
  // The precision at each point, weighted by its increase in recall.
  [[nodiscard]] double compute_average_precision() const;
  // The bins of (0, 0.1], (0.1, 0.2] and so on that have rows. A probability of 0 is in the first.
  [[nodiscard]] std::vector<CalibrationBin> compute_calibration() const;

 private:
  std::vector<Point> points_{{}};
};

}  // namespace coppice
