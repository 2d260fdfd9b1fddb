// Immediate-mode buttons, sliders and text fields. Each returns the user's input in this frame, if any.
#pragma once

#include "widgets/icons.h"

namespace coppice {

inline constexpr float kControlHeight = 32;

struct ButtonProps {
  enum class Kind : std::uint8_t { Outlined, Primary, Flat };

  std::string id;
  LocalizedText label;
  Kind kind = Kind::Outlined;
  Icon icon = Icon::None;
  bool icon_only = false;  // `label` becomes the tooltip
  bool disabled = false;

  [[nodiscard]] float measure_width(const Ui& ui) const;
};

bool draw_button(Ui& ui, const Rect& rect, const ButtonProps& props);
// These remove the button's measured width from one end of `row_rect`.
bool draw_button_at_left(Ui& ui, Rect& row_rect, const ButtonProps& props);
bool draw_button_at_right(Ui& ui, Rect& row_rect, const ButtonProps& props);

std::optional<std::size_t> draw_segmented_control(Ui& ui, const std::string& id, Rect rect,
                                                  const std::vector<LocalizedText>& labels,
                                                  std::size_t current_index);
bool draw_checkbox(Ui& ui, const std::string& id, Rect rect, const LocalizedText& label, bool checked);

// A discrete slider over the indices 0 to `max_index`.
struct SliderProps {
  std::string id;
  LocalizedText label;
  LocalizedText value_text;
  std::size_t index = 0;
  std::size_t max_index = 0;
};

std::optional<std::size_t> draw_slider(Ui& ui, const Rect& rect, const SliderProps& props);

// Text is edited in a DOM <input> that overlays the field while it has focus.
struct TextFieldProps {
  std::string id;
  LocalizedText label;
  LocalizedText text;
  LocalizedText placeholder;
  bool has_border = true;
  Align align = Align::Left;
};

std::optional<std::string> draw_text_field(Ui& ui, const Rect& rect, const TextFieldProps& props);
// The same for several lines, in a <textarea>.
std::optional<std::string> draw_text_area(Ui& ui, const Rect& rect, const TextFieldProps& props);

}  // namespace coppice
