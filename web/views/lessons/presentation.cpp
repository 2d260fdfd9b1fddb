// A slide or an embedded card: only the chosen cards and controls, with no top bar or sidebar.
#include "document/actions/lesson_actions.h"
#include "document/bundled_lessons.h"
#include "views/layout/page_regions.h"
#include "views/layout/share_dialog.h"
#include "views/lessons/control_choices.h"
#include "views/lessons/lesson_views.h"
#include "views/lessons/question_form.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kSlideGap = 8;

void draw_slide_cards(ViewContext& context, Rect rect) {
  const std::vector<CardRow>& rows = context.content->card_grid;
  const float height = rect.get_height() - kSlideGap * (rows.size() - 1.0F);
  for (const CardRow& row : rows) {
    Rect row_rect = rect.take_top(row.height * height, kSlideGap);
    const float width = row_rect.get_width() - kSlideGap * (row.cards.size() - 1);
    for (const CardSpec& card : row.cards)
      draw_card(context, card, row_rect.take_left(card.width * width, kSlideGap));
  }
}

void draw_setting_strip(ViewContext& context, Rect& rect) {
  const std::vector<std::string> ids = list_chosen_settings(context);
  if (ids.empty()) return;
  auto& height = context.ui.get_widget_state<float>("slide.strip_height");
  Rect strip_rect = rect.take_bottom(height, 4).inset(6, 0);
  const float width = std::min(260.0F, (strip_rect.get_width() + 20) / ids.size() - 20);
  float new_height = 0;
  for (const std::string& id : ids) {
    Form form(context.ui, strip_rect.take_left(width, 20));
    draw_chosen_setting(context, form, id);
    if (!form.validation_error.empty()) context.emit(ShowMessage{form.validation_error, true});
    new_height = std::max(new_height, form.get_height() - 4);
  }
  context.ui.is_animating |= std::exchange(height, new_height) != new_height;
}

void draw_compact_playback(ViewContext& context, Rect rect) {
  const ScreenContent& content = *context.content;
  Ui& ui = context.ui;
  if (!content.scores.empty()) {
    const TextMaskScope mask(&content.model_mask);
    const ScoreTile& score = content.scores[std::min<std::size_t>(1, content.scores.size() - 1)];
    const LocalizedText text = "player.score"_t(score.name, score.value);
    const Rect score_rect =
        rect.take_right(ui.get_text_layout().measure_width("player.score"_t(score.name, "100.0%"),
                                                           kCaptionStyle.with_bold()) +
                            6,
                        6);
    ui.draw_paragraph("score." + score.id, score_rect.with_height(kCaptionStyle.get_line_height()), text,
                      kCaptionStyle.with_color(kTextColor));
  }
  if (!content.steps || !content.has_playback) return;
  const std::size_t step_count = content.steps->step_count;
  const std::size_t step = context.document.get_playhead().get_clamped_step(step_count);
  const bool is_playing = context.app.get_workspace().playback.is_playing;
  const bool is_tight = rect.get_width() < 300;
  if (draw_button(ui, rect.take_left(is_tight ? 34 : 76, 6),
                  {"steps.play", is_playing ? "steps.pause"_t : "steps.play"_t, ButtonProps::Kind::Primary,
                   is_playing ? Icon::Pause : Icon::Play, is_tight, step_count == 0}))
    context.emit(is_playing ? Action(StopPlayback{}) : Play{step_count});
  const LocalizedText counter = content.steps->counter_format(step, step_count);
  ui.draw_label(rect.take_right(ui.get_text_layout().measure_width(
                                    content.steps->counter_format(step_count, step_count), kCaptionStyle) +
                                    12,
                                6),
                counter, kCaptionStyle.with_color(kTextColor));
  if (const auto dragged_step =
          draw_slider(ui, rect, {"steps.scrubber", "steps.scrubber"_t, counter, step, step_count}))
    context.emit(Seek{*dragged_step});
  handle_playback_keys(context, step_count);
}

