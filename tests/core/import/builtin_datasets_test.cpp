#include "import/builtin_datasets.h"

#include <cmath>

#include "core/import/table_helpers.h"

namespace coppice {
namespace {

Table load_builtin_table(std::string_view id, const GeneratorParams& params = {}) {
  return load_builtin_dataset(*find_builtin_dataset(id), params);
}

}  // namespace

TEST_CASE("every built-in dataset loads with the expected shape") {
  struct Shape {
    std::string_view id;
    std::size_t row_count, column_count, class_count;
  };
  constexpr Shape kShapes[] = {{"moons", 260, 3, 2},
                               {"circles", 260, 3, 2},
                               {"xor", 260, 3, 2},
                               {"spiral", 260, 3, 2},
                               {"blobs", 260, 3, 3},
                               {"imbalanced", 260, 3, 2},
                               {"hastie", 260, 11, 2},
                               {"sine", 260, 2, 0},
                               {"weather", 14, 5, 2},
                               {"mammals", 14, 6, 2},
                               {"watermelon-2", 17, 8, 2},
                               {"watermelon", 17, 10, 2},
                               {"watermelon-missing", 17, 8, 2},
                               {"loan", 15, 6, 2},
                               {"ten-points", 10, 2, 0},
                               {"ten-values", 10, 2, 0},
                               {"iris", 150, 5, 3},
                               {"wine", 178, 14, 3},
                               {"penguins-2", 342, 3, 3},
                               {"penguins", 344, 7, 3},
                               {"breast-cancer", 569, 31, 2},
                               {"diabetes", 442, 11, 0}};
  REQUIRE(get_builtin_datasets().size() == std::size(kShapes));
  for (std::size_t index = 0; index < get_builtin_datasets().size(); ++index) {
    const BuiltinDataset& dataset = get_builtin_datasets()[index];
    const Shape& expected = kShapes[index];
    INFO(std::string(expected.id));
    const Table table = load_builtin_dataset(dataset, {});
    CHECK(dataset.id == expected.id);
    CHECK(dataset.credit.empty() == (dataset.kind == DatasetKind::Generated));
    CHECK(table.row_count == expected.row_count);
    CHECK(table.columns.size() == expected.column_count);
    CHECK(table.columns.back().categories.size() == expected.class_count);
    CHECK(std::ranges::is_sorted(table.columns.back().categories, is_category_less));
    const bool has_id_column =
        expected.id == "loan" || expected.id == "mammals" || expected.id.starts_with("watermelon");
    CHECK(table.columns.front().is_identifier == has_id_column);
    CHECK(table.notices.size() == (has_id_column ? 1 : 0));
  }
  CHECK(find_builtin_dataset("nothing") == nullptr);
}

TEST_CASE("imbalanced has one rare row in twenty, and hastie's class follows its sum of squares") {
  CHECK(std::ranges::count(load_builtin_table("imbalanced").columns.back().values, 1) == 13);
  const Table hastie = load_builtin_table("hastie", {.row_count = 2000});
  std::vector<double> expected(hastie.row_count);
  for (std::size_t row = 0; row < hastie.row_count; ++row) {
    double sum_of_squares = 0;
    for (std::size_t column = 0; column < 10; ++column)
      sum_of_squares += std::pow(hastie.columns[column].values[row], 2);
    expected[row] = sum_of_squares > 9.34 ? 1 : 0;
  }
  CHECK(hastie.columns.back().values == expected);
  CHECK(std::abs(std::ranges::count(expected, 1) - 1000) < 70);
}

TEST_CASE("generators apply row_count, noise and seed") {
  const Table noiseless = load_builtin_table("moons", {.row_count = 4, .noise = 0});
  CHECK(join_cells(noiseless.columns[2]) == "lower|upper|lower|upper");
  CHECK(std::abs(std::hypot(noiseless.columns[0].values[1], noiseless.columns[1].values[1]) - 1) < 1e-3);

  const std::string prefix = join_cells(load_builtin_table("spiral", {.row_count = 9}).columns[0]);
  CHECK(join_cells(load_builtin_table("spiral").columns[0]).starts_with(prefix));
  CHECK(join_cells(load_builtin_table("spiral", {.row_count = 9, .seed = 2}).columns[0]) != prefix);

  const Table xor_table = load_builtin_table("xor", {.noise = 0});
  for (std::size_t row = 0; row < xor_table.row_count; ++row) {
    const bool same_sign = xor_table.columns[0].values[row] * xor_table.columns[1].values[row] > 0;
    CHECK(xor_table.columns[2].format_cell(row) == (same_sign ? "same" : "differ"));
  }
}

}  // namespace coppice
