#include "widgets/controls.h"

namespace coppice {
namespace {

constexpr float kControlRadius = 6;
constexpr float kIconWidth = 17;

TextStyle get_button_text_style(const ButtonProps& props) {
  return props.kind == ButtonProps::Kind::Flat ? kCaptionStyle : kBodyStyle;
}

}  // namespace

float ButtonProps::measure_width(const Ui& ui) const {
  if (icon_only) return kind == Kind::Flat ? 26 : 34;
  return std::ceil(ui.get_text_layout().measure_width(label, get_button_text_style(*this))) +
         (icon != Icon::None ? kIconWidth : 0) + (kind == Kind::Flat ? 12 : 24);
}

bool draw_button(Ui& ui, const Rect& rect, const ButtonProps& props) {
  using enum ButtonProps::Kind;
  const WidgetResponse response = ui.handle_interaction(
      rect, {.id = props.id, .role = Role::Button, .label = props.label, .disabled = props.disabled});
  const bool is_highlighted = response.hovered && (response.held || !ui.input.is_touch);
  const bool is_primary = props.kind == Primary && !props.disabled;
  const Color fill = is_primary           ? (is_highlighted ? kAccentDarkColor : kAccentColor)
                     : is_highlighted     ? kSubtleFillColor
                     : props.kind == Flat ? kTransparent
                                          : kSurfaceColor;
  ui.paint(RectShape{rect, fill,
                     is_primary || props.kind == Flat ? kTransparent
                     : props.disabled                 ? kBorderColor
                                                      : kOutlineColor,
                     kControlRadius});
  const TextStyle style =
      get_button_text_style(props).with_color(props.disabled   ? kOutlineColor
                                              : is_primary     ? kSurfaceColor
                                              : is_highlighted ? kTextColor
                                                               : get_button_text_style(props).color);
  if (props.icon_only) {
    draw_icon(ui, props.icon, rect.get_center(), style.color);
    if (is_highlighted) ui.set_tooltip(props.label);
    return response.clicked;
  }
  const float icon_width = props.icon != Icon::None ? kIconWidth : 0;
  Rect inner_rect = Rect::from_center(
      rect.get_center(),
      std::min(ui.get_text_layout().measure_width(props.label, style) + icon_width, rect.get_width() - 8), 0);
  const bool is_icon_trailing = props.icon == Icon::Right || props.icon == Icon::Down;
  if (icon_width > 0)
    draw_icon(ui, props.icon,
              (is_icon_trailing ? inner_rect.take_right(12, 5) : inner_rect.take_left(12, 5)).get_center(),
              style.color);
  ui.draw_label(inner_rect, props.label, style);
  return response.clicked;
}

bool draw_button_at_left(Ui& ui, Rect& row_rect, const ButtonProps& props) {
  return draw_button(
      ui, row_rect.take_left(props.measure_width(ui), props.kind == ButtonProps::Kind::Flat ? 0 : 8), props);
}
bool draw_button_at_right(Ui& ui, Rect& row_rect, const ButtonProps& props) {
  return draw_button(
      ui, row_rect.take_right(props.measure_width(ui), props.kind == ButtonProps::Kind::Flat ? 0 : 8), props);
}

std::optional<std::size_t> draw_segmented_control(Ui& ui, const std::string& id, Rect rect,
                                                  const std::vector<LocalizedText>& labels,
                                                  std::size_t current_index) {
  constexpr TextStyle kStyle{13};
  ui.paint(RectShape{rect, kBorderColor, kTransparent, kControlRadius + 1});
  rect = rect.inset(2);
  float extra_width = rect.get_width();
  for (const LocalizedText& label : labels)
    extra_width -= ui.get_text_layout().measure_width(label, kStyle.with_bold());
  std::optional<std::size_t> selected_index;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const Rect segment_rect = rect.take_left(
        ui.get_text_layout().measure_width(labels[index], kStyle.with_bold()) + extra_width / labels.size());
    const WidgetResponse response =
        ui.handle_interaction(segment_rect, {.id = id + "." + std::to_string(index),
                                             .role = Role::Tab,
                                             .label = labels[index],
                                             .selected = index == current_index});
    if (index == current_index || response.hovered)
      ui.paint(RectShape{segment_rect, kSurfaceColor.with_opacity(index == current_index ? 1 : 0.5F),
                         kTransparent, kControlRadius});
    ui.draw_label(segment_rect, labels[index],
                  index == current_index ? kStyle.with_color(kAccentColor).with_bold() : kStyle,
                  Align::Center);
    if (response.clicked) selected_index = index;
  }
  return selected_index;
}

