// Random access to a state that can only be updated forward, by saving periodic checkpoints. When the
// checkpoints exceed the memory limit, every second one is discarded.
#pragma once

#include <functional>
#include <vector>

#include "support/deadline.h"

namespace coppice {

class CheckpointedState {
 public:
  // Updates `state` from `step` members to `step` + 1 members.
  using StepFunction = std::function<void(std::size_t step, std::vector<double>& state)>;

  CheckpointedState(std::vector<double> initial_state, StepFunction step_function);

  // Works until `deadline`. Returns true once the state includes exactly `step` members.
  bool seek(std::size_t step, const Deadline& deadline);
  [[nodiscard]] const std::vector<double>& get_state() const { return state_; }

 private:
  void save_checkpoint();

  StepFunction step_function_;
  std::vector<double> state_;
  std::size_t current_step_ = 0;
  std::vector<std::vector<double>> checkpoints_;  // element i is the state at step i × checkpoint_interval_
  std::size_t checkpoint_interval_ = 8;
};

}  // namespace coppice
