// FeatureSplitter's search on categorical features.
#include <algorithm>
#include <array>

#include "support/scratch.h"
#include "support/statistics.h"
#include "tree/feature_splitter.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxExhaustiveCategories = 10;
// Up to this size, a branchless O(n²) rank sort is faster than std::sort.
constexpr std::size_t kMaxRankSortCategories = 12;

}  // namespace

std::optional<SplitCandidate> FeatureSplitter::find_categorical_split(Random& random) {
  const TreeParams& params = input_->params;
  sorted_ = sort_samples();
  const std::optional<std::uint32_t> imputed_code =
      params.missing_rule == MissingRule::MostCommon ? impute_most_common() : std::nullopt;
  compute_category_stats();
  if (category_count_ < (params.missing_rule == MissingRule::BestSide ? 1U : 2U)) return std::nullopt;
  compute_usable_stats();

  std::optional<SplitCandidate> best;
  if (params.multiway_splits) {
    best = evaluate_multiway_split();
  } else if (params.random_thresholds || input_->get_output_count() <= 2) {
    best = find_ordered_subset_split(random);
  } else {
    best = find_enumerated_subset_split();
  }
  if (best && imputed_code) best->split.missing_branch = best->split.get_branch(*imputed_code);
  return best;
}

// Assigns the code with the largest weight to the missing rows, and returns that code.
std::optional<std::uint32_t> FeatureSplitter::impute_most_common() {
  compute_category_stats();
  if (category_count_ == 0) return std::nullopt;
  const CategoryStats* most_common = categories_.data();
  for (const CategoryStats& category : std::span(categories_).first(category_count_)) {
    if (category.stats.weight > most_common->stats.weight * (1 + kTieTolerance)) most_common = &category;
  }
  const std::span<SampleKey> keys = sorted_.keys;
  const auto insert_position = std::ranges::upper_bound(keys, most_common->code, {}, &SampleKey::code);
  for (SampleKey& key : keys.subspan(sorted_.known_count)) key.code = most_common->code;
  std::rotate(insert_position, keys.begin() + sorted_.known_count, keys.end());
  sorted_.known_count = keys.size();
  return most_common->code;
}

void FeatureSplitter::compute_category_stats() {
  category_count_ = 0;
  const std::span<const SampleKey> keys = sorted_.keys.first(sorted_.known_count);
  for (std::size_t index = 0; index < keys.size();) {
    if (category_count_ == categories_.size()) categories_.emplace_back();
    CategoryStats& category = categories_[category_count_++];
    category.code = keys[index].code;
    category.stats.reset(evaluator_->get_tracked_class_count());
    category.first_key = index;
    do {
      category.stats.add(sorted_.get_sample(keys[index++]));
    } while (index < keys.size() && keys[index].code == category.code);
    category.end_key = index;
  }
}

std::optional<SplitCandidate> FeatureSplitter::evaluate_multiway_split() {
  double weighted_gain = -evaluator_->compute_proxy_score(*usable_stats_);
  std::size_t valid_branch_count = 0;
  std::vector<double> weights;
  for (const CategoryStats& category : std::span(categories_).first(category_count_)) {
    weighted_gain += evaluator_->compute_proxy_score(category.stats);
    valid_branch_count += evaluator_->is_large_enough(category.stats, scan_options_.min_leaf) ? 1 : 0;
    weights.push_back(category.stats.weight);
  }
  if (valid_branch_count < 2) return std::nullopt;
  if (!evaluator_->get_regressors().empty()) weighted_gain = compute_multiway_linear_gain();
  return make_candidate(
      {.feature = feature_, .kind = SplitKind::Multiway, .branch_count = column_->code_count}, weighted_gain,
      weights);
}

