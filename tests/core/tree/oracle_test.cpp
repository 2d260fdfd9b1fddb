// Builds trees on seeded random datasets and checks every candidate of every node against the oracle.
#include "oracle.h"

#include <map>

#include "ensemble/sampling.h"
#include "support/learning.h"
#include "tree/explain.h"
#include "tree/tree_builder.h"

namespace coppice {
namespace {

class TreeVerifier {
 public:
  explicit TreeVerifier(const TreeFitInput& input)
      : input_(&input), oracle_(input), tree_(unwrap(build_tree(input))), decisions_(tree_.size()) {
    replay_tree(
        input, tree_, [&](NodeId node, const SplitDecision& decision) { decisions_[node] = decision; },
        [](NodeId) {});
  }

  // Returns the number of splits verified.
  std::size_t verify_tree() {
    check_node(kRoot, oracle_.make_root_rows(), 0);
    std::size_t leaf_count = 1;
    for (std::size_t split_index = 0; split_index < tree_.get_split_count(); ++split_index) {
      const NodeId node = tree_.get_split_node(split_index);
      const auto found = open_nodes_.find(node);
      CHECK(found != open_nodes_.end());
      if (found == open_nodes_.end()) return split_index;
      const OpenNode parent = open_nodes_.extract(found).mapped();
      check_split(node, parent, leaf_count);
      leaf_count += tree_.get_branch_count(node) - 1;
      const std::vector<Oracle::WeightedRows> children =
          oracle_.partition_rows(parent.rows, parent.best.split);
      for (std::size_t branch = 0; branch < children.size(); ++branch)
        check_node(tree_.get_child(node, branch), children[branch], parent.depth + 1);
    }
    CHECK(tree_.get_leaf_count() == leaf_count);
    CHECK(leaf_count <= get_params().max_leaves);
    for (const auto& [node, unsplit] : open_nodes_) CHECK(!is_within_max_leaves(unsplit, leaf_count));
    normalize(gains_);
    CHECK(are_all_close(tree_.compute_feature_importances(gains_.size()), gains_, 1e-9));
    return tree_.get_split_count();
  }

 private:
  // A node that the oracle expects to be split.
  struct OpenNode {
    Oracle::WeightedRows rows;
    std::size_t depth;
    Oracle::ScoredSplit best;
    double weighted_gain;
  };

  [[nodiscard]] const TreeParams& get_params() const { return input_->params; }
  [[nodiscard]] bool is_second_order() const { return get_params().criterion == Criterion::SecondOrder; }
  [[nodiscard]] bool is_within_max_leaves(const OpenNode& node, std::size_t leaf_count) const {
    return leaf_count + node.best.split.branch_count - 1 <= get_params().max_leaves;
  }

  void check_node(NodeId node, const Oracle::WeightedRows& rows, std::size_t depth) {
    CAPTURE(node);
    CHECK(is_close(tree_.get_weight(node), oracle_.compute_weight(rows)));
    if (rows.empty()) {
      CHECK(std::ranges::equal(tree_.get_value(node), tree_.get_value(tree_.get_parent(node))));
      return;
    }
    CHECK(is_close(tree_.get_impurity(node), oracle_.compute_impurity(rows)));
    CHECK(are_all_close(tree_.get_value(node), oracle_.compute_value(rows)));
    if (oracle_.should_stop_before_search(rows, depth)) return;

    const double tolerance = oracle_.compute_tolerance(rows);
    const std::vector<Oracle::ScoredSplit> scored_splits = check_candidates(decisions_[node], rows);
    if (scored_splits.empty()) return;
    const Oracle::ScoredSplit best = select_best_split(scored_splits, tolerance);
    if (is_second_order() ? best.gain <= get_params().gamma + tolerance
                          : best.gain < get_params().min_gain - tolerance)
      return;
    const double gain = best.gain > tolerance ? best.gain : 0;
    open_nodes_[node] = {rows, depth, best, gain * (is_second_order() ? 1 : oracle_.compute_weight(rows))};
  }

  std::vector<Oracle::ScoredSplit> check_candidates(const SplitDecision& decision,
                                                    const Oracle::WeightedRows& rows) {
    std::vector<Oracle::ScoredSplit> scored_splits;
    std::size_t expected_feature_count = get_params().max_features;
    std::size_t draw_count = 0;
    for (const std::uint32_t feature : decision.sampled_features) {
      CAPTURE(feature);
      const auto found = std::ranges::find(decision.candidates, feature,
                                           [](const SplitCandidate& item) { return item.split.feature; });
      const SplitCandidate* candidate = found != decision.candidates.end() ? &*found : nullptr;
      if (get_params().random_thresholds) {
        if (!oracle_.is_limited_by_min_leaf(rows))
          CHECK((candidate != nullptr) == oracle_.is_usable(rows, feature));
      } else {
        check_is_best(candidate, rows, feature);
      }
      // Sampling continues past max_features until a usable feature is found.
      if (scored_splits.empty())
        expected_feature_count =
            std::max(expected_feature_count, ++draw_count + (candidate == nullptr ? 1 : 0));
      if (candidate == nullptr) continue;
      const std::optional<Oracle::ScoredSplit> scored = oracle_.evaluate_split(rows, candidate->split);
      CHECK(scored.has_value());
      if (!scored) continue;
      CHECK(is_close(candidate->gain, scored->gain));
      if (get_params().missing_rule == MissingRule::BestSide && !oracle_.has_missing(rows, feature))
        CHECK(candidate->split.missing_branch == oracle_.get_default_branch(rows, candidate->split));
      if (get_params().criterion == Criterion::GainRatio)
        CHECK(is_close(candidate->get_gain_ratio(), scored->gain_ratio, 1e-8));
      scored_splits.push_back(*scored);
    }
    CHECK(decision.sampled_features.size() ==
          std::min(expected_feature_count, input_->sample.features.size()));
    if (get_params().max_features == kNoLimit) CHECK(decision.sampled_features == input_->sample.features);
    return scored_splits;
  }

