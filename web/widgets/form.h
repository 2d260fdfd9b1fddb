// A vertical layout of labeled controls.
#pragma once

#include "support/number_range.h"
#include "support/numbers.h"
#include "widgets/menu.h"

namespace coppice {

// A slider over `stops`, with a text field for any value in `range`.
struct NumberSliderProps {
  std::string id;
  LocalizedText label;
  LocalizedText help;
  double value = 0;           // kMissing is displayed as `unset_label`
  std::vector<double> stops;  // ascending; kMissing may come last
  NumberRange range;
  LocalizedText unset_label;
  bool as_percent = false;
};

class Form {
 public:
  Form(Ui& ui, const Rect& rect) : ui_(&ui), remaining_rect_(rect), top_(rect.top) {}

  [[nodiscard]] Ui& get_ui() const { return *ui_; }
  [[nodiscard]] float get_height() const { return remaining_rect_.top - top_; }
  Rect allocate_row(float height, float gap = 8) { return remaining_rect_.take_top(height, gap); }
  // Returns the right end of the next row without allocating it.
  [[nodiscard]] Rect peek_row_right(float width, float height) const {
    return Rect(remaining_rect_).take_top(height).take_right(width);
  }
  // The reason that the last entered value was rejected.
  LocalizedText validation_error;

  void draw_heading(const std::string& id, const LocalizedText& title);
  void draw_note(const std::string& id, const LocalizedText& text, const TextStyle& style = kCaptionStyle);
  std::optional<std::size_t> draw_select_row(const SelectProps& props, const LocalizedText& help = {});
  std::optional<double> draw_number_slider(const NumberSliderProps& props);
  std::optional<std::string> draw_text_field_row(const TextFieldProps& props, const LocalizedText& help = {});
  std::optional<std::string> draw_text_area_row(const TextFieldProps& props, int line_count,
                                                const LocalizedText& help = {});
  // Draws buttons from left to right, in as many rows as they need. Returns the index of the one that was
  // clicked.
  std::optional<std::size_t> draw_buttons(const std::vector<ButtonProps>& buttons);
  bool draw_checkbox_row(const std::string& id, const LocalizedText& label, const LocalizedText& help,
                         bool checked);
  // Returns whether the section is expanded.
  bool draw_disclosure(const std::string& id, const LocalizedText& label, float reserved_width = 0);

 private:
  void draw_caption(const Rect& rect, const LocalizedText& label, const LocalizedText& help);
  std::optional<double> parse_input(const NumberSliderProps& props, std::string text);

  Ui* ui_;
  Rect remaining_rect_;
  float top_;
};

}  // namespace coppice
