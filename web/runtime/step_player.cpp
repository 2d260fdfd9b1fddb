#include "runtime/step_player.h"

#include "document/actions/playback_actions.h"

namespace coppice {
namespace {

constexpr double kMaxStepSeconds = 1.3;
constexpr double kTargetPlaybackSeconds = 60;

// Early steps are slow enough to read; long runs then accelerate to finish in about kTargetPlaybackSeconds.
double compute_step_seconds(std::size_t step, std::size_t step_count) {
  return std::clamp(kTargetPlaybackSeconds / std::max<std::size_t>(step_count, 1),
                    kMaxStepSeconds * std::pow(0.85, step), kMaxStepSeconds);
}

}  // namespace

void StepPlayer::observe_playhead(const PlaybackState& playback, double now) {
  if (std::exchange(move_count_, playback.move_count) == playback.move_count) return;
  const double seconds = std::min(0.9, std::exchange(max_animation_seconds_, kInfinity));
  animation_seconds_ = playback.was_single_step && !prefers_reduced_motion ? seconds : 0;
  last_move_time_ = now;
}

std::optional<Action> StepPlayer::tick(const Workspace& workspace, std::size_t step_count, bool is_complete,
                                       double now) {
  if (!workspace.playback.is_playing) return std::nullopt;
  const std::size_t step = workspace.document.get_playhead().get_clamped_step(step_count);
  if (step == step_count) return is_complete ? std::optional<Action>(StopPlayback{}) : std::nullopt;
  const double seconds = compute_step_seconds(step, step_count) / workspace.playback.speed;
  if (now - last_move_time_ < seconds) return std::nullopt;
  // Cap the elapsed time, so that a late frame, as in a hidden tab, does not skip ahead.
  const auto due_step_count =
      static_cast<std::size_t>(std::max(1.0, std::min(now - last_move_time_, 0.1) / seconds));
  max_animation_seconds_ = 0.7 * seconds;
  return AdvancePlayback{std::min(step + due_step_count, step_count)};
}

double StepPlayer::get_step_progress(double now) const {
  return animation_seconds_ > 0 ? std::clamp((now - last_move_time_) / animation_seconds_, 0.0, 1.0) : 1;
}

}  // namespace coppice