  void check_is_best(const SplitCandidate* candidate, const Oracle::WeightedRows& rows,
                     std::uint32_t feature) {
    const std::optional<Oracle::ScoredSplit> best = oracle_.find_best_split(rows, feature);
    const bool is_lower_bound = oracle_.is_best_gain_lower_bound(rows, feature);
    if (best || !is_lower_bound) CHECK(best.has_value() == (candidate != nullptr));
    if (!best || candidate == nullptr) return;
    const Split& split = candidate->split;
    CHECK(is_close(is_lower_bound ? std::min(candidate->gain, best->gain) : candidate->gain, best->gain));
    CHECK(split.kind == best->split.kind);
    if (split.kind != SplitKind::Subsets) {
      CHECK(split.threshold == best->split.threshold);
      CHECK(split.branch_count == best->split.branch_count);
      CHECK(split.missing_branch == best->split.missing_branch);
    } else if (get_params().missing_rule == MissingRule::MostCommon) {
      CHECK(split.missing_branch == split.get_branch(oracle_.compute_imputed_value(rows, feature)));
    }
  }

  [[nodiscard]] Oracle::ScoredSplit select_best_split(std::vector<Oracle::ScoredSplit> scored_splits,
                                                      double tolerance) const {
    const bool by_ratio = get_params().criterion == Criterion::GainRatio;
    if (by_ratio && get_params().require_mean_gain) {
      double mean = 0;
      for (const Oracle::ScoredSplit& scored : scored_splits) mean += scored.gain / scored_splits.size();
      std::erase_if(scored_splits,
                    [&](const Oracle::ScoredSplit& scored) { return scored.gain < mean - tolerance; });
    }
    const auto compute_ranking_score = [&](const Oracle::ScoredSplit& scored) {
      return !by_ratio ? scored.gain : scored.gain > tolerance ? scored.gain_ratio : 0;
    };
    const double best_score =
        compute_ranking_score(std::ranges::max(scored_splits, {}, compute_ranking_score));
    return *std::ranges::find_if(scored_splits, [&](const Oracle::ScoredSplit& scored) {
      return compute_ranking_score(scored) >= best_score - tolerance;
    });
  }

  void check_split(NodeId node, const OpenNode& expected, std::size_t leaf_count) {
    CAPTURE(node);
    CHECK(tree_.get_split(node).feature == expected.best.split.feature);
    CHECK(tree_.get_split(node).threshold == expected.best.split.threshold);
    gains_[expected.best.split.feature] += expected.weighted_gain;
    for (const auto& [other, other_node] : open_nodes_) {
      if (get_params().max_leaves != kNoLimit) {
        if (is_within_max_leaves(other_node, leaf_count))
          CHECK(other_node.weighted_gain <= expected.weighted_gain * (1 + 1e-9));
      } else if (get_params().order == GrowthOrder::BreadthFirst) {
        CHECK(other > node);
      } else {
        CHECK(other_node.depth <= expected.depth);
      }
    }
  }

