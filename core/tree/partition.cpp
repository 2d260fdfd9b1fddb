#include "tree/partition.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/scratch.h"
#include "support/statistics.h"

namespace coppice {
namespace {

// Whether `node` may be searched for a split, and so can use the search caches.
bool can_split_node(const TreeParams& params, const NodeRows& node) {
  if (node.depth >= params.max_depth || node.samples.size() < 2) return false;
  double weight = 0;
  return std::ranges::any_of(node.samples, [&](const NodeSample& sample) {
    return !params.is_below_min_split_weight(weight += sample.weight);
  });
}

void build_search_caches(const TreeFitInput& input, NodeRows& root) {
  const TreeParams& params = input.params;
  std::vector<std::uint32_t> features = input.sample.features;
  if (params.criterion == Criterion::SecondOrder && params.min_leaf <= 1) {
    root.histograms = Histograms::from_samples(input.data->get_bin_table(params.max_bins), root.samples);
    if (root.histograms)
      std::erase_if(features, [&](auto feature) { return root.histograms->has_feature(feature); });
  }
  root.presorted = PresortedIndices(input, features, root.samples);
}

}  // namespace

NodeRows make_root_rows(const TreeFitInput& input, std::size_t max_uncached_count) {
  const RowSample& row_sample = input.sample;
  const bool has_classes = input.has_classes();
  auto storage = std::make_shared<std::vector<NodeSample>>(row_sample.counts.size());
  NodeSample* const samples = storage->data();
  const double* const hessians = input.hessians.empty() ? nullptr : input.hessians.data();
  const std::span<const double> weights = row_sample.weights;
  const std::span<const double> targets = input.targets;
  const std::span<const std::uint32_t> counts = row_sample.counts;
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < counts.size(); ++row) {
    const double weight = hessians != nullptr ? weights[row] * hessians[row] : weights[row];
    samples[count] = {weight, hessians != nullptr ? weights[row] * targets[row] : 0,
                      static_cast<float>(static_cast<int>(counts[row])), row,
                      has_classes ? static_cast<std::uint32_t>(static_cast<int>(targets[row])) : 0};
    count += static_cast<std::size_t>(weight > 0);
  }
  NodeRows root{.storage = storage, .samples = std::span(*storage).first(count), .seed = input.seed};
  if (input.params.pre_prune && input.validation != nullptr)
    root.validation = NodeValidationRows(*input.validation);
  if (count > max_uncached_count && can_split_node(input.params, root)) build_search_caches(input, root);
  return root;
}

std::span<NodeRows> Partitioner::partition_rows(const NodeRows& parent, const Split& split) {
  children_.resize(split.branch_count);
  for (std::size_t branch = 0; branch < split.branch_count; ++branch) {
    NodeRows& child = children_[branch];
    child.storage = parent.storage;
    child.depth = parent.depth + 1;
    child.seed = Random::derive_seed(parent.seed, branch);
    child.has_fractions = parent.has_fractions;
    child.presorted = {};
    child.histograms = nullptr;
    if (input_->params.pre_prune) child.validation = {};
  }
  ensure_size(sample_buffer_, parent.samples.size());
  ensure_size(destination_indices_, parent.samples.size());
  const std::size_t missing_count = find_branches(parent.samples, split);
  if (missing_count == 0 && split.branch_count == 2) {
    partition_binary(parent);
  } else {
    partition_multiway(parent, missing_count);
    if (parent.presorted && can_split_any_child()) partition_indices_multiway(parent);
  }
  if (parent.histograms && can_split_any_child()) partition_histograms(parent);
  if (!parent.validation.get_rows().empty()) partition_validation_rows(parent.validation, split);
  return children_;
}

bool Partitioner::can_split_any_child() const {
  return std::ranges::any_of(children_,
                             [&](const NodeRows& child) { return can_split_node(input_->params, child); });
}

