#include "document/dataset_defaults.h"
#include "features/tree/impurity_chart.h"
#include "features/tree/node_histogram.h"
#include "figures/nearest_rows.h"
#include "web/features/explanation_helpers.h"

namespace coppice {

TEST_CASE("impurity chart: the drop from the node to its children's mean is the gain") {
  const PreparedDataPtr data = load_textbook_data("weather");
  const auto tree = fit_tree_view_model(data, R"({"type": "id3"})");
  const LineChart chart = make_impurity_chart(data->schema, tree->get_full_tree(), kRoot, Criterion::Entropy);
  CHECK(chart.marks.size() == 5);
  CHECK(format_fixed(chart.marks.front().y, 3) == "0.940");
  CHECK(format_fixed(chart.marks.front().y - chart.marks.back().y, 3) == "0.247");
  CHECK(chart.marks.back().x == doctest::Approx(chart.marks.front().x));
  CHECK(Doubles{chart.series[0].ys[50], chart.series[1].ys[50], chart.series[2].ys[50]} ==
        Doubles{1, 0.5, 0.5});
}

TEST_CASE("node histogram: the bins left of the threshold hold the left child's rows") {
  const auto tree = fit_tree_view_model(load_textbook_data("iris"), R"({"type": "cart"})");
  const NodeHistogram histogram(tree->get_fit_input(), tree->get_full_tree(), kRoot);
  std::array<Doubles, 2> counts{Doubles(3), Doubles(3)};
  for (std::size_t index = 0; index < histogram.weights.size(); ++index)
    counts[index / 3 < histogram.threshold_bin ? 0 : 1][index % 3] += histogram.weights[index];
  CHECK(counts[0] == Doubles{50, 0, 0});
  CHECK(counts[1] == Doubles{0, 50, 50});
}

TEST_CASE("nearest rows: the region under a point has the class that the tree predicts for it") {
  const PreparedDataPtr data = load_textbook_data("penguins");
  const auto view_model = fit_tree_view_model(data, R"({"type": "cart", "max_depth": 3})");
  const Tree& tree = view_model->get_full_tree();
  const auto find_feature = [&](std::string_view prefix) -> std::size_t {
    return std::ranges::find_if(data->schema.features,
                                [&](const Feature& feature) { return feature.name.starts_with(prefix); }) -
           data->schema.features.begin();
  };
  const auto slice = std::make_shared<FeatureSlice>(*data, find_feature("flipper"), find_feature("body"),
                                                    compute_median_row(*data));
  fill_from_nearest_rows(*slice, *data);
  const std::size_t width = slice->cell_resolution;
  const auto classify = [&](std::span<const double> row) {
    Doubles outputs(tree.get_output_count());
    tree.predict({row, row.size()}, outputs);
    return tree.select_class(outputs);
  };
  const auto to_cell = [&](const Axis& axis, double value) -> std::size_t {
    return (value - axis.min) / (axis.max - axis.min) * width;
  };
  std::size_t mismatch_count = 0;
  for (std::size_t index = 0; index < data->train.size(); ++index) {
    const std::span<const double> row = data->train.get_row(index);
    const double x = row[slice->x_feature];
    const double y = row[slice->y_feature.value_or(0)];
    if (is_missing(x + y)) continue;
    const std::size_t cell = to_cell(slice->y_axis, y) * width + to_cell(slice->x_axis, x);
    mismatch_count +=
        classify(std::span(slice->cell_rows).subspan(cell * row.size(), row.size())) != classify(row);
  }
  // Only rows that share a cell with a row of another class can differ.
  CHECK(mismatch_count < data->train.size() / 15);
}

TEST_CASE("boundaries: adjacent edges between two labels merge into one line") {
  const std::vector<Rect> lines = trace_boundaries(Doubles{0, 1, 1, 1, 0, 1, 1, 1}, 4);
  CHECK(lines.size() == 1);
  CHECK(lines.at(0).left == 0.25);
  CHECK(lines.at(0).get_width() == 0);
  CHECK(std::abs(lines.at(0).get_height()) == 1);
}

TEST_CASE("text: an emoji sequence and a right-to-left phrase are each one cluster") {
  for (const std::string_view cluster : {"a", "中", "👩‍🔬", "👍🏽", "🇨🇳", "שלום עולם", "גיל (שנים)"})
    CHECK(measure_cluster(std::string(cluster) + " x") == cluster.size());
}

}  // namespace coppice
