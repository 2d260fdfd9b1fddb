#include "support/random.h"

#include <doctest/doctest.h>

#include <array>
#include <map>

namespace coppice {

TEST_CASE("the generator is SplitMix64, on which every saved experiment depends") {
  Random random(0);
  CHECK(random.next_uint64() == 0xe220a8397b1dcdafULL);
  CHECK(random.next_uint64() == 0x6e789e6aa1b965f4ULL);
}

TEST_CASE("shuffle produces every permutation with about equal frequency") {
  std::map<std::array<int, 3>, int> permutation_counts;
  for (Seed index = 0; index < 6000; ++index) {
    std::array items{1, 2, 3};
    Random(Random::derive_seed(1, index)).shuffle(std::span<int>(items));
    ++permutation_counts[items];
  }
  CHECK(permutation_counts.size() == 6);
  for (const auto& [permutation, count] : permutation_counts) CHECK(std::abs(count - 1000) < 100);
}

}  // namespace coppice
