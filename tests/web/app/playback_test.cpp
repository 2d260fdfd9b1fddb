// Tests StepPlayer through App::advance_playback(). Times are in seconds.
#include "web/app_helpers.h"

namespace coppice {
namespace {

// Ends a frame at time `now`, and returns the playhead's step.
std::size_t advance_clock(App& app, double now, const StepBarProps& steps = {.step_count = 4}) {
  app.advance_playback(steps, now);
  return app.get_document().get_playhead().get_clamped_step(steps.step_count);
}

TEST_CASE("playback advances every 1.3 s divided by the speed, and stops at the last step") {
  HeadlessApp app;
  app.dispatch(Seek{0});
  app.dispatch(Play{4});
  CHECK(advance_clock(app, 10) == 1);
  CHECK(advance_clock(app, 11.29) == 1);
  CHECK(advance_clock(app, 11.31) == 2);
  app.dispatch(CyclePlaybackSpeed{});
  CHECK(advance_clock(app, 11.95) == 2);
  CHECK(advance_clock(app, 11.97) == 3);
  CHECK(advance_clock(app, 13) == 4);
  CHECK(app.get_workspace().playback.is_playing);
  CHECK(advance_clock(app, 13.01) == 4);
  CHECK(!app.get_workspace().playback.is_playing);
  CHECK(!app.advance_playback(StepBarProps{4}, 20));
  app.dispatch(Play{4});
  CHECK(advance_clock(app, 21) == 0);
}

TEST_CASE("playback waits at the last step while training is adding steps") {
  HeadlessApp app;
  app.dispatch(Seek{3});
  app.dispatch(Play{4});
  for (const double now : {0, 5}) CHECK(advance_clock(app, now, {4, false}) == 4);
  CHECK(advance_clock(app, 6, {9, false}) == 5);
}

TEST_CASE("long playback advances several steps per frame, but a late frame counts as at most 0.1 s") {
  const StepBarProps steps{.step_count = 4000};  // 0.015 s per step
  HeadlessApp app;
  app.dispatch(Seek{99});
  app.dispatch(Play{steps.step_count});
  CHECK(advance_clock(app, 0, steps) == 100);
  CHECK(advance_clock(app, 0.05, steps) == 103);
  CHECK(advance_clock(app, 60, steps) == 109);
}

TEST_CASE("only a single step forward is animated, for 0.9 s, unless motion is reduced") {
  HeadlessApp app;
  const auto get_progress_after_seek = [&](std::size_t step, double now) {
    app.dispatch(Seek{step});
    advance_clock(app, now);
    return app.player.get_step_progress(now + 0.45);
  };
  CHECK(get_progress_after_seek(0, 10) == 1);
  CHECK(is_close(get_progress_after_seek(1, 20), 0.5));
  CHECK(app.advance_playback(StepBarProps{4}, 20.89));
  CHECK(!app.advance_playback(StepBarProps{4}, 20.91));
  CHECK(get_progress_after_seek(3, 30) == 1);
  app.player.prefers_reduced_motion = true;
  CHECK(get_progress_after_seek(4, 40) == 1);
}

TEST_CASE("seeking, or changing the screen, mode or table, stops playback") {
  for (const Action& action :
       std::vector<Action>{Seek{1}, StopPlayback{}, SwitchScreen{Screen::Bagging},
                           SetTreeMode{TreeMode::Manual}, SelectBuiltinDataset{"weather"}}) {
    HeadlessApp app;
    app.dispatch(Play{9});
    CHECK(app.get_workspace().playback.is_playing);
    app.dispatch(action);
    CHECK(!app.get_workspace().playback.is_playing);
  }
}

}  // namespace
}  // namespace coppice
