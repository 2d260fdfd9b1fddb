#include "oracle.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace coppice {

double Oracle::get_feature_value(const WeightedRow& weighted_row, std::uint32_t feature) const {
  return input_->data->get_rows().get_value(weighted_row.row, feature);
}

double Oracle::compute_weight(const WeightedRow& weighted_row) const {
  return weighted_row.fraction * input_->sample.weights[weighted_row.row];
}

double Oracle::compute_weight(const WeightedRows& rows) const {
  double total = 0;
  for (const WeightedRow& weighted_row : rows) total += compute_weight(weighted_row);
  return total;
}

double Oracle::compute_weighted_sum(const WeightedRows& rows, const std::vector<double>& per_row) const {
  double total = 0;
  for (const WeightedRow& weighted_row : rows)
    total += compute_weight(weighted_row) * per_row[weighted_row.row];
  return total;
}

double Oracle::compute_mass(const WeightedRows& rows) const {
  double total = 0;
  for (const WeightedRow& weighted_row : rows)
    total += weighted_row.fraction * input_->sample.counts[weighted_row.row];
  return total;
}

bool Oracle::reaches_mass(const WeightedRows& rows, double limit) const {
  return compute_mass(rows) >= limit * (1 - 1e-6);
}

bool Oracle::has_one_target(const WeightedRows& rows) const {
  return std::ranges::all_of(rows, [&](const WeightedRow& weighted_row) {
    return input_->targets[weighted_row.row] == input_->targets[rows[0].row];
  });
}

// Whether some class leaves less than min(1, min_leaf) of mass outside it.
bool Oracle::is_almost_pure(const WeightedRows& rows) const {
  for (std::size_t label = 0; input_->has_classes() && label < input_->get_output_count(); ++label) {
    WeightedRows others = rows;
    std::erase_if(
        others, [&](const WeightedRow& weighted_row) { return input_->targets[weighted_row.row] == label; });
    if (!reaches_mass(others, std::min(1U, get_params().min_leaf))) return true;
  }
  return false;
}

bool Oracle::has_missing(const WeightedRows& rows, std::uint32_t feature) const {
  return std::ranges::any_of(rows, [&](const WeightedRow& weighted_row) {
    return is_missing(get_feature_value(weighted_row, feature));
  });
}

bool Oracle::is_usable(const WeightedRows& rows, std::uint32_t feature) const {
  WeightedRows known = rows;
  std::erase_if(known, [&](const WeightedRow& weighted_row) {
    return is_missing(get_feature_value(weighted_row, feature));
  });
  if (get_params().missing_rule == MissingRule::Fractional && has_one_target(known)) return false;
  const bool can_isolate_missing =
      get_params().missing_rule == MissingRule::BestSide && has_missing(rows, feature);
  return get_distinct_values(rows, feature).size() > (can_isolate_missing ? 0 : 1);
}

bool Oracle::is_limited_by_min_leaf(const WeightedRows& rows) const {
  return std::ranges::any_of(
      rows, [&](const WeightedRow& weighted_row) { return weighted_row.fraction < get_params().min_leaf; });
}

int Oracle::get_default_branch(const WeightedRows& rows, const Split& split) const {
  const std::vector<WeightedRows> branches = partition_rows(rows, split);
  return is_second_order() || compute_weight(branches[0]) > compute_weight(branches[1]) * (1 + 1e-12) ? 0 : 1;
}

Oracle::WeightedRows Oracle::make_root_rows() const {
  WeightedRows rows;
  for (std::uint32_t row = 0; row < input_->targets.size(); ++row) {
    if (input_->sample.counts[row] > 0) rows.push_back({row, 1});
  }
  return rows;
}

std::vector<double> Oracle::compute_value(const WeightedRows& rows) const {
  if (is_second_order())
    return {-compute_weighted_sum(rows, input_->targets) /
            (compute_weighted_sum(rows, input_->hessians) + get_params().lambda)};
  const double total = compute_weight(rows);
  if (!input_->has_classes()) return {compute_weighted_sum(rows, input_->targets) / total};
  std::vector<double> outputs(input_->get_output_count());
  for (const WeightedRow& weighted_row : rows)
    outputs[static_cast<std::size_t>(input_->targets[weighted_row.row])] += compute_weight(weighted_row);
  for (double& probability : outputs) probability /= total;
  return outputs;
}

double Oracle::compute_impurity(const WeightedRows& rows) const {
  const std::vector<double> outputs = compute_value(rows);
  if (is_second_order()) return outputs[0] * compute_weighted_sum(rows, input_->targets);
  if (get_params().criterion == Criterion::Error) return 1 - std::ranges::max(outputs);
  double total = 0;
  if (get_params().criterion == Criterion::SquaredError) {
    for (const WeightedRow& weighted_row : rows)
      total += compute_weight(weighted_row) * std::pow(input_->targets[weighted_row.row] - outputs[0], 2);
    return total / compute_weight(rows);
  }
  for (const double p : outputs) {
    if (p > 0) total += get_params().criterion == Criterion::Gini ? p * (1 - p) : -p * std::log2(p);
  }
  return total;
}