double FeatureSplitter::compute_multiway_linear_gain() const {
  LeastSquaresFitter parent_fitter(input_->data->get_rows(), evaluator_->get_regressors());
  LeastSquaresFitter child_fitter = parent_fitter;
  double child_error = 0;
  for (std::size_t index = 0; index < sorted_.known_count; ++index) {
    parent_fitter.add_sample(sorted_.get_sample(sorted_.keys[index]));
    child_fitter.add_sample(sorted_.get_sample(sorted_.keys[index]));
    if (index + 1 < sorted_.known_count && sorted_.keys[index + 1].code == sorted_.keys[index].code) continue;
    child_error += child_fitter.get_squared_error();
    child_fitter.clear();
  }
  return parent_fitter.get_squared_error() - child_error;
}

// For binary classification and regression, the best subset is a prefix of the categories sorted by mean
// target, so the numeric scan finds it. Extra trees use a random order and split position.
std::optional<SplitCandidate> FeatureSplitter::find_ordered_subset_split(Random& random) {
  const std::span<std::uint32_t> order(ensure_size(category_order_, category_count_), category_count_);
  for (std::uint32_t position = 0; position < category_count_; ++position) order[position] = position;
  // With one category, the only split is known versus missing.
  const bool is_random = input_->params.random_thresholds && category_count_ > 1;
  if (is_random) {
    random.shuffle(order);
    const std::uint32_t last_left = random.next_int(category_count_ - 1);
    for (std::uint32_t position = 0; position < category_count_; ++position)
      categories_[order[position]].rank = position > last_left ? 1 : 0;
  } else {
    sort_categories_by_mean(order);
    for (std::uint32_t position = 0; position < category_count_; ++position)
      categories_[order[position]].rank = position;
  }

  // Reorder the keys by `order`, and replace each code with its category's rank.
  const std::span<SampleKey> known_keys = sorted_.keys.first(sorted_.known_count);
  SampleKey* out = ensure_size(key_buffer_, known_keys.size());
  for (const std::uint32_t index : order) {
    const CategoryStats& category = categories_[index];
    for (std::size_t position = category.first_key; position < category.end_key; ++position)
      *out++ = {category.rank, known_keys[position].sample_index};
  }
  std::copy(key_buffer_.data(), out, known_keys.begin());

  const SplitPoint point = is_random ? scan_random_split(random) : find_best_point();
  if (!point.is_valid()) return std::nullopt;
  return make_subset_candidate(
      point, [&](std::size_t category) { return categories_[category].rank <= point.lower_code; });
}

void FeatureSplitter::sort_categories_by_mean(std::span<std::uint32_t> order) {
  // Means are quantized to `resolution`, too small to affect a gain, so that rounding error does not
  // determine their order.
  const double resolution = std::sqrt(scan_options_.tolerance / node_->stats.weight) / 1024;
  double* const means = ensure_size(values_, category_count_);
  for (std::size_t index = 0; index < category_count_; ++index) {
    const SampleStats& stats = categories_[index].stats;
    const double mean = (stats.class_weights.empty() ? stats.sum : stats.class_weights.back()) / stats.weight;
    means[index] = std::isnan(mean) ? 0 : std::isnormal(resolution) ? std::rint(mean / resolution) : mean;
  }
  const auto precedes = [means](std::uint32_t a, std::uint32_t b) {
    return static_cast<bool>((means[a] < means[b]) | ((means[a] == means[b]) & (a < b)));
  };
  if (order.size() > kMaxRankSortCategories) {
    std::ranges::sort(order, precedes);
    return;
  }
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    std::size_t rank = 0;
    for (std::uint32_t other = 0; other < order.size(); ++other) rank += precedes(other, index) ? 1 : 0;
    order[rank] = index;
  }
}

