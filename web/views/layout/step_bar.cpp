// The playback controls (Back, Play, Step and a seek slider) and narration of screens that have steps.
#include "views/layout/page_regions.h"

namespace coppice {
namespace {

constexpr TextStyle kNarrationStyle{15};

// Draws the progress indicator and the Cancel or Resume button.
void draw_training_progress(ViewContext& context, Rect& row_rect, const Rect& bar_rect) {
  const std::optional<TrainingProgress> progress = context.app.get_progress();
  if (!progress) return;
  Rect progress_rect = bar_rect.inset(10, 0).take_top(3);
  context.ui.paint(
      RectShape{progress_rect.take_left(progress_rect.get_width() * static_cast<float>(progress->fraction)),
                progress->is_paused ? kFaintColor : kAccentColor, kTransparent, 1.5F});
  if (draw_button_at_right(context.ui, row_rect,
                           {"steps.cancel", progress->is_paused ? "steps.resume"_t : "steps.cancel"_t}))
    context.emit(SetJobPaused{progress->job_id, !progress->is_paused});
  if (context.ui.is_narrow()) return;
  const Rect rect = row_rect.take_right(
      context.ui.get_text_layout().measure_width(progress->widest_text, kCaptionStyle) + 4, 12);
  context.ui.draw_label(rect, progress->text, kCaptionStyle, Align::Right);
  context.ui.add_accessibility_node(rect, {"steps.progress", Role::Text, progress->text});
}

// The narrow layout hides the sidebar, so repeat its first held-out score (or the training score) here.
void draw_compact_score(const Ui& ui, Rect rect, const ScreenContent& content) {
  const TextMaskScope mask(&content.model_mask);
  const ScoreTile& score = content.scores[std::min<std::size_t>(1, content.scores.size() - 1)];
  rect = rect.inset(0, -6);
  ui.draw_label(rect.take_bottom(12), "score.baseline"_t(score.baseline), kTickStyle, Align::Right);
  ui.draw_label(rect.take_top(13),
                content.score_caption.is_partial ? "score.so_far"_t(score.short_name) : score.short_name,
                kTickStyle, Align::Right);
  ui.draw_label(rect, score.value, kHeadingStyle, Align::Right);
}

// The simple view has no sidebar, so its score and the way to the calculation are at the right of the bar.
void draw_simple_score(ViewContext& context, Rect rect, const ScreenContent& content) {
  if (content.scores.empty()) return;
  const TextMaskScope mask(&content.model_mask);
  Ui& ui = context.ui;
  const ScoreTile& score = content.scores.back();
  constexpr TextStyle kScoreStyle{28, kTextColor, true};
  const LocalizedText name = content.score_caption.is_partial ? "score.so_far"_t(score.name) : score.name;
  ui.add_accessibility_node(rect, {"score." + score.id, Role::Text, name, score.value});
  ui.draw_label(rect.take_top(20), name, kCaptionStyle);
  rect = rect.take_top(36);
  ui.draw_label(rect.take_left(ui.get_text_layout().measure_width(score.value, kScoreStyle), 8), score.value,
                kScoreStyle);
  ui.draw_label(rect.take_bottom(26), "simple.baseline"_t(score.baseline), kCaptionStyle);
  if (Ui::is_hovered(rect)) ui.set_tooltip("score.baseline.help"_t);
}

}  // namespace

void draw_progress_bar(ViewContext& context, Rect& available_rect) {
  if (!context.app.get_progress()) return;
  // In the wide layout, share the mode selector's row, so that showing the bar causes no layout shift.
  Rect row_rect = context.ui.is_narrow() ? available_rect.take_bottom(kControlHeight, 8)
                                         : Rect(available_rect).take_top(30).take_right(300);
  draw_training_progress(context, row_rect,
                         {row_rect.left - 10, row_rect.top - 5, row_rect.right + 10, row_rect.bottom});
}

void draw_step_bar(ViewContext& context, Rect& available_rect, const StepBarProps& steps,
                   const ScreenContent& content) {
  using enum ButtonProps::Kind;
  Ui& ui = context.ui;
  const PlaybackState& playback = context.app.get_workspace().playback;
  const bool is_compact = available_rect.get_width() < 560;
  const bool has_score = is_simple_view(context.document) && !ui.is_narrow();
  const ButtonProps why_button{"simple.why", "simple.why"_t, Flat, Icon::Right};
  const float score_width = has_score ? 280 : 0;
  const float why_width = has_score && !context.is_hidden(Area::Calculations) && !context.document.lesson
                              ? why_button.measure_width(ui)
                              : 0;
  // The height never decreases for a given screen and width, so that narration changes do not resize the
  // card grid repeatedly.
  auto& [cached_key, narration_height] =
      ui.get_widget_state<std::pair<std::pair<Screen, float>, float>>("steps.height");
  const std::pair key(context.document.screen, available_rect.get_width() - score_width - why_width);
  if (std::exchange(cached_key, key) != key) narration_height = 0;
  const TextStyle style =
      is_compact || ui.is_short() ? kCaptionStyle.with_color(kTextColor) : kNarrationStyle;
  // Limit the height: the narration includes column and category names of any length.
  narration_height = std::min(available_rect.get_height() / 3,
                              std::max({narration_height, style.get_line_height(),
                                        ui.measure_text_height(steps.narration, style, key.second - 28)}));
  const Rect bar_rect =
      available_rect.take_bottom(narration_height + kControlHeight + (is_compact ? 50 : 26), 10);
  ui.paint(RectShape{bar_rect, kSurfaceColor, kBorderColor, 10});
  Rect content_rect = bar_rect.inset(14, 10);
  if (has_score) draw_simple_score(context, content_rect.take_right(score_width - 24, 24), content);
  Rect row_rect = content_rect.take_top(kControlHeight, 6);
  if (why_width > 0 && draw_button(ui, content_rect.take_right(why_width).take_top(24), why_button))
    select_simple_view(context, false);

  const std::size_t step = context.document.get_playhead().get_clamped_step(steps.step_count);
  const auto seek = [&](std::size_t target_step) { context.emit(Seek{target_step}); };
  const bool back_clicked = draw_button_at_left(
      ui, row_rect,
      {"steps.back", "steps.back"_t, Outlined, Icon::Left, available_rect.get_width() < 700, step == 0});
  const ButtonProps play_button{"steps.play", playback.is_playing ? "steps.pause"_t : "steps.play"_t,
                                Primary,      playback.is_playing ? Icon::Pause : Icon::Play,
                                false,        steps.step_count == 0};
  const bool play_clicked = draw_button(ui, row_rect.take_left(84, 8), play_button);
  const bool next_clicked = draw_button_at_left(ui, row_rect,
                                                {"steps.next", "steps.next"_t, Outlined, Icon::Right,
                                                 available_rect.get_width() < 700, step == steps.step_count});
  if (draw_button(ui, row_rect.take_left(34, 8), {"steps.speed", "steps.speed"_t(playback.speed), Flat}))
    context.emit(CyclePlaybackSpeed{});
  draw_training_progress(context, row_rect, bar_rect);
  if (is_compact && !content.scores.empty() && !context.app.get_progress())
    draw_compact_score(ui, row_rect, content);

  Rect track_rect = is_compact ? content_rect.take_top(22, 2) : row_rect;
  const LocalizedText counter_text = steps.counter_format(step, steps.step_count);
  const Rect counter_rect =
      track_rect.take_right(ui.get_text_layout().measure_width(
                                steps.counter_format(steps.step_count, steps.step_count), kBodyStyle) +
                                4,
                            12);
  const auto dragged_step = draw_slider(
      ui, track_rect, {"steps.scrubber", "steps.scrubber"_t, counter_text, step, steps.step_count});
  ui.draw_label(counter_rect, counter_text, kBodyStyle, Align::Right);
  const TextMaskScope mask(&content.model_mask);
  ui.draw_paragraph("steps.narration", content_rect, steps.narration, style, Role::Status);

  if (dragged_step) seek(*dragged_step);
  if (back_clicked) seek(step - 1);
  if (next_clicked) seek(step + 1);
  if (play_clicked) context.emit(playback.is_playing ? Action(StopPlayback{}) : Play{steps.step_count});
  handle_playback_keys(context, steps.step_count);
}

void handle_playback_keys(ViewContext& context, std::size_t step_count) {
  Ui& ui = context.ui;
  const std::size_t step = context.document.get_playhead().get_clamped_step(step_count);
  if (ui.consume_key("ArrowLeft") && step > 0) context.emit(Seek{step - 1});
  if (ui.consume_key("ArrowRight") && step < step_count) context.emit(Seek{step + 1});
  if (ui.consume_key("Home")) context.emit(Seek{0});
  if (ui.consume_key("End")) context.emit(Seek{step_count});
  if (ui.consume_key(" "))
    context.emit(context.app.get_workspace().playback.is_playing ? Action(StopPlayback{}) : Play{step_count});
}

}  // namespace coppice
