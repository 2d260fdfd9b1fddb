// The clock of playback: decides when the next step is due, and times the animation of a step.
#pragma once

#include "document/action.h"

namespace coppice {

class StepPlayer {
 public:
  bool prefers_reduced_motion = false;  // disables step and diagram animations

  // Starts timing if the playhead has moved since the last call.
  void observe_playhead(const PlaybackState& playback, double now);
  // Returns the action that is due during playback, if any. `is_complete` is false while training is still
  // adding steps.
  std::optional<Action> tick(const Workspace& workspace, std::size_t step_count, bool is_complete,
                             double now);

  // Returns the animation progress of the last single step forward, from 0 to 1.
  [[nodiscard]] double get_step_progress(double now) const;

 private:
  std::uint64_t move_count_ = 0;
  double last_move_time_ = 0;
  double animation_seconds_ = 0;
  double max_animation_seconds_ = kInfinity;  // for the next move, so that fast playback does not cut it off
};

}  // namespace coppice
