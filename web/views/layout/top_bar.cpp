#include "document/actions/authoring_actions.h"
#include "document/bundled_lessons.h"
#include "views/data/data_cards.h"
#include "views/layout/page_regions.h"
#include "views/layout/saved_work_dialog.h"
#include "views/layout/share_dialog.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

void navigate_to_screen(ViewContext& context, Screen screen) {
  if (needs_sign_in(context.document)) return;
  if (const std::optional<ModelSource> source = find_model_source(context.document.screen);
      source && screen == Screen::Evaluate && context.is_open(Area::Screens))
    context.emit(SetEvaluatedSource{*source});
  context.emit(SwitchScreen{screen});
  get_sidebar_open_flag(context) = false;
}

std::vector<Screen> list_visible_screens(const ViewContext& context) {
  if (needs_sign_in(context.document)) return {Screen::Lessons};
  if (context.is_hidden(Area::Screens)) return {context.document.screen};
  std::vector<Screen> screens;
  while (screens.size() < kScreenNames.size()) screens.push_back(static_cast<Screen>(screens.size()));
  return screens;
}

void draw_screen_tabs(ViewContext& context, Rect row_rect) {
  constexpr float kMinPadding = 5;
  Ui& ui = context.ui;
  const std::vector<Screen> screens = list_visible_screens(context);
  TextStyle style{16, kMutedColor};
  float total_text_width = kInfinity;
  while (style.size > 10 && total_text_width + kMinPadding * screens.size() > row_rect.get_width()) {
    --style.size;
    total_text_width = 0;
    for (const Screen screen : screens)
      total_text_width += ui.get_text_layout().measure_width(get_screen_title(screen), style.with_bold());
  }
  const float padding = std::min(30.0F, (row_rect.get_width() - total_text_width) / screens.size());
  for (const Screen screen : screens) {
    const bool is_selected = screen == context.document.screen;
    const LocalizedText title = get_screen_title(screen);
    Rect rect = row_rect.take_left(ui.get_text_layout().measure_width(title, style.with_bold()) + padding);
    const WidgetResponse response =
        ui.handle_interaction(rect, {.id = "screen." + std::string(get_screen_name(screen)),
                                     .role = Role::Tab,
                                     .label = title,
                                     .selected = is_selected});
    ui.draw_label(rect, title,
                  is_selected ? style.with_color(kAccentColor).with_bold()
                              : style.with_color(ui.is_locked       ? kOutlineColor
                                                 : response.hovered ? kTextColor
                                                                    : kMutedColor),
                  Align::Center);
    if (is_selected) ui.paint(RectShape{rect.take_bottom(3), kAccentColor});
    if (response.clicked) navigate_to_screen(context, screen);
  }
}

void draw_screen_select(ViewContext& context, const Rect& rect) {
  const std::vector<Screen> screens = list_visible_screens(context);
  std::vector<LocalizedText> titles(screens.size());
  std::ranges::transform(screens, titles.begin(), get_screen_title);
  const std::size_t current_index =
      (std::ranges::find(screens, context.document.screen) - screens.begin()) % screens.size();
  if (const auto selected_index =
          draw_select(context.ui, rect, make_select_props("screen", "page.screen"_t, titles, current_index)))
    navigate_to_screen(context, screens[*selected_index]);
}

// The language button cycles through the languages, and is labeled with the next one.
const LanguageInfo& get_next_language_info(ViewContext& context) {
  return get_language_info(get_next_language(context.ui.get_text_layout().language));
}

void switch_language(ViewContext& context) {
  context.host.set_preference("language", std::string(get_next_language_info(context).code));
}

std::vector<MenuCommand> make_overflow_commands(ViewContext& context) {
  std::vector<MenuCommand> commands;
  if (context.ui.is_narrow()) {
    if (context.is_open(Area::Data))
      commands.push_back({{"page.open_data"_t}, [&context] { context.host.pick_file(); }});
    if (context.app.get_workspace().history.can_undo())
      commands.push_back({{"page.undo"_t}, [&context] { context.emit(Undo{}); }});
    if (context.app.get_workspace().history.can_redo())
      commands.push_back({{"page.redo"_t}, [&context] { context.emit(Redo{}); }});
    commands.push_back({{get_next_language_info(context).name}, [&context] { switch_language(context); }});
  }
  const bool is_dark = context.ui.get_painter().is_dark_theme();
  // A report shows the finished model.
  if (context.content->has_playback && !needs_sign_in(context.document))
    commands.push_back({{"page.save_report"_t}, [&context] { save_report(context); }});
  commands.push_back({{"page.save_project"_t}, [&context] { save_project(context); }});
  if (can_add_step(context.document))
    commands.push_back({{"author.add_step"_t, {}, "author.add_step.help"_t},
                        [&context] { context.emit(AddStep{context.host.make_random_id()}); }});
  commands.push_back({{"page.open_link"_t}, [] { Ui::open_popup("open_link"); }});
  commands.push_back({{"page.recent"_t}, [&context] { open_saved_work_dialog(context); }});
  commands.push_back({{"page.start_afresh"_t, {}, "page.start_afresh.help"_t},
                      [&context] { context.host.start_new_project(); }});
  if (!is_simple_view(context.document) && context.is_open(Area::Screens) && !context.document.custom_lesson)
    commands.push_back({{"simple.enter"_t}, [&context] { select_simple_view(context, true); }});
  commands.push_back({{is_dark ? "page.light_theme"_t : "page.dark_theme"_t}, [&context, is_dark] {
                        context.host.set_preference("theme", is_dark ? "light" : "dark");
                      }});
  commands.push_back({{"page.save_notices"_t}, [&context] { context.host.save_notices(); }});
  return commands;
}

