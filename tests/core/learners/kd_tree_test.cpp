#include "learners/kd_tree.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("k-d tree search matches brute-force search, including ties") {
  const PreparedDataPtr data = make_random_data({200, 2, 0.1});
  // A few discrete columns give many ties and much pruning; the full feature set gives neither.
  for (const std::vector<std::uint32_t>& features : {std::vector<std::uint32_t>{Discrete},
                                                     {Continuous, Discrete},
                                                     {Continuous, Discrete, LowCardinality, HighCardinality},
                                                     {}}) {
    RowSample sample = RowSample::from_all_rows(data->training);
    sample.features = features;
    const DesignMatrix matrix = unwrap(DesignMatrix::from_sample(data->schema, data->train, sample));
    const KdTree kd_tree(matrix);
    Doubles point(matrix.encoder.get_column_count());
    Doubles scratch;
    for (std::size_t row = 0; row < 15; ++row) {
      matrix.encoder.encode(data->test.get_row(row), point.data());
      Doubles distances(matrix.size());
      for (std::size_t point_index = 0; point_index < matrix.size(); ++point_index) {
        for (std::size_t column = 0; column < point.size(); ++column)
          distances[point_index] += std::pow(matrix.get_row(point_index)[column] - point[column], 2);
      }
      std::vector<std::uint32_t> order = matrix.row_indices;
      std::ranges::stable_sort(order, {}, [&](std::uint32_t point_index) { return distances[point_index]; });
      for (const std::size_t neighbor_count : {1, 7, 500}) {
        const auto neighbors = kd_tree.find_nearest(data->test.get_row(row), neighbor_count, scratch);
        // Rounding in long sums depends on summation order, which can swap equidistant rows.
        CHECK(std::ranges::equal(neighbors, std::span(order).first(std::min(neighbor_count, order.size())),
                                 [&](const auto& neighbor, std::uint32_t expected) {
                                   return point.size() < 8
                                              ? neighbor.row == expected
                                              : is_close(distances[neighbor.row], distances[expected]);
                                 }));
      }
    }
  }
}

TEST_CASE("k-NN votes are uniform, and a row drawn twice counts as two neighbors") {
  const PreparedDataPtr data = load_csv_data("x,y\n0,a\n1,b\n2,b\n9,a\n");
  FitRequest request = make_test_request(data, R"({"type": "knn", "k": 3})");
  const auto predict_at_zero = [&] { return unwrap(fit_model(request))->predict_outputs({Doubles{0}, 1}); };
  CHECK(are_all_close(predict_at_zero(), {1.0 / 3, 2.0 / 3}));
  request.sample.weights[0] = request.sample.counts[0] = 2;
  CHECK(are_all_close(predict_at_zero(), {2.0 / 3, 1.0 / 3}));
  request.sample.weights = {0, 0, 0, 1};
  request.sample.features.clear();
  CHECK(are_all_close(predict_at_zero(), {2.0 / 3, 1.0 / 3}));
}

}  // namespace coppice