void Partitioner::partition_validation_rows(const NodeValidationRows& validation_rows, const Split& split) {
  branch_fractions_.assign(split.branch_count, 0.0);
  for (std::size_t branch = 0; branch < split.branch_count; ++branch) {
    for (const NodeSample& sample : children_[branch].samples) branch_fractions_[branch] += sample.weight;
  }
  normalize(branch_fractions_);
  const NodeValidationRows::Partition partition = validation_rows.partition_rows(*input_->validation, split);
  for (std::size_t branch = 0; branch < split.branch_count; ++branch) {
    children_[branch].validation = partition.make_child_rows(branch, branch_fractions_[branch]);
  }
}

std::uint64_t Partitioner::count_sample_copies(const NodeRows& parent, const Split& split) const {
  const RankedColumn& column = input_->get_column(split.feature);
  if (!column.has_missing || split.missing_branch != kEveryBranch) return 0;
  const bool is_multiway = split.kind == SplitKind::Multiway;
  std::vector<bool> is_nonempty(split.branch_count, !is_multiway);
  std::uint64_t missing_count = 0;
  for (const NodeSample& sample : parent.samples) {
    const std::uint32_t code = column.codes[sample.row];
    if (code == column.code_count) {
      ++missing_count;
    } else if (is_multiway) {
      is_nonempty[code] = true;
    }
  }
  return missing_count * (std::ranges::count(is_nonempty, true) - 1);
}

// Branchless: the destination is computed from the side.
void Partitioner::partition_binary(const NodeRows& parent) {
  const int* const sides = sample_branches_.data();
  const std::span<NodeSample> samples = parent.samples;
  NodeSample* const right_buffer = sample_buffer_.data();
  std::uint32_t* const destinations = destination_indices_.data();
  std::uint32_t right_count = 0;
  for (std::uint32_t index = 0; index < samples.size(); ++index) {
    const auto side = static_cast<std::uint32_t>(sides[index]);
    const std::uint32_t child_index = side != 0 ? right_count : index - right_count;
    (side != 0 ? right_buffer : samples.data())[child_index] = samples[index];
    destinations[index] = PresortedIndices::encode_destination(side, child_index);
    right_count += side;
  }
  const std::size_t left_count = samples.size() - right_count;
  std::copy_n(right_buffer, right_count, samples.data() + left_count);
  children_[0].samples = samples.first(left_count);
  children_[1].samples = samples.subspan(left_count);
  if (parent.presorted && can_split_any_child())
    parent.presorted.partition_indices(destinations, left_count, children_[0].presorted,
                                       children_[1].presorted, index_buffer_);
}

// Fills `sample_branches_` and returns the number of samples with kEveryBranch. The loops are short so that
// the loads of many rows overlap.
std::size_t Partitioner::find_branches(std::span<const NodeSample> samples, const Split& split) {
  const RankedColumn& column = input_->get_column(split.feature);
  const std::uint32_t* const codes = column.codes.data();
  const std::uint32_t missing_code = column.code_count;
  int* const branches = ensure_size(sample_branches_, samples.size());
  const auto fill_branches = [=](auto get_row_branch) {
    for (std::size_t index = 0; index < samples.size(); ++index)
      branches[index] = get_row_branch(samples[index].row);
  };
  if (split.kind != SplitKind::Threshold) {
    int* const code_branches = ensure_size(
        code_branches_, std::max(missing_code, split.routes.empty() ? 0 : split.routes.back().category) + 1);
    for (const CategoryRoute& route : split.routes) code_branches[route.category] = route.branch;
    if (split.has_identity_routes()) std::iota(code_branches, code_branches + missing_code, 0);
    code_branches[missing_code] = split.missing_branch;
    fill_branches([=](std::uint32_t row) { return code_branches[codes[row]]; });
  } else if (column.has_missing) {
    fill_branches([=, first_right_code = column.find_first_code_above(split.threshold),
                   missing_branch = split.missing_branch](std::uint32_t row) {
      return codes[row] == missing_code ? missing_branch : static_cast<int>(codes[row] >= first_right_code);
    });
  } else if (column.should_compare_codes(samples.size())) {
    fill_branches([=, first_right_code = column.find_first_code_above(split.threshold)](std::uint32_t row) {
      return codes[row] >= first_right_code;
    });
  } else {
    const DataMatrix& rows = input_->data->get_rows();
    fill_branches(
        [values = &rows.values[split.feature], row_stride = rows.feature_count,
         threshold = split.threshold](std::uint32_t row) { return values[row * row_stride] > threshold; });
  }
  const bool copies_missing_rows = column.has_missing && split.missing_branch == kEveryBranch;
  return copies_missing_rows ? std::count(branches, branches + samples.size(), kEveryBranch) : 0;
}

