#include "document/actions/playback_actions.h"

namespace coppice {
namespace {

void move_playhead(const ActionContext& context, std::size_t step) {
  Playhead& playhead = context.document.get_playhead();
  PlaybackState& playback = context.workspace.playback;
  ++playback.move_count;
  playback.was_single_step = playhead.step && step == *playhead.step + 1;
  playhead = {step};
  context.view.selection.node.reset();
  context.view.selection.candidate_feature.reset();
}

}  // namespace

void Seek::apply(const ActionContext& context) const {
  move_playhead(context, step);
  StopPlayback{}.apply(context);
}

void Play::apply(const ActionContext& context) const {
  if (step_count == 0) return;
  const std::size_t step = context.document.get_playhead().get_clamped_step(step_count);
  move_playhead(context, step == step_count ? 0 : step + 1);
  context.workspace.playback.is_playing = true;
}

void AdvancePlayback::apply(const ActionContext& context) const { move_playhead(context, step); }

void StopPlayback::apply(const ActionContext& context) const {
  context.workspace.playback.is_playing = false;
}

void CyclePlaybackSpeed::apply(const ActionContext& context) const {
  int& speed = context.workspace.playback.speed;
  speed = speed >= 4 ? 1 : 2 * speed;
}

void AnswerQuiz::apply(const ActionContext& context) const {
  auto& answers = context.view.quiz_answers;
  answers.resize(std::max(answers.size(), step + 1));
  answers[step] = feature;
  Seek{step + 1}.apply(context);
}

void FinishManualTree::apply(const ActionContext& context) const {
  context.view.tree_mode = TreeMode::Playback;
  Seek{0}.apply(context);
  Play{step_count}.apply(context);
}

void SetJobPaused::apply(const ActionContext& context) const {
  std::set<std::uint64_t>& paused_job_ids = context.workspace.paused_job_ids;
  is_paused ? void(paused_job_ids.insert(job_id)) : void(paused_job_ids.erase(job_id));
}

}  // namespace coppice
