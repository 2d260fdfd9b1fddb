#include "widgets/menu.h"

#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kOptionHeight = 28;
constexpr float kMenuPadding = 6;

Rect compute_menu_rect(const Ui& ui, const Rect& anchor, const std::vector<MenuOption>& options) {
  constexpr std::size_t kMaxMeasuredOptions = 200;
  float width = anchor.get_width();
  float height = 2 * kMenuPadding;
  for (const MenuOption& option : options) {
    height += kOptionHeight * (option.group.empty() ? 1 : 2);
    if (&option < options.data() + kMaxMeasuredOptions)
      width = std::max(width, ui.get_text_layout().measure_width(option.label, kBodyStyle) + 48);
  }
  const Rect available_rect = ui.screen_rect.inset(8);
  width = std::min({width, 380.0F, available_rect.get_width()});
  const bool opens_below =
      available_rect.bottom - anchor.bottom >= std::min(height, anchor.top - available_rect.top);
  height = std::min(
      height, (opens_below ? available_rect.bottom - anchor.bottom : anchor.top - available_rect.top) - 4);
  return Rect::from_size({std::clamp(anchor.left, available_rect.left, available_rect.right - width),
                          opens_below ? anchor.bottom + 4 : anchor.top - 4 - height},
                         width, height);
}

}  // namespace

std::optional<std::size_t> draw_menu(Ui& ui, const std::string& id, const Rect& anchor,
                                     const OptionProvider& get_options,
                                     std::optional<std::size_t> current_index) {
  if (!Ui::is_popup_open(id)) return {};
  const std::vector<MenuOption> options = get_options();
  const Rect rect = compute_menu_rect(ui, anchor, options);
  const Rect list_rect{rect.left + kMenuPadding, rect.top + kMenuPadding, rect.right - 11,
                       rect.bottom - kMenuPadding};
  std::optional<std::size_t> selected_index;
  const auto draw_options = [&](Rect remaining_rect) {
    const float top = remaining_rect.top;
    for (std::size_t index = 0; index < options.size(); ++index) {
      if (!options[index].group.empty())
        ui.draw_label(remaining_rect.take_top(kOptionHeight).inset(8, 0), options[index].group,
                      kTickStyle.with_bold());
      const Rect option_rect = remaining_rect.take_top(kOptionHeight);
      if (index == current_index)
        scroll_into_view(ui, id, list_rect, option_rect.top - top, option_rect.bottom - top, index);
      // Up to 20 options beyond each edge stay in the accessibility tree, so that keyboard focus can scroll
      // to them.
      if (!option_rect.inset(0, -20 * kOptionHeight).intersects(rect)) continue;
      const WidgetResponse response =
          ui.handle_interaction(option_rect, {.id = id + ".option." + std::to_string(index),
                                              .role = Role::Option,
                                              .label = options[index].label,
                                              .selected = index == current_index});
      if (response.hovered || index == current_index)
        ui.paint(RectShape{option_rect, index == current_index ? kAccentFillColor : kSubtleFillColor,
                           kTransparent, 5});
      if (response.hovered) ui.set_tooltip(options[index].tooltip);
      ui.draw_label(option_rect.inset(8, 0), options[index].label,
                    index == current_index ? kBodyStyle.with_color(kAccentColor).with_bold() : kBodyStyle);
      if (response.clicked) selected_index = index;
    }
    return remaining_rect.top - top;
  };
  ui.draw_popup(id, rect, [&] {
    draw_scroll_area(ui, id, list_rect, draw_options);
    if (selected_index) Ui::close_popup();
  });
  return selected_index;
}

float SelectProps::measure_width(const Ui& ui) const {
  return std::ceil(ui.get_text_layout().measure_width(value_text, is_flat ? kCaptionStyle : kBodyStyle)) +
         (is_flat ? 28 : 42);
}

std::optional<std::size_t> draw_select(Ui& ui, const Rect& rect, const SelectProps& props) {
  const WidgetResponse response = ui.handle_interaction(
      rect, {.id = props.id, .role = Role::Button, .label = props.label, .value = props.value_text});
  ui.paint(RectShape{rect,
                     response.hovered ? kSubtleFillColor
                     : props.is_flat  ? kTransparent
                                      : kSurfaceColor,
                     props.is_flat ? kTransparent : kOutlineColor, 6});
  Rect inner_rect = rect.inset(props.is_flat ? 6 : 10, 0);
  draw_icon(ui, Icon::Down, inner_rect.take_right(10, 5).get_center(), kMutedColor);
  ui.draw_label(inner_rect, props.value_text,
                props.is_flat ? kCaptionStyle.with_color(kTextColor) : kBodyStyle);
  if (response.clicked) Ui::open_popup(props.id + ".menu");
  return draw_menu(ui, props.id + ".menu", rect, props.get_options, props.current_index);
}

SelectProps make_select_props(std::string id, LocalizedText label, std::vector<LocalizedText> labels,
                              std::size_t current_index, bool is_flat) {
  const LocalizedText value_text = labels[current_index];
  const auto get_options = [labels = std::move(labels)] {
    return std::vector<MenuOption>(labels.begin(), labels.end());
  };
  return {std::move(id), std::move(label), value_text, get_options, current_index, is_flat};
}

void draw_command_menu(Ui& ui, const Rect& rect, const ButtonProps& button_props,
                       const std::function<std::vector<MenuCommand>()>& get_commands) {
  if (draw_button(ui, rect, button_props)) Ui::open_popup(button_props.id + ".menu");
  std::vector<MenuCommand> commands;
  const auto get_options = [&] {
    commands = get_commands();
    std::vector<MenuOption> options;
    options.reserve(commands.size());
    for (const MenuCommand& command : commands) options.push_back(command.option);
    return options;
  };
  if (const auto selected_index = draw_menu(ui, button_props.id + ".menu", rect, get_options))
    commands[*selected_index].run();
}

}  // namespace coppice