// Costs one pass per child, so splits with more than kMaxBranches children drop the presorted indices.
void Partitioner::partition_indices_multiway(const NodeRows& parent) {
  constexpr std::size_t kMaxBranches = 4;
  if (children_.size() > kMaxBranches) return;
  for (int branch = 0; std::cmp_less(branch, children_.size()); ++branch) {
    if (children_[branch].samples.size() < 2) continue;
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < parent.samples.size(); ++index) {
      const auto is_in_child = static_cast<std::uint32_t>(sample_branches_[index] == branch) |
                               static_cast<std::uint32_t>(sample_branches_[index] == kEveryBranch);
      destination_indices_[index] = is_in_child != 0 ? count : PresortedIndices::kDropped;
      count += is_in_child;
    }
    children_[branch].presorted = parent.presorted.copy_subset(destination_indices_.data(), count);
  }
}

void Partitioner::partition_histograms(const NodeRows& parent) {
  if (children_.size() != 2 || children_[0].has_fractions) return;
  const std::size_t smaller = children_[1].samples.size() < children_[0].samples.size() ? 1 : 0;
  Histograms::compute_child_histograms(parent.histograms, children_[smaller].samples,
                                       children_[1 - smaller].samples, children_[smaller].histograms,
                                       children_[1 - smaller].histograms);
}

void Partitioner::partition_multiway(const NodeRows& parent, std::size_t missing_count) {
  const std::size_t branch_count = children_.size();
  const std::span<NodeSample> source = std::span(sample_buffer_).first(parent.samples.size());
  std::ranges::copy(parent.samples, source.begin());
  write_offsets_.assign(branch_count, 0);
  branch_fractions_.assign(branch_count, 0.0);
  for (std::size_t index = 0; index < source.size(); ++index) {
    const int branch = sample_branches_[index];
    if (branch == kEveryBranch) continue;
    ++write_offsets_[branch];
    branch_fractions_[branch] += source[index].weight;
  }
  normalize(branch_fractions_);

  nonempty_branches_.clear();
  std::size_t total = 0;
  for (std::size_t branch = 0; branch < branch_count; ++branch) {
    const std::size_t known_count = std::exchange(write_offsets_[branch], total);
    if (known_count > 0 && missing_count > 0) nonempty_branches_.push_back(branch);
    total += known_count > 0 ? known_count + missing_count : 0;
  }
  const auto storage = missing_count > 0 ? std::make_shared<std::vector<NodeSample>>(total) : parent.storage;
  const std::span<NodeSample> target = missing_count > 0 ? std::span(*storage) : parent.samples;
  for (std::size_t branch = 0; branch < branch_count; ++branch) {
    const std::size_t end = branch + 1 < branch_count ? write_offsets_[branch + 1] : total;
    children_[branch].storage = storage;
    children_[branch].samples = target.subspan(write_offsets_[branch], end - write_offsets_[branch]);
    children_[branch].has_fractions |= missing_count > 0;
  }
  for (std::size_t index = 0; index < source.size(); ++index) {
    if (sample_branches_[index] != kEveryBranch) {
      target[write_offsets_[sample_branches_[index]]++] = source[index];
      continue;
    }
    for (const std::size_t branch : nonempty_branches_) {
      NodeSample& fractional_sample = target[write_offsets_[branch]++] = source[index];
      fractional_sample.weight *= branch_fractions_[branch];
      fractional_sample.mass = static_cast<float>(fractional_sample.mass * branch_fractions_[branch]);
    }
  }
}

}  // namespace coppice