std::optional<SplitCandidate> FeatureSplitter::find_enumerated_subset_split() {
  // `subset` encodes a bit mask of the left categories or, above kMaxExhaustiveCategories, the index of the
  // only left category.
  const bool is_exhaustive = category_count_ <= kMaxExhaustiveCategories;
  const std::size_t subset_count =
      is_exhaustive ? (std::size_t{1} << (category_count_ - 1)) - 1 : category_count_;
  const auto goes_left = [&](std::size_t subset, std::size_t category) {
    return subset == subset_count ||
           (is_exhaustive ? (((2 * subset + 1) >> category) & 1) != 0 : category == subset);
  };
  const bool assigns_missing = input_->params.missing_rule == MissingRule::BestSide && has_missing_rows();
  SampleStats missing_stats;
  if (assigns_missing) {
    missing_stats.reset(evaluator_->get_tracked_class_count());
    for (const SampleKey& key : sorted_.keys.subspan(sorted_.known_count))
      missing_stats.add(sorted_.get_sample(key));
  }
  // Summed from the same rounded terms as each subset's mass, so that their difference is exact.
  double total_mass = missing_stats.mass;
  for (const CategoryStats& category : std::span(categories_).first(category_count_))
    total_mass += category.stats.mass;

  const double parent_score = evaluator_->compute_proxy_score(*usable_stats_);
  SplitPoint best;
  std::size_t best_subset = 0;
  const auto try_subset = [&](std::size_t subset, int missing_branch) {
    const std::optional<double> score = score_against_remainder(left_stats_, total_mass);
    if (!score || *score - parent_score <= best.weighted_gain + scan_options_.tolerance) return;
    best = {.weighted_gain = *score - parent_score,
            .left_weight = left_stats_.weight,
            .missing_branch = missing_branch};
    best_subset = subset;
  };
  // The extra subset contains every category, so only the missing rows go right.
  for (std::size_t subset = 0; subset < subset_count + (assigns_missing ? 1 : 0); ++subset) {
    left_stats_.reset(evaluator_->get_tracked_class_count());
    const bool is_single_category = !is_exhaustive && subset < subset_count;
    for (std::size_t category = is_single_category ? subset : 0;
         category < (is_single_category ? subset + 1 : category_count_); ++category) {
      if (goes_left(subset, category)) left_stats_.add(categories_[category].stats);
    }
    try_subset(subset, assigns_missing ? 1 : kNoBranch);
    if (!assigns_missing || subset == subset_count) continue;
    left_stats_.add(missing_stats);
    try_subset(subset, 0);
  }
  if (!best.is_valid()) return std::nullopt;
  return make_subset_candidate(best, [&](std::size_t category) { return goes_left(best_subset, category); });
}

// Returns the summed proxy scores of `left` and the remaining usable rows, or nullopt if either is too small.
std::optional<double> FeatureSplitter::score_against_remainder(const SampleStats& left, double total_mass) {
  right_stats_.reset(evaluator_->get_tracked_class_count());
  right_stats_.mass = std::max(0.0, total_mass - left.mass);
  for (std::size_t k = 0; k < right_stats_.class_weights.size(); ++k) {
    right_stats_.class_weights[k] = std::max(0.0, usable_stats_->class_weights[k] - left.class_weights[k]);
    right_stats_.weight += right_stats_.class_weights[k];
  }
  if (!evaluator_->is_large_enough(left, scan_options_.min_leaf) ||
      !evaluator_->is_large_enough(right_stats_, scan_options_.min_leaf))
    return std::nullopt;
  return evaluator_->compute_proxy_score(left) + evaluator_->compute_proxy_score(right_stats_);
}

// Branch 0 always contains the category with the lowest code.
template <class GoesLeft>
SplitCandidate FeatureSplitter::make_subset_candidate(const SplitPoint& point, GoesLeft goes_left) const {
  const bool first_is_left = goes_left(0);
  Split split{.feature = feature_, .kind = SplitKind::Subsets};
  split.routes.reserve(category_count_);
  for (std::size_t category = 0; category < category_count_; ++category) {
    split.routes.push_back({categories_[category].code, goes_left(category) == first_is_left ? 0U : 1U});
  }
  if (input_->params.missing_rule == MissingRule::BestSide) {
    split.missing_branch =
        point.missing_branch != kNoBranch
            ? static_cast<int>((point.missing_branch == 0) != first_is_left)
            : get_default_branch(first_is_left ? point.left_weight
                                               : usable_stats_->weight - point.left_weight);
  }
  return make_candidate(std::move(split), point.weighted_gain,
                        std::array{point.left_weight, usable_stats_->weight - point.left_weight});
}

}  // namespace coppice