void draw_open_link_form(ViewContext& context, Form& form) {
  bool& is_rejected = context.ui.get_widget_state<bool>("open_link.rejected");
  if (const auto text = form.draw_text_field_row({"open_link.address", "page.paste_link"_t})) {
    is_rejected = !context.host.open_link(*text);
    if (!is_rejected) Ui::close_popup();
  }
  if (is_rejected)
    form.draw_note("open_link.error", "page.not_a_link"_t, kCaptionStyle.with_color(kErrorColor));
  // Pressing any control commits the field.
  form.draw_buttons({{"open_link.open", "page.open"_t, ButtonProps::Kind::Primary}});
}

void draw_wide_top_bar(ViewContext& context, Rect row_rect, const Rect& bar_rect) {
  Ui& ui = context.ui;
  const Rect logo_rect = row_rect.take_left(ui.screen_rect.get_width() >= 1260 ? 242 : 104);
  ui.draw_label(logo_rect.inset(10, 0), "Coppice",
                {ui.screen_rect.get_width() >= 1260 ? 22.0F : 19.0F, kAccentColor, true});
  const std::array<ButtonProps, 4> buttons{
      {{"undo", "page.undo"_t, ButtonProps::Kind::Flat, Icon::Undo, true,
        !context.app.get_workspace().history.can_undo()},
       {"redo", "page.redo"_t, ButtonProps::Kind::Flat, Icon::Redo, true,
        !context.app.get_workspace().history.can_redo()},
       {"language", get_next_language_info(context).name},
       {.id = "open", .label = "page.open_data"_t, .disabled = !context.is_open(Area::Data)}}};
  std::array<Rect, buttons.size()> button_rects;
  for (std::size_t index = buttons.size(); index-- > 0;)
    button_rects[index] = row_rect.take_right(buttons[index].measure_width(ui), index == 1 ? 0 : 8);
  ui.draw_with_lock(!context.is_open(Area::Screens), [&] {
    draw_screen_tabs(context, {row_rect.left, bar_rect.top, row_rect.right, bar_rect.bottom + 1});
  });
  if (draw_button(ui, button_rects[0], buttons[0])) context.emit(Undo{});
  if (draw_button(ui, button_rects[1], buttons[1])) context.emit(Redo{});
  if (draw_button(ui, button_rects[2], buttons[2])) switch_language(context);
  if (draw_button(ui, button_rects[3], buttons[3])) context.host.pick_file();
}

}  // namespace

void draw_top_bar(ViewContext& context, Rect& available_rect) {
  Ui& ui = context.ui;
  Rect bar_rect = available_rect.take_top(50);
  ui.paint(RectShape{bar_rect, kSurfaceColor});
  ui.paint(RectShape{bar_rect.take_bottom(1), kBorderColor});
  Rect row_rect = bar_rect.inset(12, 0).with_height(kControlHeight);
  const ButtonProps overflow_button{"more", "page.more"_t, ButtonProps::Kind::Outlined, Icon::More, true};
  const ButtonProps share_button{"share", "page.share"_t, ButtonProps::Kind::Primary};
  const Rect overflow_rect = row_rect.take_right(overflow_button.measure_width(ui), 8);
  const Rect share_rect = row_rect.take_right(share_button.measure_width(ui), 8);
  if (ui.is_narrow()) {
    bool& is_sidebar_open = get_sidebar_open_flag(context);
    is_sidebar_open ^=
        draw_button_at_left(ui, row_rect,
                            {"sidebar.toggle", "page.settings"_t,
                             is_sidebar_open ? ButtonProps::Kind::Primary : ButtonProps::Kind::Outlined,
                             is_sidebar_open ? Icon::Close : Icon::Menu});
    ui.draw_with_lock(!context.is_open(Area::Screens), [&] {
      draw_screen_select(context, row_rect.take_left(std::min(row_rect.get_width(), 220.0F)));
    });
  } else {
    draw_wide_top_bar(context, row_rect, bar_rect);
  }
  if (draw_button(ui, share_rect, share_button)) open_share_dialog(context);
  draw_command_menu(ui, overflow_rect, overflow_button, [&] { return make_overflow_commands(context); });
  draw_unsaved_mark(context, available_rect);
  draw_share_dialog(context);
  draw_saved_work_dialog(context);
  draw_dialog(ui, "open_link", "page.open_link"_t, [&](Form& form) { draw_open_link_form(context, form); });
  draw_table_preview(context);
  if (ui.consume_key("Undo")) context.emit(Undo{});
  if (ui.consume_key("Redo")) context.emit(Redo{});
}

}  // namespace coppice
