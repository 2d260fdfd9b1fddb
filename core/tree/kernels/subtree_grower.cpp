#include "tree/kernels/subtree_grower.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "support/scratch.h"
#include "tree/thresholds.h"

namespace coppice {
namespace {

bool has_forest_settings(const TreeFitInput& input) {
  const TreeParams& params = input.params;
  return (params.criterion == Criterion::Gini || params.criterion == Criterion::SquaredError) &&
         !params.is_j48() && params.max_leaves == kNoLimit && params.min_leaf <= 1 && params.min_gain == 0 &&
         params.purity == 1 && !params.chi2_p && !params.pre_prune && !params.linear_leaves &&
         params.max_bins == 0 && !input.fits_residuals && input.forced_splits.empty();
}

}  // namespace

std::unique_ptr<SubtreeGrower> SubtreeGrower::make_if_supported(const TreeFitInput& input) {
  if (!has_forest_settings(input) || !input.data->get_inputs().is_known_complete() ||
      std::ranges::any_of(input.data->get_schema().features, &Feature::categorical))
    return nullptr;
  std::uint32_t max_count = 0;
  std::size_t weighted_row_count = 0;
  for (std::size_t row = 0; row < input.sample.counts.size(); ++row) {
    max_count = std::max(max_count, input.sample.counts[row]);
    weighted_row_count += input.sample.weights[row] != static_cast<int>(input.sample.counts[row]) ? 1 : 0;
  }
  if (weighted_row_count > 0 || max_count == 0) return nullptr;
  auto grower = std::make_unique<SubtreeGrower>(input, max_count);
  return grower->payload_bits_ + std::bit_width(input.sample.counts.size()) < 32 ? std::move(grower)
                                                                                 : nullptr;
}

SubtreeGrower::SubtreeGrower(const TreeFitInput& input, std::uint32_t max_count)
    : input_(&input),
      class_count_(input.has_classes() ? input.get_output_count() : 0),
      row_count_(input.sample.counts.size()),
      row_stride_(input.data->get_rows().feature_count),
      min_column_read_count_(row_count_ / 32),
      values_(input.data->get_rows().values.data()),
      weight_bits_(std::bit_width(max_count)),
      payload_bits_(weight_bits_ + std::bit_width(input.get_output_count() - 1)),
      node_value_(input.get_output_count()),
      feature_pool_(input.sample.features),
      swap_indices_(feature_pool_.size()),
      left_class_weights_(class_count_ * kLaneCount) {
  if (input.params.random_thresholds) {
    transposed_values_ = input.data->get_transposed_values().data();
    return;
  }
  columns_.resize(row_stride_);
  for (const std::uint32_t feature : feature_pool_) columns_[feature] = &input.get_column(feature);
  const CodeMatrix& matrix = input.data->get_code_matrix();
  codes_ = matrix.codes.data();
  code_bits_ = std::bit_width(matrix.max_code | 1);
  // In a large node, presorted indices are faster if most features are searched, and so are histograms if
  // there are few codes.
  const bool sorts_large_nodes =
      input.params.max_features <= feature_pool_.size() / 3 && matrix.max_code >= kSmallCodeCount;
  if (!sorts_large_nodes) max_sample_count_ = LaneSorter::kMaxNetworkSize;
  // A regression key's payload is the sample's index in its node.
  if (class_count_ == 0) max_sample_count_ = std::min(max_sample_count_, std::size_t{1} << (31 - code_bits_));
}

void SubtreeGrower::grow_subtree(Tree& tree, NodeId root, const NodeRows& rows) {
  load_samples(rows.samples);
  OpenNode node{root, 0, static_cast<std::uint32_t>(rows.samples.size()), rows.depth, rows.seed};
  if (!compute_node_stats(node, 0)) return;
  for (stack_.assign(1, node); !stack_.empty();) {
    node = stack_.back();
    stack_.pop_back();
    if (const BestSplit best = find_best_split(node); best.weighted_gain > -kInfinity)
      split_node(tree, node, best);
  }
}

void SubtreeGrower::load_samples(std::span<const NodeSample> samples) {
  ensure_size(samples_, samples.size());
  ensure_size(sample_buffer_, samples.size());
  if (class_count_ == 0) ensure_size(weighted_deviations_, 2 * samples.size());
  std::int32_t* const class_weights = ensure_size(class_weights_, 2 * class_count_ + 2);
  std::int32_t* const offsets = class_weights + class_count_ + 1;
  std::fill_n(class_weights, 2 * class_count_ + 2, 0);
  for (const NodeSample& sample : samples) ++offsets[sample.label];
  std::exclusive_scan(offsets, offsets + node_value_.size(), offsets, 0);
  for (const NodeSample& sample : samples) {
    const auto weight = static_cast<std::int32_t>(sample.weight);
    class_weights[sample.label] += weight;
    samples_[offsets[sample.label]++] =
        std::uint32_t{sample.row} << payload_bits_ | std::uint32_t{sample.label} << weight_bits_ | weight;
  }
}

// Sets the node's statistics and `node_value_` as CriterionEvaluator does. Returns whether it may be split.
bool SubtreeGrower::compute_node_stats(OpenNode& node, std::size_t stack_index) {
  const bool is_impure = class_count_ > 0 ? compute_class_stats(node, get_class_weights(stack_index))
                                          : compute_regression_stats(node);
  return is_impure && node.depth < input_->params.max_depth && node.weight >= input_->params.min_split;
}

bool SubtreeGrower::compute_class_stats(OpenNode& node, const std::int32_t* class_weights) {
  std::int32_t weight = 0;
  for (std::size_t k = 0; k < class_count_; ++k) {
    weight += class_weights[k];
    node.class_count += class_weights[k] > 0 ? 1 : 0;
  }
  node.weight = weight;
  double impurity = 0;
  for (std::size_t k = 0; k < class_count_; ++k) {
    const double probability = node_value_[k] = class_weights[k] / node.weight;
    impurity += probability * (1 - probability);
  }
  node.impurity = impurity;
  return node.class_count > 1;
}

bool SubtreeGrower::compute_regression_stats(OpenNode& node) {
  const double* const targets = input_->targets.data();
  const std::uint32_t* const samples = samples_.data();
  double* const deviations = weighted_deviations_.data();
  const int payload_bits = payload_bits_;
  const double origin = targets[samples[node.begin] >> payload_bits];
  double weight = 0;
  double shift = 0;
  double absolute_deviation = 0;
  for (std::uint32_t index = node.begin; index < node.end; ++index) {
    const double sample_weight = static_cast<int>(samples[index] & ((1 << payload_bits) - 1));
    const double deviation = targets[samples[index] >> payload_bits] - origin;
    deviations[2 * index] = sample_weight;
    deviations[2 * index + 1] = deviation;
    weight += sample_weight;
    shift += sample_weight * deviation;
    absolute_deviation += std::abs(deviation);
  }
  shift /= weight;
  double sum_of_squares = 0;
  for (std::uint32_t index = node.begin; index < node.end; ++index) {
    const double deviation = deviations[2 * index + 1] - shift;
    sum_of_squares += (deviations[2 * index + 1] = deviations[2 * index] * deviation) * deviation;
  }
  node.weight = weight;
  node.impurity = sum_of_squares / weight;
  node_value_[0] = origin + shift;
  return absolute_deviation > 0;
}

// A stable, branchless partition, which returns the index of the first sample on the right. The left child's
// class weights are written after the node's, and the right child's replace the node's.
template <class GoesRight>
std::uint32_t SubtreeGrower::partition_samples(const OpenNode& node, GoesRight goes_right) {
  std::int32_t* const class_weights =
      ensure_size(class_weights_, (stack_.size() + 2) * class_count_ + 1) + stack_.size() * class_count_;
  std::int32_t* const left_weights = class_weights + class_count_;
  const int payload_bits = payload_bits_;
  const int weight_bits = weight_bits_;
  const std::uint32_t payload_mask = (1 << payload_bits) - 1;
  const std::uint32_t weight_mask = (1 << weight_bits) - 1;
  std::uint32_t* left = &samples_[node.begin];
  std::uint32_t* right = sample_buffer_.data();
  std::uint32_t cumulative_weight = 0;
  for (const std::uint32_t sample : std::span(left, node.end - node.begin)) {
    const std::uint32_t side = goes_right(sample >> payload_bits);
    *left = *right = sample;
    left += 1 - side;
    right += side;
    // Samples are sorted by label, so the last value stored for a class covers it and all earlier classes.
    left_weights[(sample & payload_mask) >> weight_bits] = cumulative_weight +=
        sample & weight_mask & (side - 1);
  }
  const std::uint32_t right_count = right - sample_buffer_.data();
  for (std::uint32_t index = 0; index < right_count; ++index) left[index] = sample_buffer_[index];

  std::int32_t previous_weight = 0;
  for (std::size_t k = 0; k < class_count_; ++k) {
    const std::int32_t weight = (left_weights[k] - previous_weight) & -int{class_weights[k] > 0};
    previous_weight += weight;
    class_weights[k] -= left_weights[k] = weight;
  }
  return node.end - right_count;
}

void SubtreeGrower::split_node(Tree& tree, const OpenNode& node, const BestSplit& best) {
  Split split{.feature = best.feature, .threshold = best.threshold};
  std::uint32_t middle = 0;
  if (codes_ != nullptr) {
    // These two loads miss the cache, and complete during the partition.
    const double lower_value = columns_[best.feature]->min_values[best.lower_code];
    const double upper_value = columns_[best.feature]->min_values[best.upper_code];
    middle =
        partition_samples(node, [codes = get_codes(node, best.feature), code = best.lower_code](
                                    std::uint32_t row) { return codes.first[row * codes.stride] > code; });
    split.threshold = compute_midpoint(lower_value, upper_value);
  } else {
    middle = partition_samples(
        node, [values = get_values(node, best.feature), threshold = best.threshold](std::uint32_t row) {
          return values.first[row * values.stride] > threshold;
        });
  }

  const TreeParams& params = input_->params;
  const std::size_t stack_index = stack_.size();
  const auto first_child = static_cast<NodeId>(tree.size());
  std::array children{OpenNode{first_child, node.begin, middle}, OpenNode{first_child + 1, middle, node.end}};
  std::array<bool, 2> is_open{};
  for (std::size_t branch = 0; branch < 2; ++branch) {
    OpenNode& child = children[branch];
    child.depth = node.depth + 1;
    child.seed = Random::derive_seed(node.seed, branch);
    is_open[branch] = compute_node_stats(child, stack_index + 1 - branch);
    tree.add_leaf(child.weight, child.impurity, node_value_);
  }
  if (params.missing_rule == MissingRule::BestSide)
    split.missing_branch = children[0].weight > children[1].weight ? 0 : 1;
  if (params.missing_rule == MissingRule::MostCommon)
    split.missing_branch = children[0].weight >= children[1].weight ? 0 : 1;
  tree.link_children(node.id, first_child, split,
                     best.weighted_gain > get_tolerance(node) ? best.weighted_gain : 0);

  if (is_open[1]) stack_.push_back(children[1]);
  if (!is_open[0]) return;
  for (std::size_t k = 0; k < class_count_ && !is_open[1]; ++k)
    get_class_weights(stack_index)[k] = get_class_weights(stack_index + 1)[k];
  stack_.push_back(children[0]);
}

}  // namespace coppice