double Oracle::compute_tolerance(const WeightedRows& rows) const {
  return 1e-12 * (is_second_order() ? 1 : compute_impurity(rows));
}

bool Oracle::should_stop_before_search(const WeightedRows& rows, std::size_t depth) const {
  // Equal gradients can still gain from a split, by their hessians, unless they are all zero.
  const double pure_target = is_second_order() ? 0 : input_->targets[rows[0].row];
  const auto has_pure_target = [&](const WeightedRow& weighted_row) {
    return input_->targets[weighted_row.row] == pure_target;
  };
  // With a min_leaf of 0, min_split counts any fraction of a row as a row.
  WeightedRows included = rows;
  for (WeightedRow& weighted_row : included)
    weighted_row.fraction = get_params().min_leaf == 0 ? 1 : weighted_row.fraction;
  return std::ranges::all_of(rows, has_pure_target) || depth >= get_params().max_depth ||
         !reaches_mass(included, get_params().min_split) || !reaches_mass(rows, 1) || is_almost_pure(rows) ||
         (input_->has_classes() && std::ranges::max(compute_value(rows)) >= get_params().purity - 1e-12);
}

std::vector<Oracle::WeightedRows> Oracle::partition_rows(const WeightedRows& rows, const Split& split) const {
  std::vector<WeightedRows> branches(split.branch_count);
  WeightedRows missing_rows;
  for (const WeightedRow& weighted_row : rows) {
    const int branch = split.get_branch(get_feature_value(weighted_row, split.feature));
    (branch >= 0 ? branches[branch] : missing_rows).push_back(weighted_row);
  }
  for (WeightedRows& branch : branches) {
    if (branch.empty()) continue;
    const double fraction = compute_weight(branch) / (compute_weight(rows) - compute_weight(missing_rows));
    for (const WeightedRow& weighted_row : missing_rows)
      branch.push_back({weighted_row.row, weighted_row.fraction * fraction});
  }
  return branches;
}

std::optional<Oracle::ScoredSplit> Oracle::evaluate_split(const WeightedRows& rows,
                                                          const Split& split) const {
  WeightedRows included;
  std::vector<WeightedRows> branches(split.branch_count);
  for (const WeightedRow& weighted_row : rows) {
    const int branch = split.get_branch(get_feature_value(weighted_row, split.feature));
    if (branch < 0) continue;
    included.push_back(weighted_row);
    branches[branch].push_back(weighted_row);
  }
  const auto is_large_enough = [&](const WeightedRows& branch) {
    return !branch.empty() && reaches_mass(branch, get_params().min_leaf) &&
           (!is_second_order() ||
            compute_weighted_sum(branch, input_->hessians) >= get_params().min_child_weight - 1e-12);
  };
  if (std::ranges::count_if(branches, is_large_enough) < 2 || !is_usable(rows, split.feature))
    return std::nullopt;

  const double total = compute_weight(rows);
  const double known = compute_weight(included);
  double gain = compute_impurity(included);
  double information = known < total ? -(1 - known / total) * std::log2(1 - known / total) : 0;
  for (const WeightedRows& branch : branches) {
    if (branch.empty()) continue;
    const double size = compute_weight(branch);
    gain -= (is_second_order() ? 1 : size / known) * compute_impurity(branch);
    information -= size / total * std::log2(size / total);
  }
  gain *= known / total;
  return ScoredSplit{split, gain, gain / information};
}

std::vector<double> Oracle::get_distinct_values(const WeightedRows& rows, std::uint32_t feature) const {
  std::set<double> distinct;
  for (const WeightedRow& weighted_row : rows) {
    if (!is_missing(get_feature_value(weighted_row, feature)))
      distinct.insert(get_feature_value(weighted_row, feature));
  }
  return {distinct.begin(), distinct.end()};
}

// Under most_common, this includes the rows imputed with `feature_value`.
Oracle::WeightedRows Oracle::select_rows_with_value(const WeightedRows& rows, std::uint32_t feature,
                                                    double feature_value) const {
  const bool includes_imputed = get_params().missing_rule == MissingRule::MostCommon &&
                                compute_imputed_value(rows, feature) == feature_value;
  WeightedRows selected;
  for (const WeightedRow& weighted_row : rows) {
    if (get_feature_value(weighted_row, feature) == feature_value ||
        (includes_imputed && is_missing(get_feature_value(weighted_row, feature))))
      selected.push_back(weighted_row);
  }
  return selected;
}

double Oracle::compute_imputed_value(const WeightedRows& rows, std::uint32_t feature) const {
  const std::vector<double> values = get_distinct_values(rows, feature);
  std::vector<double> weights(values.size());
  for (const WeightedRow& weighted_row : rows) {
    const auto found = std::ranges::find(values, get_feature_value(weighted_row, feature));
    if (found != values.end()) weights[found - values.begin()] += compute_weight(weighted_row);
  }
  const double half = std::accumulate(weights.begin(), weights.end(), 0.0) / 2;
  double below = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    below += weights[index];
    if (input_->data->get_schema().features[feature].categorical) {
      if (weights[index] >= std::ranges::max(weights) * (1 - 1e-12)) return values[index];
    } else if (below >= half * (1 - 1e-12)) {
      return below > half * (1 + 1e-12) ? values[index] : (values[index] + values[index + 1]) / 2;
    }
  }
  return kMissing;
}

