#include "widgets/scroll.h"

namespace coppice {
namespace {

// The scroll bar is drawn outside `rect`, in the surrounding padding.
void draw_scroll_bar(Ui& ui, const std::string& id, const Rect& rect, bool is_vertical, float content_length,
                     float& offset) {
  const float viewport_length = is_vertical ? rect.get_height() : rect.get_width();
  if (content_length <= viewport_length + 1) return;
  const Rect track_rect = is_vertical ? Rect{rect.right + 1, rect.top, rect.right + 11, rect.bottom}
                                      : Rect{rect.left, rect.bottom, rect.right, rect.bottom + 10};
  const float thumb_length = std::max(24.0F, viewport_length * viewport_length / content_length);
  const WidgetResponse response = Ui::track_pointer(id + (is_vertical ? ".down" : ".across"), track_rect);
  const float pointer_offset = is_vertical ? Ui::get_pointer_position().y - track_rect.top
                                           : Ui::get_pointer_position().x - track_rect.left;
  auto& grab_offset = ui.get_widget_state<float>("scroll.grip");
  if (response.held) {
    if (ImGui::IsMouseClicked(0))
      grab_offset =
          pointer_offset - offset / (content_length - viewport_length) * (viewport_length - thumb_length);
    if (grab_offset < 0 || grab_offset > thumb_length) grab_offset = thumb_length / 2;
    offset = std::clamp((pointer_offset - grab_offset) / (viewport_length - thumb_length), 0.0F, 1.0F) *
             (content_length - viewport_length);
    ui.captures_pointer = true;
  }
  const float thumb_offset = offset / (content_length - viewport_length) * (viewport_length - thumb_length);
  const Rect thumb_rect =
      is_vertical ? Rect::from_size({track_rect.left + 3, track_rect.top + thumb_offset}, 5, thumb_length)
                  : Rect::from_size({track_rect.left + thumb_offset, track_rect.top + 3}, thumb_length, 5);
  ui.paint(RectShape{thumb_rect, response.hovered || response.held ? kFaintColor : kOutlineColor,
                     kTransparent, 2.5F});
}

// Applies `wheel_delta` to `offset` and zeroes it if `offset` changed; otherwise it propagates to the
// enclosing area.
void consume_wheel_delta(float& offset, float& wheel_delta, float max_offset) {
  const float previous_offset = offset;
  offset = std::clamp(offset + wheel_delta, 0.0F, std::max(max_offset, 0.0F));
  if (offset != previous_offset) wheel_delta = 0;
}

}  // namespace

void draw_scroll_area(Ui& ui, const std::string& id, const Rect& rect,
                      const std::function<float(const Rect&)>& draw_contents, float content_width) {
  auto& scroll = ui.get_widget_state<ScrollState>(id + ".scroll");
  const Point previous_offset = scroll.offset;
  const std::optional<Rect> outer_focused_rect = std::exchange(ui.newly_focused_rect, std::nullopt);
  scroll.content_size.x = std::max(content_width, rect.get_width());
  ui.paint(ClipShape{rect.inset(content_width > rect.get_width() ? 0 : -5, 0)});
  scroll.content_size.y = draw_contents(
      Rect::from_size({rect.left - std::round(previous_offset.x), rect.top - std::round(previous_offset.y)},
                      scroll.content_size.x, rect.get_height()));
  ui.paint(ClipShape{});

  if (std::optional<Rect>& focused_rect = ui.newly_focused_rect) {
    const Point shift{
        std::min(focused_rect->left - rect.left, std::max(0.0F, focused_rect->right - rect.right)),
        std::min(focused_rect->top - rect.top, std::max(0.0F, focused_rect->bottom - rect.bottom))};
    scroll.offset = {previous_offset.x + shift.x, previous_offset.y + shift.y};
    focused_rect = Rect::from_size({focused_rect->left - shift.x, focused_rect->top - shift.y},
                                   focused_rect->get_width(), focused_rect->get_height());
  } else {
    focused_rect = outer_focused_rect;
  }
  Point zero_delta;
  Point& wheel_delta = Ui::is_hovered(rect) ? ui.input.wheel_delta : zero_delta;
  consume_wheel_delta(scroll.offset.x, wheel_delta.x, scroll.content_size.x - rect.get_width());
  consume_wheel_delta(scroll.offset.y, wheel_delta.y, scroll.content_size.y - rect.get_height());
  draw_scroll_bar(ui, id, rect, true, scroll.content_size.y, scroll.offset.y);
  draw_scroll_bar(ui, id, rect, false, scroll.content_size.x, scroll.offset.x);
  ui.is_animating |= scroll.offset != previous_offset;
}

void scroll_into_view(Ui& ui, const std::string& id, const Rect& rect, float top, float bottom,
                      std::size_t key) {
  if (std::exchange(ui.get_widget_state<std::optional<std::size_t>>(id + ".revealed"), key) == key) return;
  float& offset = ui.get_widget_state<ScrollState>(id + ".scroll").offset.y;
  const float new_offset = std::min(top, std::max(offset, bottom - rect.get_height()));
  ui.is_animating |= std::exchange(offset, new_offset) != new_offset;
}

}  // namespace coppice
