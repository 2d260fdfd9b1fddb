#include "import/generators.h"

#include <cmath>
#include <numbers>

namespace coppice {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kTwoPi = 2 * kPi;

struct Point2d {
  double x1;
  double x2;
};

double round_to_thousandths(double value) { return std::round(value * 1000) / 1000 + 0.0; }

Point2d polar_to_cartesian(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

// `classes` must be sorted. `sample_point` returns a point of a class; Gaussian noise with `noise_std_dev`
// is added to it. If `cycle_length` is set, only the last row of each cycle is of the second class.
template <class Sampler>
Table generate_point_cloud(const GeneratorParams& params, std::vector<std::string> classes,
                           double noise_std_dev, Sampler sample_point, std::size_t cycle_length = 0) {
  Random random(params.seed);
  Column x1{.name = "x1"};
  Column x2{.name = "x2"};
  Column target{.name = "class", .type = ColumnType::Categorical, .categories = std::move(classes)};
  for (std::size_t row = 0; row < params.row_count; ++row) {
    const std::size_t label =
        cycle_length > 0 ? (row + 1) % cycle_length == 0 : row % target.categories.size();
    const Point2d point = sample_point(label, random);
    x1.values.push_back(round_to_thousandths(point.x1 + noise_std_dev * random.next_normal()));
    x2.values.push_back(round_to_thousandths(point.x2 + noise_std_dev * random.next_normal()));
    target.values.push_back(label);
  }
  return {.columns = {std::move(x1), std::move(x2), std::move(target)}, .row_count = params.row_count};
}

}  // namespace

Table generate_moons(const GeneratorParams& params) {
  return generate_point_cloud(params, {"lower", "upper"}, params.noise,
                              [](std::size_t label, Random& random) {
                                const Point2d arc = polar_to_cartesian(1, kPi * random.next_uniform());
                                return label == 0 ? Point2d{1 - arc.x1, 0.5 - arc.x2} : arc;
                              });
}

Table generate_circles(const GeneratorParams& params) {
  return generate_point_cloud(
      params, {"inner", "outer"}, 0.75 * params.noise, [](std::size_t label, Random& random) {
        return polar_to_cartesian(label == 0 ? 0.45 : 1, kTwoPi * random.next_uniform());
      });
}

Table generate_xor(const GeneratorParams& params) {
  return generate_point_cloud(
      params, {"differ", "same"}, 0.4 * params.noise, [](std::size_t label, Random& random) {
        const double sign = random.next_int(2) == 0 ? -1 : 1;
        const auto sample_magnitude = [&] { return 0.05 + 0.95 * random.next_uniform(); };
        return Point2d{sign * sample_magnitude(), (label == 0 ? -sign : sign) * sample_magnitude()};
      });
}

Table generate_spiral(const GeneratorParams& params) {
  return generate_point_cloud(params, {"arm A", "arm B"}, 0.2 * params.noise,
                              [](std::size_t label, Random& random) {
                                // Arc length grows with the square of the radius, so the square root spaces
                                // the points evenly.
                                const double radius = std::sqrt(0.01 + 0.99 * random.next_uniform());
                                return polar_to_cartesian(radius, 1.5 * kTwoPi * radius + kPi * label);
                              });
}

Table generate_blobs(const GeneratorParams& params) {
  return generate_point_cloud(params, {"left", "right", "top"}, 0.2 + 1.25 * params.noise,
                              [](std::size_t label, Random&) {
                                constexpr Point2d kCenters[] = {{-1, -0.4}, {0.9, -0.7}, {0.2, 1}};
                                return kCenters[label];
                              });
}

Table generate_imbalanced(const GeneratorParams& params) {
  const auto sample_point = [](std::size_t label, Random&) {
    return label == 0 ? Point2d{0, 0} : Point2d{1, 0.8};
  };
  return generate_point_cloud(params, {"common", "rare"}, 0.3 + 1.25 * params.noise, sample_point, 20);
}

Table generate_hastie(const GeneratorParams& params) {
  constexpr std::size_t kFeatureCount = 10;
  constexpr double kChiSquaredMedian = 9.34;  // with ten degrees of freedom
  Random random(params.seed);
  Table table{.row_count = params.row_count};
  while (table.columns.size() < kFeatureCount)
    table.columns.push_back({.name = "x" + std::to_string(table.columns.size() + 1)});
  Column target{.name = "class", .type = ColumnType::Categorical, .categories = {"inside", "outside"}};
  for (std::size_t row = 0; row < params.row_count; ++row) {
    double sum_of_squares = 0;
    for (Column& column : table.columns) {
      const double value = column.values.emplace_back(round_to_thousandths(random.next_normal()));
      sum_of_squares += value * value;
    }
    target.values.push_back(sum_of_squares > kChiSquaredMedian ? 1 : 0);
  }
  table.columns.push_back(std::move(target));
  return table;
}

Table generate_sine(const GeneratorParams& params) {
  Random random(params.seed);
  Column x{.name = "x"};
  Column y{.name = "y"};
  for (std::size_t row = 0; row < params.row_count; ++row) {
    x.values.push_back(round_to_thousandths(kTwoPi * random.next_uniform()));
    y.values.push_back(round_to_thousandths(std::sin(x.values.back()) + params.noise * random.next_normal()));
  }
  return {.columns = {std::move(x), std::move(y)}, .row_count = params.row_count};
}

}  // namespace coppice
