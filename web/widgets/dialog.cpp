#include "widgets/dialog.h"

#include "widgets/scroll.h"

namespace coppice {

void draw_dialog(Ui& ui, const std::string& id, const LocalizedText& title,
                 const std::function<void(Form&)>& draw_contents) {
  constexpr float kChromeHeight = 70;
  if (!Ui::is_popup_open(id)) return;
  const float height =
      std::min(ui.get_widget_state<ScrollState>(id + ".scroll").content_size.y + kChromeHeight,
               ui.screen_rect.get_height() - 20);
  const float width = std::min(540.0F, ui.screen_rect.get_width() - 20);
  // The top edge stays fixed as the contents grow, until the dialog reaches the bottom of the screen.
  const Rect rect = Rect::from_size({std::round(ui.screen_rect.get_center().x - width / 2),
                                     std::clamp(ui.screen_rect.get_height() - height - 10, 10.0F, 70.0F)},
                                    width, height);
  ui.draw_popup(id, rect, [&] {
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(0, 0, 0, 70));
    ImGui::PopClipRect();
    ui.paint(RectShape{rect, kSurfaceColor, kOutlineColor, 8});
    Rect inner_rect = rect.inset(20, 14);
    Rect header_rect = inner_rect.take_top(30, 10);
    const Rect close_rect = header_rect.take_right(26);
    ui.draw_paragraph(id + ".title", header_rect, title, {18, kTextColor, true}, Role::Heading);
    draw_scroll_area(ui, id, inner_rect, [&](const Rect& content_rect) {
      Form form(ui, content_rect);
      draw_contents(form);
      return form.get_height();
    });
    if (draw_button(ui, close_rect,
                    {id + ".close", "page.dismiss"_t, ButtonProps::Kind::Flat, Icon::Close, true}))
      Ui::close_popup();
  });
}

}  // namespace coppice