bool draw_checkbox(Ui& ui, const std::string& id, Rect rect, const LocalizedText& label, bool checked) {
  const WidgetResponse response =
      ui.handle_interaction(rect, {.id = id, .role = Role::Checkbox, .label = label, .selected = checked});
  const Rect check_rect = rect.take_left(16, 8).with_height(16);
  ui.paint(RectShape{check_rect, checked ? kAccentColor : kSurfaceColor,
                     checked            ? kTransparent
                     : response.hovered ? kAccentColor
                                        : kFaintColor,
                     4});
  if (checked) draw_icon(ui, Icon::Check, check_rect.get_center(), kSurfaceColor);
  ui.draw_label(rect, label, kCaptionStyle.with_color(kTextColor));
  return response.clicked;
}

std::optional<std::size_t> draw_slider(Ui& ui, const Rect& rect, const SliderProps& props) {
  constexpr float kThumbRadius = 7;
  const WidgetResponse response = ui.handle_interaction(rect, {.id = props.id,
                                                               .role = Role::Slider,
                                                               .label = props.label,
                                                               .value = props.value_text,
                                                               .disabled = props.max_index == 0});
  const Rect track_rect = rect.inset(kThumbRadius + 1, 0).with_height(4);
  auto index = static_cast<std::size_t>(
      std::clamp<double>(static_cast<double>(props.index) + response.step_delta, 0, props.max_index));
  // A touch may be the start of a page scroll, so dragging requires mostly horizontal movement.
  const ImVec2 drag_delta = ImGui::GetMouseDragDelta(0, 0);
  const bool is_dragging = response.held && (!ui.input.is_touch ||
                                             std::abs(drag_delta.x) > std::max(3.0F, std::abs(drag_delta.y)));
  if (is_dragging || (response.clicked && response.hovered))
    index = std::lround(
        std::clamp((Ui::get_pointer_position().x - track_rect.left) / track_rect.get_width(), 0.0F, 1.0F) *
        props.max_index);
  ui.captures_pointer |= is_dragging;

  const Point thumb_center{
      track_rect.left + (props.max_index > 0 ? track_rect.get_width() * index / props.max_index : 0),
      track_rect.get_center().y};
  ui.paint(RectShape{track_rect.inset(-kThumbRadius, 0), kBorderColor, kTransparent, 2});
  ui.paint(RectShape{{track_rect.left - kThumbRadius, track_rect.top, thumb_center.x, track_rect.bottom},
                     kAccentColor,
                     kTransparent,
                     2});
  if (response.hovered || response.held)
    ui.paint(MarkerShape{thumb_center, kThumbRadius + 5, 0, kAccentColor.with_opacity(0.14F)});
  ui.paint(MarkerShape{thumb_center, kThumbRadius, 0, kSurfaceColor,
                       props.max_index > 0 ? kAccentColor : kOutlineColor, 2});
  return index != props.index ? std::optional(index) : std::nullopt;
}

std::optional<std::string> draw_text_field(Ui& ui, const Rect& rect, const TextFieldProps& props) {
  const WidgetResponse response = ui.handle_interaction(
      rect, {.id = props.id, .role = Role::Field, .label = props.label, .value = props.text});
  if (props.has_border || response.hovered)
    ui.paint(RectShape{rect, props.has_border ? kSurfaceColor : kTransparent, kOutlineColor,
                       props.has_border ? kControlRadius : 4});
  const TextStyle style = props.has_border ? kBodyStyle : kCaptionStyle.with_color(kTextColor);
  const bool is_empty = ui.get_text_layout().translate(props.text).empty();
  ui.draw_label(rect.inset(props.has_border ? 10 : 4, 0), is_empty ? props.placeholder : props.text,
                is_empty && props.has_border ? style.with_color(kFaintColor) : style, props.align);
  return response.entered_text;
}

std::optional<std::string> draw_text_area(Ui& ui, const Rect& rect, const TextFieldProps& props) {
  const WidgetResponse response = ui.handle_interaction(
      rect, {.id = props.id, .role = Role::TextArea, .label = props.label, .value = props.text});
  Figure figure(ui.get_text_layout());
  figure.add_shape(RectShape{rect, kSurfaceColor, kOutlineColor, kControlRadius});
  figure.add_shape(ClipShape{rect.inset(2)});
  figure.add_paragraph(rect.inset(10, 5), props.text.empty() ? props.placeholder : props.text,
                       kBodyStyle.with_color(props.text.empty() ? kFaintColor : kTextColor));
  figure.add_shape(ClipShape{});
  ui.paint(figure);
  return response.entered_text;
}

}  // namespace coppice
