// The simple view's question and buttons, which stand in for the sidebar.
#include "document/actions/lesson_actions.h"
#include "views/layout/page_regions.h"

namespace coppice {

void select_simple_view(const ViewContext& context, bool is_simple) {
  context.host.set_preference("layout", is_simple ? "simple" : "full");
  context.emit(SetSimpleView{is_simple});
  if (is_simple && context.document.screen != Screen::Tree) context.emit(SwitchScreen{Screen::Tree});
}

void draw_simple_header(ViewContext& context, Rect& available_rect) {
  Ui& ui = context.ui;
  const ButtonProps full_button{"simple.leave", "simple.leave"_t};
  if (context.document.lesson) return;
  const ButtonProps tour_button{"simple.tour", "simple.tour"_t};
  constexpr float kSelectWidth = 190;
  const float buttons_width =
      full_button.measure_width(ui) + tour_button.measure_width(ui) + kSelectWidth + 24;
  const TextStyle title_style{ui.is_narrow() ? 20.0F : 24.0F, kTextColor, true};
  const bool is_penguins =
      context.document.data.builtin_id.starts_with("penguins") && context.get_target_name() == "species";
  const LocalizedText title = is_penguins ? "simple.penguins"_t : "simple.title"_t(context.get_target_name());

  Rect row_rect;
  if (ui.is_narrow()) {
    available_rect.take_top(
        ui.draw_paragraph("simple.title", available_rect, title, title_style, Role::Heading), 2);
  } else {
    Rect title_rect = available_rect.take_top(36);
    row_rect = title_rect.take_right(buttons_width, 12).with_height(kControlHeight);
    ui.draw_label(title_rect, title, title_style);
    ui.add_accessibility_node(title_rect, {"simple.title", Role::Heading, title});
  }
  available_rect.take_top(
      ui.draw_paragraph("simple.about", available_rect, "simple.about"_t, kBodyStyle.with_color(kMutedColor)),
      8);
  if (ui.is_narrow()) row_rect = available_rect.take_top(kControlHeight, 8);

  if (draw_button_at_right(ui, row_rect, full_button)) select_simple_view(context, false);
  if (context.is_open(Area::Screens) && draw_button_at_right(ui, row_rect, tour_button))
    context.emit(GoToLessonStep{{"tour", 0}});
  if (ui.is_narrow() || context.is_hidden(Area::Data)) return;
  Form form(ui, row_rect);
  ui.draw_with_lock(!context.is_open(Area::Data), [&] { draw_dataset_select(context, form); });
}

}  // namespace coppice
