// SubtreeGrower runs only in a batch build, so an incremental build is its reference.
#include "tree/kernels/subtree_grower.h"

#include "ensemble/sampling.h"
#include "support/learning.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

// The random dataset with its categories as numbers, and with more columns, one of them constant.
PreparedDataPtr make_numeric_data(const RandomDataSpec& spec, Seed seed) {
  constexpr std::size_t kFeatureCount = 11;
  Dataset dataset = make_random_dataset(spec, seed);
  dataset.schema.features.assign(kFeatureCount, Feature{"x"});
  dataset.test = {.feature_count = kFeatureCount};
  Random random(seed);
  Doubles values;
  for (std::size_t row = 0; row < spec.row_count; ++row) {
    values.append_range(dataset.train.get_row(row));
    values.push_back(7);
    while (values.size() % kFeatureCount != 0) values.push_back(random.next_normal());
  }
  dataset.train.values = std::move(values);
  dataset.train.feature_count = kFeatureCount;
  return make_prepared_data(std::move(dataset));
}

void check_builds_agree(const TreeFitInput& input) {
  CHECK(SubtreeGrower::make_if_supported(input) != nullptr);
  const Tree tree = unwrap(build_tree(input));
  TreeBuilder builder(input, TreeBuilder::Mode::Incremental);
  builder.run_until(Deadline::make_unlimited());
  const Tree& expected = builder.get_tree();
  CHECK(tree.size() == expected.size());
  if (tree.size() != expected.size()) return;
  std::size_t mismatch_count = 0;
  for (NodeId node = kRoot; node < tree.size(); ++node) {
    const auto describe_node = [node](const Tree& owner) {
      const Split split = owner.get_split(node);
      return std::tuple(owner.get_child(node, 0), split.feature, split.threshold, split.missing_branch,
                        owner.get_weight(node), owner.get_impurity(node), owner.get_value(node).back());
    };
    mismatch_count += describe_node(tree) != describe_node(expected) ? 1 : 0;
  }
  CHECK(mismatch_count == 0);
  CHECK(are_all_close(tree.compute_feature_importances(11), expected.compute_feature_importances(11)));
}

}  // namespace

TEST_CASE("the subtree kernel grows the same trees as the general builder") {
  Seed seed = 0;
  for (const std::size_t class_count : {0, 2, 5}) {
    for (const std::size_t row_count : {2, 25, 700}) {
      const PreparedDataPtr data = make_numeric_data({row_count, class_count}, ++seed);
      for (const std::uint32_t max_features : {1U, 3U, 6U, kNoLimit}) {
        for (const bool random_thresholds : {false, true}) {
          CAPTURE(++seed);
          TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
          input.seed = seed;
          input.params.max_features = max_features;
          input.params.random_thresholds = random_thresholds;
          input.params.missing_rule = static_cast<MissingRule>(seed % 3);
          if (seed % 5 == 0) input.params.order = GrowthOrder::DepthFirst;
          if (seed % 7 == 0) input.params.max_depth = 4;
          if (seed % 11 < 2) input.params.min_split = 6;
          Random random(seed);
          if (seed % 3 != 0)
            input.sample = make_sample_from_draws(input.sample, sample_rows(input.sample, 1, true, random));
          check_builds_agree(input);
        }
      }
    }
  }
}

TEST_CASE("the lane sorter orders every lane by code, at each size") {
  constexpr int kPayloadBits = 3;
  Random random(1);
  LaneSorter sorter;
  for (std::size_t count = 2; count < 700; count += 1 + count / LaneSorter::kMaxNetworkSize * 40) {
    const int code_bits = 1 + static_cast<int>(count % 24);
    const std::span keys(sorter.allocate_keys(count), count * kLaneCount);
    std::array<std::vector<std::int32_t>, kLaneCount> expected;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      keys[index] = static_cast<std::int32_t>(random.next_int(1 << (code_bits + kPayloadBits)));
      expected[index % kLaneCount].push_back(keys[index] >> kPayloadBits);
    }
    for (std::vector<std::int32_t>& codes : expected) std::ranges::sort(codes);
    const std::int32_t* sorted_keys = sorter.sort_keys(count, kPayloadBits, code_bits);
    std::array<std::vector<std::int32_t>, kLaneCount> actual;
    for (std::size_t index = 0; index < keys.size(); ++index)
      actual[index % kLaneCount].push_back(sorted_keys[index] >> kPayloadBits);
    CAPTURE(count);
    CHECK(actual == expected);
  }
}

}  // namespace coppice
