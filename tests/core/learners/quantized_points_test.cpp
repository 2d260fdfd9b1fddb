#include "learners/quantized_points.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE(
    "the quantized prefilter accepts a point exactly at the distance bound and rejects distant points") {
  Random random(5);
  for (const std::size_t column_count : {1, 7, 20, 131, 1999}) {
    for (const double scale : {0.003, 2.0, 1e6}) {
      Doubles values(12 * column_count);
      for (double& value : values) value = scale * (2 * random.next_uniform() - 1);
      const QuantizedPoints points(values, column_count);
      const std::vector<std::int16_t> query = points.quantize_query(values.data());
      for (std::size_t index = 0; index < 12; ++index) {
        double distance = 0;
        for (std::size_t column = 0; column < column_count; ++column)
          distance += std::pow(values[index * column_count + column] - values[column], 2);
        CHECK((points.find_next_candidates(query.data(), points.compute_distance_bound(distance), index / 4,
                                           index / 4 + 1)
                       .point_mask >>
                   index % 4 &
               1) == 1);
      }
      if (column_count >= 20 && scale > 1)
        CHECK(points.find_next_candidates(query.data(), points.compute_distance_bound(1), 1, 3).block_index ==
              3);
    }
  }
}

}  // namespace coppice
