#include "views/common/player_card.h"

#include "features/common/common_charts.h"
#include "views/common/plot.h"

namespace coppice {

void draw_player(Card& card, const ModelPlayer& player, const LocalizedText& caption, bool shows_weights) {
  card.subject = player.format_score();
  const auto measure_width = [&](const LocalizedText& text) {
    return card.get_text_layout().measure_width(text, kBodyStyle.with_bold()) + 6;
  };
  const LocalizedText score =
      measure_width(card.subject) <= card.toolbar.get_width()
          ? card.subject
          : "text.emphasis"_t(make_score_cell(card.context.get_schema(), player.compute_error()).text);
  const Rect score_rect = card.allocate_toolbar_rect(measure_width(score));
  card.ui.draw_paragraph(card.id + ".score", score_rect.inset(0, 1), score, kBodyStyle);
  if (Ui::is_hovered(score_rect)) card.ui.set_tooltip(card.subject);
  // The height never decreases, and is shared, so that plots keep one size across steps and cards.
  auto& [measured_width, height] = card.ui.get_widget_state<std::pair<float, float>>("player.caption");
  if (std::abs(std::exchange(measured_width, card.body.get_width()) - card.body.get_width()) > 2) height = 0;
  height = std::max(height, card.ui.measure_text_height(caption, kCaptionStyle, measured_width));
  Rect caption_rect = card.body.take_bottom(height, 2);
  card.draw_note(caption_rect, caption, kCaptionStyle.with_color(kTextColor));
  draw_plot(card, player.make_plot(shows_weights));
}

}  // namespace coppice
