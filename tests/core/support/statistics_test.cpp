#include "support/statistics.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("a weighted quantile equals the quantile of the values repeated by weight") {
  Random random(1);
  for (int iteration = 0; iteration < 200; ++iteration) {
    std::vector<WeightedValue> items;
    Doubles repeated;
    for (std::uint32_t remaining = 1 + random.next_int(12); remaining > 0; --remaining) {
      const std::uint32_t repeat_count = 1 + random.next_int(3);
      items.push_back({1.0 * random.next_int(9), repeat_count / 7.0});
      repeated.insert(repeated.end(), repeat_count, items.back().value);
    }
    std::ranges::sort(repeated);
    for (const std::size_t tenths : {1, 5, 9}) {
      const std::size_t index = tenths * repeated.size() / 10;
      const bool is_on_boundary = tenths * repeated.size() % 10 == 0;
      CHECK(compute_weighted_quantile(items, tenths / 10.0) ==
            (is_on_boundary ? (repeated[index - 1] + repeated[index]) / 2 : repeated[index]));
    }
  }
  CHECK(is_missing(compute_weighted_quantile({}, 0.5)));
}

TEST_CASE("argmax treats rounding differences as ties and returns the lower index") {
  CHECK(argmax(Doubles{0.3, 0.1 + 0.2}) == 0);
  CHECK(argmax(Doubles{0.3, 0.3001, 0.3001}) == 1);
}

}  // namespace coppice