std::vector<Split> Oracle::enumerate_threshold_splits(const WeightedRows& rows, std::uint32_t feature) const {
  std::vector<double> values = get_distinct_values(rows, feature);
  if (get_params().missing_rule == MissingRule::MostCommon && has_missing(rows, feature) && !values.empty()) {
    const double median = compute_imputed_value(rows, feature);
    if (!std::ranges::contains(values, median))
      values.insert(std::ranges::lower_bound(values, median), median);
  }
  const RankedColumn& bins = input_->get_column(feature);
  std::vector<Split> splits;
  for (std::size_t index = 1; index < values.size(); ++index) {
    double below = values[index - 1];
    double above = values[index];
    if (!bins.bin_max_values.empty()) {
      below = *std::ranges::lower_bound(bins.bin_max_values, below);
      above = *std::prev(std::ranges::upper_bound(bins.min_values, above));
    }
    if (below < above) splits.push_back({.feature = feature, .threshold = (below + above) / 2});
  }
  if (get_params().missing_rule == MissingRule::BestSide)
    splits.push_back({.feature = feature, .threshold = kInfinity});
  return splits;
}

bool Oracle::is_best_gain_lower_bound(const WeightedRows& rows, std::uint32_t feature) const {
  if (!input_->data->get_schema().features[feature].categorical || get_params().multiway_splits) return false;
  // Without size limits, sorting by mean finds the best subset, which can be checked exhaustively for few
  // categories.
  return input_->get_output_count() <= 2 &&
         (is_second_order() || is_limited_by_min_leaf(rows) || get_distinct_values(rows, feature).size() > 6);
}

std::vector<Split> Oracle::enumerate_categorical_splits(const WeightedRows& rows,
                                                        std::uint32_t feature) const {
  if (get_params().multiway_splits) {
    return {{.feature = feature,
             .kind = SplitKind::Multiway,
             .branch_count = input_->data->get_schema().features[feature].train_category_count}};
  }
  const std::vector<double> categories = get_distinct_values(rows, feature);
  std::vector<Split> splits;
  const auto add_split = [&](const auto& goes_left) {
    splits.push_back({.feature = feature, .kind = SplitKind::Subsets});
    for (std::size_t index = 0; index < categories.size(); ++index)
      splits.back().routes.push_back(
          {static_cast<std::uint32_t>(categories[index]), goes_left(index) ? 0U : 1U});
  };
  if (is_best_gain_lower_bound(rows, feature)) {
    std::vector<double> means;
    for (const double category : categories) {
      const WeightedRows category_rows = select_rows_with_value(rows, feature, category);
      means.push_back(compute_weighted_sum(category_rows, input_->targets) /
                      (is_second_order() ? compute_weighted_sum(category_rows, input_->hessians)
                                         : compute_weight(category_rows)));
    }
    for (const double max_mean : means)
      add_split([&](std::size_t index) { return means[index] <= max_mean + 1e-8; });
  } else if (categories.size() > 10) {
    for (std::size_t single_index = 0; single_index < categories.size(); ++single_index)
      add_split([&](std::size_t index) { return index == single_index; });
    add_split([](std::size_t) { return true; });
  } else {
    for (std::uint32_t mask = 1; mask < 1U << categories.size(); mask += 2)
      add_split([&](std::size_t index) { return (mask >> index & 1) != 0; });
  }
  return splits;
}

std::optional<Oracle::ScoredSplit> Oracle::find_best_split(const WeightedRows& rows,
                                                           std::uint32_t feature) const {
  const bool categorical = input_->data->get_schema().features[feature].categorical;
  const double imputed_value = compute_imputed_value(rows, feature);
  const double tolerance = compute_tolerance(rows);
  std::optional<ScoredSplit> best;
  const auto try_split = [&](Split split, int missing_branch) {
    split.missing_branch = missing_branch;
    const std::optional<ScoredSplit> scored = evaluate_split(rows, split);
    if (scored && (!best || scored->gain > best->gain + tolerance)) best = scored;
  };
  const std::vector<Split> splits =
      categorical ? enumerate_categorical_splits(rows, feature) : enumerate_threshold_splits(rows, feature);
  const bool tries_both_sides =
      get_params().missing_rule == MissingRule::BestSide && has_missing(rows, feature);
  for (const Split& split : splits) {
    // XGBoost tries left and then right at each threshold. The others try every threshold with right first.
    if (tries_both_sides && is_second_order()) try_split(split, 0);
    try_split(split, tries_both_sides                                       ? 1
                     : get_params().missing_rule == MissingRule::BestSide   ? get_default_branch(rows, split)
                     : get_params().missing_rule == MissingRule::MostCommon ? split.get_branch(imputed_value)
                                                                            : kEveryBranch);
  }
  for (const Split& split : splits) {
    if (tries_both_sides && !is_second_order()) try_split(split, 0);
  }
  return best;
}

}  // namespace coppice
