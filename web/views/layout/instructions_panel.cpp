// The panel for the current lesson step, or for the instructions in a teacher's link.
#include "document/bundled_lessons.h"
#include "views/layout/card.h"
#include "views/layout/page_regions.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {

bool is_named_by_lesson(const ViewContext& context, const CardSpec& card) {
  const std::optional<LessonPosition>& position = context.document.lesson;
  const Lesson* lesson = find_open_lesson(context.document);
  if (lesson == nullptr || !position) return false;
  const Language language = context.ui.get_text_layout().language;
  return std::ranges::any_of(
      lesson->steps[position->step].text.get_text(language).translate_to_runs(language),
      [&](const TextRun& run) {
        return run.emphasis && std::ranges::any_of(card.tabs, [&](const Tab& tab) {
                 return tab.title.translate(language) == run.text;
               });
      });
}

void draw_instructions_panel(ViewContext& context, Rect& available_rect, float max_height_fraction) {
  const Document& document = context.document;
  const AssignmentConfig& assignment = document.active_assignment;
  const LessonViews* lessons = find_lesson_views();
  const bool has_lesson = lessons != nullptr && find_open_lesson(document) != nullptr &&
                          (document.screen != Screen::Lessons || document.custom_lesson);
  if (!has_lesson && assignment.title.empty() && assignment.instructions.empty()) return;
  const float content_height = context.ui.get_widget_state<ScrollState>("guidance.scroll").content_size.y;
  const Rect rect = available_rect.take_top(
      std::min(content_height + 16, max_height_fraction * available_rect.get_height()), 10);
  context.ui.paint(RectShape{rect, kAccentFillColor, make_tint(kAccentColor, 0.4), 10});
  draw_scroll_area(context.ui, "guidance", rect.inset(14, 8), [&](const Rect& content_rect) {
    Form form(context.ui, content_rect);
    if (has_lesson) {
      lessons->draw_step_panel(context, form);
    } else {
      form.draw_note("brief.title", assignment.title, kHeadingStyle.with_color(kAccentDarkColor));
      form.draw_note("brief.instructions", assignment.instructions, kBodyStyle);
    }
    context.ui.is_animating |= form.get_height() - 6 != content_height;
    return form.get_height() - 6;
  });
}

}  // namespace coppice
