#include "evaluation/staged.h"

#include <algorithm>
#include <utility>

namespace coppice {
namespace {

void accumulate_staged_member(const StagedPredictionInput& staged_input, std::size_t index,
                              std::vector<double>& accumulators, std::vector<double>& scratch) {
  const auto draw_counts = staged_input.oob_bagging != nullptr
                               ? staged_input.oob_bagging->compute_draw_counts(index)
                               : std::vector<std::uint32_t>();
  accumulate_member(staged_input.combiner, (*staged_input.members)[index], staged_input.inputs, accumulators,
                    scratch, draw_counts, staged_input.neighbors ? &*staged_input.neighbors : nullptr);
}

// Extends `in_bag_masks` to `member_count` members. Returns true when complete, or if no masks are needed.
bool extend_in_bag_masks(const StagedPredictionInput& staged_input, std::size_t member_count,
                         InBagMasks& in_bag_masks, const Deadline& deadline) {
  while (staged_input.oob_bagging != nullptr && in_bag_masks.size() < member_count) {
    const std::vector<std::uint32_t> counts =
        staged_input.oob_bagging->compute_draw_counts(in_bag_masks.size());
    in_bag_masks.emplace_back(counts.begin(), counts.end());
    if (deadline.is_expired()) return false;
  }
  return true;
}

// Flattens the masks of the first `member_count` members over a row range into the `draw_counts` layout of
// compute_running_medians().
std::vector<std::uint32_t> slice_in_bag_masks(const InBagMasks& in_bag_masks, std::size_t member_count,
                                              std::size_t first_row, std::size_t row_count) {
  std::vector<std::uint32_t> draw_counts;
  for (const std::vector<bool>& mask :
       std::span(in_bag_masks).first(std::min(member_count, in_bag_masks.size()))) {
    draw_counts.insert(draw_counts.end(), mask.begin() + first_row, mask.begin() + first_row + row_count);
  }
  return draw_counts;
}

}  // namespace

StagedPredictions::StagedPredictions(StagedPredictionInput staged_input)
    : input_(std::move(staged_input)),
      accumulators_(input_.combiner.make_accumulators(input_.inputs.size()),
                    [this](std::size_t step, std::vector<double>& accumulators) {
                      accumulate_staged_member(input_, step, accumulators, scratch_);
                    }) {}

bool StagedPredictions::seek(std::size_t member_count, const Deadline& deadline) {
  if (member_count_ == member_count) return true;
  if (input_.neighbors && !input_.neighbors->extend(deadline)) return false;
  if (input_.combiner.is_median()) {
    if (!seek_medians(member_count, deadline)) return false;
    outputs_ = scratch_;
  } else {
    if (!accumulators_.seek(member_count, deadline)) return false;
    outputs_.resize(input_.inputs.size() * input_.combiner.get_output_count());
    input_.combiner.finalize(accumulators_.get_state(), outputs_);
  }
  member_count_ = member_count;
  return true;
}

bool StagedPredictions::seek_medians(std::size_t member_count, const Deadline& deadline) {
  const PredictionInput& inputs = input_.inputs;
  if (std::exchange(median_member_count_, member_count) != member_count) median_batch_index_ = 0;
  if (!extend_in_bag_masks(input_, member_count, in_bag_masks_, deadline)) return false;
  scratch_.resize(inputs.size());
  const std::size_t batches_per_block = compute_median_batch_count(member_count, inputs);
  while (median_batch_index_ < inputs.get_batch_count()) {
    double* block_outputs = &scratch_[median_batch_index_ * inputs.get_batch_size()];
    const PredictionInput block = inputs.slice_batches(median_batch_index_, batches_per_block);
    compute_running_medians(
        input_.combiner, std::span(*input_.members).first(member_count), block,
        slice_in_bag_masks(in_bag_masks_, member_count, median_batch_index_, block.size()),
        [block_outputs](std::size_t input_index, std::size_t, double median) {
          block_outputs[input_index] = median;
        });
    median_batch_index_ += batches_per_block;
    if (deadline.is_expired()) break;
  }
  return median_batch_index_ >= inputs.get_batch_count();
}

StagedScores::StagedScores(StagedPredictionInput staged_input, const Schema& schema,
                           std::span<const double> targets)
    : input_(std::move(staged_input)),
      schema_(&schema),
      targets_(targets),
      accumulators_(input_.combiner.make_accumulators(targets.size())) {
  append_score();
}

bool StagedScores::extend(const Deadline& deadline) {
  const std::size_t member_count = input_.members->size();
  if (input_.neighbors && !input_.neighbors->extend(deadline)) return false;
  while (scores_.size() <= member_count) {
    if (input_.combiner.is_median()) {
      if (!extend_medians(deadline)) return false;
    } else {
      accumulate_staged_member(input_, scores_.size() - 1, accumulators_, scratch_);
      append_score();
    }
    if (deadline.is_expired()) break;
  }
  return scores_.size() > member_count;
}

void StagedScores::append_score() {
  const std::size_t output_count = schema_->get_output_count();
  scratch_.resize(targets_.size() * output_count);
  input_.combiner.finalize(accumulators_, scratch_);
  scores_.push_back(score_predictions(schema_->task,
                                      outputs_to_predictions(input_.combiner, *schema_, scratch_), targets_));
  if (input_.combiner.get_method() != CombineMethod::Additive || schema_->is_regression()) return;
  double loss = 0;
  std::size_t row_count = 0;
  for (std::size_t row = 0; row < targets_.size(); ++row) {
    if (is_missing(targets_[row]) || targets_[row] == kUnseenClass) continue;
    ++row_count;
    loss += compute_log_loss(scratch_[row * output_count + static_cast<std::size_t>(targets_[row])]);
  }
  log_losses_.push_back(row_count > 0 ? loss / row_count : kMissing);
}

// Scores all prefixes in one pass over the rows. Members appended during a pass are scored in the next one.
bool StagedScores::extend_medians(const Deadline& deadline) {
  if (partial_scores_.empty()) partial_scores_.resize(input_.members->size() + 1);
  const std::span<const Member> members = std::span(*input_.members).first(partial_scores_.size() - 1);
  if (!extend_in_bag_masks(input_, members.size(), in_bag_masks_, deadline)) return false;
  while (scored_row_count_ < targets_.size()) {
    const PredictionInput block = input_.inputs.slice_batches(
        scored_row_count_, compute_median_batch_count(members.size(), input_.inputs));
    compute_running_medians(
        input_.combiner, members, block,
        slice_in_bag_masks(in_bag_masks_, members.size(), scored_row_count_, block.size()),
        [&](std::size_t input_index, std::size_t member_count, double median) {
          partial_scores_[member_count].add(Task::Regression, median,
                                            targets_[scored_row_count_ + input_index]);
        });
    scored_row_count_ += block.size();
    if (scored_row_count_ < targets_.size() && deadline.is_expired()) return false;
  }
  scores_ = std::exchange(partial_scores_, {});
  scored_row_count_ = 0;
  return true;
}

std::vector<double> StagedScores::get_errors() const {
  std::vector<double> errors;
  errors.reserve(scores_.size());
  for (const Score& score : scores_) errors.push_back(score.get_error());
  return errors;
}

}  // namespace coppice
