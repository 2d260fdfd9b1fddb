#include "evaluation/checkpointed_state.h"

#include <algorithm>

namespace coppice {

CheckpointedState::CheckpointedState(std::vector<double> initial_state, StepFunction step_function)
    : step_function_(std::move(step_function)), state_(std::move(initial_state)), checkpoints_{state_} {}

bool CheckpointedState::seek(std::size_t step, const Deadline& deadline) {
  const std::size_t checkpoint_index = std::min(step / checkpoint_interval_, checkpoints_.size() - 1);
  if (step < current_step_ || checkpoint_index * checkpoint_interval_ > current_step_) {
    state_ = checkpoints_[checkpoint_index];
    current_step_ = checkpoint_index * checkpoint_interval_;
  }
  while (current_step_ < step) {
    step_function_(current_step_++, state_);
    if (current_step_ == checkpoints_.size() * checkpoint_interval_) save_checkpoint();
    if (deadline.is_expired()) break;
  }
  return current_step_ == step;
}

void CheckpointedState::save_checkpoint() {
  constexpr std::size_t kMaxElementCount = 3'000'000;
  checkpoints_.push_back(state_);
  if (checkpoints_.size() < 4 || checkpoints_.size() * state_.size() <= kMaxElementCount) return;
  for (std::size_t index = 1; 2 * index < checkpoints_.size(); ++index)
    checkpoints_[index] = std::move(checkpoints_[2 * index]);
  checkpoints_.resize((checkpoints_.size() + 1) / 2);
  checkpoint_interval_ *= 2;
}

}  // namespace coppice
