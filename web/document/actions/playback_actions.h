// Actions that move the playhead and pause training.
#pragma once

#include "document/action.h"

namespace coppice {

// Stops playback and moves to `step`.
struct Seek {
  std::size_t step;
  void apply(const ActionContext& context) const;
};

// Restarts from step 0 if the playhead is at the end.
struct Play {
  std::size_t step_count;
  void apply(const ActionContext& context) const;
};

// Moves to `step` and keeps playing.
struct AdvancePlayback {
  std::size_t step;
  void apply(const ActionContext& context) const;
};

struct StopPlayback {
  void apply(const ActionContext& context) const;
};

struct CyclePlaybackSpeed {
  void apply(const ActionContext& context) const;
};

// Records the answer for split `step`, and reveals that split.
struct AnswerQuiz {
  std::size_t step;
  std::uint32_t feature;
  void apply(const ActionContext& context) const;
};

// Leaves manual mode and plays the whole tree from its first split.
struct FinishManualTree {
  std::size_t step_count;
  void apply(const ActionContext& context) const;
};

struct SetJobPaused {
  std::uint64_t job_id;
  bool is_paused;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
