// Drop-down menus and select controls.
#pragma once

#include "widgets/controls.h"

namespace coppice {

struct MenuOption {
  LocalizedText label;
  LocalizedText group;  // if non-empty, a group heading drawn above this option
  LocalizedText tooltip;
};

// Called only while the menu is open, because there can be thousands of options.
using OptionProvider = std::function<std::vector<MenuOption>()>;

// Draws only the popup list, next to `anchor`. Open it with Ui::open_popup(id).
std::optional<std::size_t> draw_menu(Ui& ui, const std::string& id, const Rect& anchor,
                                     const OptionProvider& get_options,
                                     std::optional<std::size_t> current_index = {});

struct SelectProps {
  std::string id;
  LocalizedText label;
  LocalizedText value_text;
  OptionProvider get_options;
  std::optional<std::size_t> current_index;
  bool is_flat = false;

  [[nodiscard]] float measure_width(const Ui& ui) const;
};

std::optional<std::size_t> draw_select(Ui& ui, const Rect& rect, const SelectProps& props);

// Returns the props of a select control with a fixed list of `labels`.
SelectProps make_select_props(std::string id, LocalizedText label, std::vector<LocalizedText> labels,
                              std::size_t current_index, bool is_flat = false);

// A menu option and its callback.
struct MenuCommand {
  MenuOption option;
  std::function<void()> run;
};

void draw_command_menu(Ui& ui, const Rect& rect, const ButtonProps& button_props,
                       const std::function<std::vector<MenuCommand>()>& get_commands);

}  // namespace coppice
