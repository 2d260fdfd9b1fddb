#include "widgets/form.h"

namespace coppice {
namespace {

std::size_t find_nearest_stop(const NumberSliderProps& props) {
  if (is_missing(props.value)) return props.stops.size() - 1;
  const auto compute_distance = [&](double stop) {
    return is_missing(stop) ? kInfinity : std::abs(stop - props.value);
  };
  return std::ranges::min_element(props.stops, {}, compute_distance) - props.stops.begin();
}

}  // namespace

void Form::draw_heading(const std::string& id, const LocalizedText& title) {
  if (get_height() > 0) remaining_rect_.top += 8;
  ui_->draw_paragraph(id, allocate_row(kHeadingStyle.get_line_height(), 6), title, kHeadingStyle,
                      Role::Heading);
}

void Form::draw_note(const std::string& id, const LocalizedText& text, const TextStyle& style) {
  if (!text.empty()) allocate_row(ui_->draw_paragraph(id, remaining_rect_, text, style));
}

void Form::draw_caption(const Rect& rect, const LocalizedText& label, const LocalizedText& help) {
  ui_->draw_label(rect, label, kCaptionStyle);
  if (Ui::is_hovered(rect)) ui_->set_tooltip(help);
}

std::optional<std::size_t> Form::draw_select_row(const SelectProps& props, const LocalizedText& help) {
  draw_caption(allocate_row(18, 3), props.label, help);
  return draw_select(*ui_, allocate_row(kControlHeight, 10), props);
}

std::optional<double> Form::draw_number_slider(const NumberSliderProps& props) {
  const LocalizedText text = is_missing(props.value) ? LocalizedText()
                             : props.as_percent      ? format_significant(100 * props.value) + "%"
                                                     : format_significant(props.value, 16);
  const LocalizedText display_text = text.empty() ? props.unset_label : text;
  Rect row_rect = allocate_row(20, 0);
  row_rect.right += 4;
  const Rect field_rect =
      row_rect.take_right(std::clamp(ui_->get_text_layout().measure_width(display_text, kCaptionStyle) + 10,
                                     44.0F, 0.6F * row_rect.get_width()));
  draw_caption(row_rect, props.label, props.help);
  const auto entered_text = draw_text_field(
      *ui_, field_rect, {props.id + ".value", props.label, text, props.unset_label, false, Align::Right});
  if (!props.stops.empty()) {
    const auto stop_index =
        draw_slider(*ui_, allocate_row(20, 4),
                    {props.id, props.label, display_text, find_nearest_stop(props), props.stops.size() - 1});
    if (stop_index) return props.stops[*stop_index];
  } else {
    remaining_rect_.top += 8;
  }
  return entered_text ? parse_input(props, *entered_text) : std::nullopt;
}

std::optional<double> Form::parse_input(const NumberSliderProps& props, std::string text) {
  std::erase(text, ' ');
  if (text.empty() && !props.unset_label.empty()) return kMissing;
  if (props.as_percent && text.ends_with('%')) text.pop_back();
  const double value = parse_user_number(text).value_or(kMissing) / (props.as_percent ? 100 : 1);
  if (props.range.contains(value)) return value;
  NumberRange display_range = props.range;
  if (props.as_percent)
    display_range = {100 * display_range.low, 100 * display_range.high, false, display_range.excludes_low};
  validation_error = "form.out_of_range"_t(props.label, display_range.format_description());
  return {};
}

std::optional<std::string> Form::draw_text_field_row(const TextFieldProps& props, const LocalizedText& help) {
  draw_caption(allocate_row(18, 3), props.label, help);
  return draw_text_field(*ui_, allocate_row(kControlHeight, 10), props);
}

std::optional<std::string> Form::draw_text_area_row(const TextFieldProps& props, int line_count,
                                                    const LocalizedText& help) {
  draw_caption(allocate_row(18, 3), props.label, help);
  return draw_text_area(*ui_, allocate_row(line_count * kBodyStyle.get_line_height() + 10, 10), props);
}

std::optional<std::size_t> Form::draw_buttons(const std::vector<ButtonProps>& buttons) {
  std::optional<std::size_t> clicked_index;
  Rect row_rect;
  for (const ButtonProps& button : buttons) {
    const float width = std::min(button.measure_width(*ui_), remaining_rect_.get_width());
    if (width > row_rect.get_width()) row_rect = allocate_row(kControlHeight, 6);
    if (draw_button(*ui_, row_rect.take_left(width, 8), button)) clicked_index = &button - buttons.data();
  }
  return clicked_index;
}

bool Form::draw_checkbox_row(const std::string& id, const LocalizedText& label, const LocalizedText& help,
                             bool checked) {
  const Rect row_rect = allocate_row(24);
  if (Ui::is_hovered(row_rect)) ui_->set_tooltip(help);
  return draw_checkbox(*ui_, id, row_rect, label, checked);
}

bool Form::draw_disclosure(const std::string& id, const LocalizedText& label, float reserved_width) {
  bool& is_open = ui_->get_widget_state<bool>(id);
  const float text_height =
      ui_->measure_text_height(label, kCaptionStyle, remaining_rect_.get_width() - reserved_width - 16);
  Rect row_rect = allocate_row(std::max(24.0F, text_height + 4), 4);
  row_rect.right -= reserved_width;
  // A disclosure stays enabled while locked, so that locked settings can be viewed.
  const bool was_locked = std::exchange(ui_->is_locked, false);
  const WidgetResponse response = ui_->handle_interaction(
      row_rect, {.id = id, .role = Role::Checkbox, .label = label, .selected = is_open});
  ui_->is_locked = was_locked;
  const Color color = response.hovered ? kTextColor : kMutedColor;
  draw_icon(*ui_, is_open ? Icon::Down : Icon::Right, row_rect.take_left(10, 6).take_top(24).get_center(),
            color);
  Figure figure(ui_->get_text_layout());
  figure.add_paragraph(row_rect.with_height(text_height), label, kCaptionStyle.with_color(color));
  ui_->paint(figure);
  is_open ^= response.clicked;
  return is_open;
}

}  // namespace coppice
