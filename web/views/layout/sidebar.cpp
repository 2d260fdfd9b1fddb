#include "views/layout/page_regions.h"
#include "views/layout/screen_views.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_score_tiles(Ui& ui, Rect rect, const ScreenContent& content) {
  const TextMaskScope mask(&content.model_mask);
  const auto& [caption, is_partial] = content.score_caption;
  const Rect caption_rect = rect.take_top(18);
  ui.draw_label(caption_rect, caption,
                is_partial ? kTickStyle.with_color(kAccentDarkColor).with_bold() : kTickStyle);
  ui.add_accessibility_node(caption_rect, {"score_caption", Role::Text, caption});
  const std::vector<ScoreTile>& scores = content.scores;
  const float width = (rect.get_width() + 12) / scores.size();
  for (const ScoreTile& score : scores) {
    Rect tile_rect = rect.take_left(width);
    const Rect baseline_rect = tile_rect.take_bottom(14);
    const LocalizedText baseline =
        (scores.size() > 2 ? "score.versus"_t : "score.baseline"_t)(score.baseline);
    ui.draw_label(baseline_rect, baseline, kTickStyle);
    ui.add_accessibility_node(baseline_rect,
                              {"baseline." + score.id, Role::Text, "score.baseline"_t(score.baseline)});
    if (Ui::is_hovered(baseline_rect)) ui.set_tooltip("score.baseline.help"_t);
    ui.add_accessibility_node(tile_rect, {"score." + score.id, Role::Text, score.name, score.value});
    ui.draw_label(tile_rect.take_top(20), scores.size() > 2 ? score.short_name : score.name, kTickStyle);
    TextStyle style{24, kTextColor, true};
    while (style.size > 12 && ui.get_text_layout().measure_width(score.value, style) > width - 8)
      style.size -= 2;
    ui.draw_label(tile_rect, score.value, style);
  }
}

}  // namespace

bool has_sidebar_controls(const StepLayout& layout) {
  return !layout.controls || std::ranges::any_of(*layout.controls, [](const std::string& id) {
    return id.starts_with("data") || id.starts_with("model");
  });
}

void draw_sidebar(ViewContext& context, Rect rect, const ScreenContent& content) {
  Ui& ui = context.ui;
  const std::vector<ScoreTile>& scores = content.scores;
  const LessonViews* lessons = find_lesson_views();
  const bool is_editing = lessons != nullptr && context.document.teacher.edited_step;
  if (!has_sidebar_controls(context.document.layout)) {
    if (scores.empty()) return;
    rect = rect.take_bottom(100);
    ui.paint(RectShape{rect, kSurfaceColor, kBorderColor, 10});
    return draw_score_tiles(ui, rect.inset(14, 10), content);
  }
  ui.paint(RectShape{rect, kSurfaceColor, kBorderColor, 10});
  rect = rect.inset(14, 10);
  const Rect scores_rect = rect.take_bottom(scores.empty() ? 0 : 80, scores.empty() ? 0 : 12);
  if (!scores.empty())
    ui.paint(RectShape{{rect.left, rect.bottom + 4, rect.right, rect.bottom + 5}, kBorderColor});
  draw_scroll_area(ui, is_editing ? "step_editor" : "sidebar", rect, [&](const Rect& available_rect) {
    Form form(ui, available_rect);
    if (is_editing) {
      lessons->draw_step_editor(context, form);
    } else if (!context.document.layout.controls) {
      draw_screen_controls(context, form);
    } else if (lessons != nullptr) {
      lessons->draw_chosen_controls(context, form);
    }
    if (!form.validation_error.empty()) context.emit(ShowMessage{form.validation_error, true});
    return form.get_height();
  });
  if (!scores.empty()) draw_score_tiles(ui, scores_rect, content);
}

}  // namespace coppice