  const TreeFitInput* input_;
  Oracle oracle_;
  Tree tree_;
  std::vector<SplitDecision> decisions_;
  std::map<NodeId, OpenNode> open_nodes_;
  Doubles gains_ = Doubles(DiscreteCopy + 1);
};

// Each limit applies to one tree in five.
void add_random_limits(TreeParams& params, Random& random) {
  const auto should_apply = [&] { return random.next_int(5) == 0; };
  if (should_apply()) params.max_depth = random.next_int(4);
  if (should_apply()) params.max_leaves = 1 + random.next_int(9);
  if (should_apply()) params.min_split = 3 + random.next_int(8);
  if (should_apply()) params.min_leaf = 2 + random.next_int(4);
  if (should_apply()) params.min_leaf = 0;
  if (should_apply()) params.order = GrowthOrder::DepthFirst;
  if (params.criterion == Criterion::SecondOrder) return;
  if (should_apply())
    params.min_gain = random.next_uniform() / (params.criterion == Criterion::SquaredError ? 100 : 8);
  if (should_apply()) params.purity = 0.8;
  if (should_apply()) params.require_mean_gain = false;
}

// Selects uniform weights, a bootstrap sample or boosting weights.
void randomize_sample(RowSample& sample, Random& random) {
  const std::uint32_t kind = random.next_int(3);
  if (kind == 1) sample = make_sample_from_draws(sample, sample_rows(sample, 1, true, random));
  if (kind == 2) {
    for (double& weight : sample.weights) weight = (1 + random.next_int(4)) / 70.0;
  }
}

// For each seed, calls `adjust` on a random TreeFitInput and verifies the resulting tree.
template <class Adjust>
void verify_random_trees(std::size_t class_count, Seed seed_count, Adjust adjust) {
  std::size_t split_count = 0;
  for (Seed seed = 0; seed < seed_count; ++seed) {
    CAPTURE(class_count);
    CAPTURE(seed);
    Random random(Random::derive_seed(class_count, seed));
    const PreparedDataPtr data = make_random_data(
        {8 + random.next_int(36), class_count, random.next_int(3) * 0.15}, random.next_uint64());
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart"})");
    input.params.missing_rule = static_cast<MissingRule>(random.next_int(3));
    randomize_sample(input.sample, random);
    adjust(input, seed, random);
    if (input.params.multiway_splits && input.params.missing_rule == MissingRule::BestSide)
      input.params.missing_rule = MissingRule::Fractional;
    add_random_limits(input.params, random);
    split_count += TreeVerifier(input).verify_tree();
  }
  CHECK(split_count > seed_count);
}

}  // namespace

TEST_CASE("classification trees match the oracle under every criterion") {
  for (const std::size_t class_count : {2, 3, 6}) {
    verify_random_trees(class_count, 64, [](TreeFitInput& input, Seed seed, Random&) {
      input.params.criterion = static_cast<Criterion>(seed % 4);
      input.params.multiway_splits = seed / 4 % 2 == 0;
    });
  }
}

TEST_CASE("regression trees match the oracle") {
  verify_random_trees(
      0, 40, [](TreeFitInput& input, Seed seed, Random&) { input.params.multiway_splits = seed % 3 == 0; });
}

TEST_CASE("random forest and extra trees members match the oracle on their sampled features") {
  for (const std::size_t class_count : {0, 2, 3}) {
    verify_random_trees(class_count, 36, [](TreeFitInput& input, Seed seed, Random& random) {
      input.seed = seed;
      input.params.max_features = 1 + random.next_int(3);
      input.params.random_thresholds = seed % 2 == 0;
      sample_features(input.sample, 0.8, random);
    });
  }
}

TEST_CASE("second-order trees match the oracle, exact and binned") {
  verify_random_trees(0, 60, [](TreeFitInput& input, Seed seed, Random& random) {
    input.params = {.criterion = Criterion::SecondOrder,
                    .missing_rule = MissingRule::BestSide,
                    .lambda = 0.5 * random.next_int(3),
                    .gamma = 0.02 * random.next_int(2),
                    .min_child_weight = 0.5 * random.next_int(3),
                    .max_bins = seed % 2 == 0 ? 0 : 2 + random.next_int(8)};
    input.sample.weights.assign(input.sample.counts.begin(), input.sample.counts.end());
    for (double& gradient : input.targets) {
      gradient -= 0.7;
      input.hessians.push_back(seed % 3 == 0 ? 1 : 0.05 + random.next_uniform() / 5);
    }
  });
}

TEST_CASE("trees match the oracle on datasets large enough for presorting and histograms") {
  for (Seed seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_second_order = seed % 4 == 1;
    const PreparedDataPtr data = make_random_data(
        {110, is_second_order ? 0 : static_cast<std::size_t>(seed % 4), seed % 3 == 0 ? 0.1 : 0}, seed);
    TreeFitInput input = make_test_tree_input(data, R"({"type": "cart", "max_depth": 4})");
    randomize_sample(input.sample, random);
    input.params.min_leaf = seed % 5 == 0 ? 3 : 1;
    input.params.multiway_splits = seed % 8 == 6;
    if (seed % 12 == 3 || seed == 12) input.params.missing_rule = MissingRule::BestSide;
    if (is_second_order) {
      input.params = {.criterion = Criterion::SecondOrder,
                      .missing_rule = MissingRule::BestSide,
                      .max_depth = 4,
                      .lambda = 1,
                      .max_bins = seed % 8 == 1 ? 0U : 16U};
      input.sample.weights.assign(input.sample.counts.begin(), input.sample.counts.end());
      for (double& gradient : input.targets) {
        gradient -= 0.7;
        input.hessians.push_back(0.05 + random.next_uniform() / 5);
      }
    }
    CHECK(TreeVerifier(input).verify_tree() > 1);
  }
}

TEST_CASE("the root of a large dataset matches the oracle with histogram and bucket sorting") {
  for (const std::size_t class_count : {0, 2, 4}) {
    const PreparedDataPtr data = make_random_data({250, class_count, 0.1});
    CHECK(TreeVerifier(make_test_tree_input(data, R"({"type": "cart", "max_depth": 1})")).verify_tree() == 1);
  }
}

}  // namespace coppice