// `footer_rect` is what remains of the bottom row.
void draw_slide_body(ViewContext& context, Rect rect, const Rect& footer_rect) {
  draw_compact_playback(context, footer_rect);
  draw_message_banner(context, rect);
  if (const std::optional<StepBarProps>& steps = context.content->steps; steps && !steps->narration.empty()) {
    const TextMaskScope mask(&context.content->model_mask);
    context.ui.draw_paragraph("steps.narration", rect.take_bottom(2 * kCaptionStyle.get_line_height(), 2),
                              steps->narration, kCaptionStyle.with_color(kTextColor), Role::Status);
  }
  draw_setting_strip(context, rect);
  draw_slide_cards(context, rect);
}

void draw_slide_navigation(ViewContext& context, Rect& rect, const Lesson& lesson, std::size_t step) {
  using enum ButtonProps::Kind;
  Ui& ui = context.ui;
  const bool has_next = step + 1 < lesson.steps.size();
  if (draw_button_at_right(ui, rect, {"lesson.leave", "slides.leave"_t, Flat, Icon::Close, true}) ||
      ui.consume_key("Escape")) {
    context.host.set_fullscreen(false);
    context.emit(LeaveLesson{true});
  }
  if (draw_button_at_right(ui, rect, {"slide.fullscreen", "slides.fullscreen"_t, Flat, Icon::Enlarge, true}))
    context.host.set_fullscreen(true);
  if ((draw_button_at_right(ui, rect,
                            {"lesson.next", "lessons.next"_t, Flat, Icon::Right, true, !has_next}) ||
       ui.consume_key("PageDown")) &&
      has_next)
    context.emit(GoToLessonStep{{lesson.id, step + 1}});
  const LocalizedText counter = std::to_string(step + 1) + " / " + std::to_string(lesson.steps.size());
  ui.draw_paragraph("slide.counter",
                    rect.take_right(ui.get_text_layout().measure_width(counter, kCaptionStyle) + 1)
                        .with_height(kCaptionStyle.get_line_height()),
                    counter, kCaptionStyle);
  if ((draw_button_at_right(ui, rect, {"lesson.back", "steps.back"_t, Flat, Icon::Left, true, step == 0}) ||
       ui.consume_key("PageUp")) &&
      step > 0)
    context.emit(GoToLessonStep{{lesson.id, step - 1}});
}

void draw_slide(ViewContext& context, Rect rect, const Lesson& lesson, std::size_t step) {
  Ui& ui = context.ui;
  const LessonStep& slide = lesson.steps[step];
  const bool has_cards = !context.content->card_grid.empty();
  rect = rect.inset(16, 8);
  Rect footer_rect = rect.take_bottom(28, 6);
  draw_slide_navigation(context, footer_rect, lesson, step);
  if (!has_cards) rect = rect.inset(40, 30);
  const LocalizedText title = slide.title.get_text(context.get_language());
  rect.take_top(ui.draw_paragraph("slide.title", rect, title, {has_cards ? 23.0F : 32.0F, kTextColor, true},
                                  Role::Heading),
                has_cards ? 0 : 16);
  rect.take_top(ui.draw_paragraph("lesson.text", rect, slide.text.get_text(context.get_language()),
                                  has_cards ? kBodyStyle.with_color(kMutedColor) : TextStyle{19}),
                6);
  if (slide.question) {
    draw_scroll_area(ui, "slide.question", has_cards ? rect.take_right(220, 12) : rect,
                     [&](const Rect& content_rect) {
                       Form form(ui, content_rect);
                       draw_question_form(context, form, lesson, step);
                       return form.get_height();
                     });
  }
  if (has_cards) draw_slide_body(context, rect, footer_rect);
}

void draw_embedded_card(ViewContext& context, Rect rect) {
  rect = rect.inset(6);
  Rect footer_rect = rect.take_bottom(28, 4);
  const ButtonProps open_button{"embed.open", "embed.open"_t, ButtonProps::Kind::Flat};
  if (draw_button_at_right(context.ui, footer_rect, open_button)) {
    Document document = context.document;
    document.layout = {};
    context.host.open_in_new_tab(make_document_url(context, document));
  }
  draw_slide_body(context, rect, footer_rect);
}

}  // namespace

bool draw_presentation(ViewContext& context, Rect rect) {
  const Document& document = context.document;
  if (is_presenting(document) && document.lesson) {
    draw_slide(context, rect, *find_open_lesson(document), document.lesson->step);
  } else if (document.layout.is_embedded) {
    draw_embedded_card(context, rect);
  }
  return is_presenting(document) || document.layout.is_embedded;
}

}  // namespace coppice
