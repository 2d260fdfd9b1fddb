#include "views/layout/page.h"

#include "document/bundled_lessons.h"
#include "views/layout/card.h"
#include "views/layout/page_regions.h"
#include "views/lessons/lesson_views.h"

namespace coppice {
namespace {

constexpr float kPageMargin = 10;

void draw_mode_selector(ViewContext& context, Rect& available_rect, const ModeSelector& selector) {
  float width = 0;
  for (const LocalizedText& label : selector.labels)
    width += context.ui.get_text_layout().measure_width(label, kBodyStyle) + 44;
  Rect row_rect = available_rect.take_top(30, 8);
  const std::string id = selector.id + ".mode";
  const bool fits_width = width - 30 * selector.labels.size() <= row_rect.get_width();
  const auto selected_index =
      fits_width
          ? draw_segmented_control(context.ui, id, row_rect.take_left(std::min(width, row_rect.get_width())),
                                   selector.labels, selector.selected_index)
          : draw_select(context.ui, row_rect,
                        make_select_props(id, "card.show"_t, selector.labels, selector.selected_index));
  if (selected_index) context.emit(selector.make_action(*selected_index));
}

}  // namespace

bool& get_sidebar_open_flag(ViewContext& context) {
  return context.ui.get_widget_state<bool>("sidebar.open");
}

void draw_message_banner(ViewContext& context, Rect& available_rect) {
  std::optional<Message> shown_message = context.app.get_message();
  if (!shown_message) return;
  Ui& ui = context.ui;
  Message& message = *shown_message;
  if (!message.hint.empty()) message.text = "text.sentences"_t(message.text, message.hint);
  Rect rect = available_rect.take_top(
      ui.measure_text_height(message.text, kBodyStyle, available_rect.get_width() - 60) + 16, kPageMargin);
  ui.paint(RectShape{rect, message.is_error ? kErrorFillColor : kAccentFillColor,
                     make_tint(message.is_error ? kErrorColor : kAccentColor, 0.4), 8});
  rect = rect.inset(14, 8);
  const Rect close_rect = rect.take_right(26, 6).take_top(22);
  ui.draw_paragraph("message", rect, message.text, kBodyStyle, message.is_error ? Role::Alert : Role::Status);
  if (draw_button(ui, close_rect,
                  {"message.close", "page.dismiss"_t, ButtonProps::Kind::Flat, Icon::Close, true}))
    context.emit(DismissMessage{});
}

float compute_page_zoom(const Document& document, Point size) {
  // At 1280 × 720, a slide's smallest text is then 20 pixels.
  if (is_presenting(document)) return std::max(1.0F, std::min(size.x / 768, size.y / 432));
  // The page stays just wide enough for its sidebar.
  return document.view.maximized_card.empty() ? 1
                                              : std::clamp(std::min(size.x / 961, size.y / 501), 1.0F, 1.6F);
}

void draw_page(ViewContext& context, const ScreenContent& content) {
  Ui& ui = context.ui;
  const Document& document = context.document;
  context.content = &content;
  Rect available_rect = ui.screen_rect;
  ui.paint(RectShape{available_rect, kBackgroundColor});
  const LessonViews* lessons = find_lesson_views();
  if (lessons != nullptr && lessons->draw_presentation(context, available_rect)) return;
  draw_top_bar(context, available_rect);
  available_rect = available_rect.inset(kPageMargin + 2, kPageMargin);
  if (lessons != nullptr && needs_sign_in(document)) {
    draw_message_banner(context, available_rect);
    return lessons->draw_sign_in(context, available_rect);
  }
  const bool is_editing = lessons != nullptr && document.teacher.edited_step;
  const bool has_sidebar =
      !ui.is_narrow() && (is_editing || (document.screen != Screen::Lessons && !is_simple_view(document)));
  // With a sidebar, the lesson panel goes above it, so that the cards that the lesson refers to stay visible.
  const bool is_lesson_in_sidebar = has_sidebar && document.lesson;
  if (has_sidebar) {
    Rect sidebar_rect = available_rect.take_left(is_editing || is_lesson_in_sidebar   ? 310
                                                 : ui.screen_rect.get_width() >= 1360 ? 252
                                                                                      : 232,
                                                 kPageMargin);
    if (is_lesson_in_sidebar)
      draw_instructions_panel(context, sidebar_rect, has_sidebar_controls(document.layout) ? 0.64F : 0.82F);
    draw_sidebar(context, sidebar_rect, content);
  } else if (is_editing) {
    draw_sidebar(context, available_rect.take_top(0.45F * available_rect.get_height(), kPageMargin), content);
  }
  draw_message_banner(context, available_rect);
  if (lessons != nullptr) lessons->draw_teacher_bar(context, available_rect);
  if (!is_lesson_in_sidebar) draw_instructions_panel(context, available_rect, 0.4F);
  content.steps&& content.has_playback ? draw_step_bar(context, available_rect, *content.steps, content)
                                       : draw_progress_bar(context, available_rect);
  if (ui.is_narrow() && get_sidebar_open_flag(context) && !is_editing) {
    draw_sidebar(context, available_rect, content);
  } else {
    draw_card_grid(context, available_rect, content.card_grid, [&](Rect& rect) {
      if (is_simple_view(document) && !is_editing) draw_simple_header(context, rect);
      if (content.mode_selector) draw_mode_selector(context, rect, *content.mode_selector);
    });
  }
  if (lessons != nullptr) lessons->finish_frame(context);
}

}  // namespace coppice
