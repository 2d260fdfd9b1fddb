#include "widgets/ui.h"

#include <imgui_internal.h>

namespace coppice {
namespace {

constexpr float kDragThreshold = 6;
constexpr ImGuiWindowFlags kBareWindowFlags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                                              ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                                              ImGuiWindowFlags_NoSavedSettings;

// Hashes the raw bytes without a window seed, so that `id` has the same ImGuiID in every window.
ImGuiID to_imgui_id(const std::string& id) { return ImHashData(id.data(), id.size()); }

ImRect to_imgui_rect(const Rect& rect) { return {rect.left, rect.top, rect.right, rect.bottom}; }

void set_next_window_rect(const Rect& rect) {
  ImGui::SetNextWindowPos({rect.left, rect.top});
  ImGui::SetNextWindowSize({rect.get_width(), rect.get_height()});
}

}  // namespace

void Ui::begin_frame(const Viewport& viewport, double seconds) {
  delta_seconds = std::clamp(seconds - now_seconds, 0.001, 0.034);
  now_seconds = seconds;
  screen_rect = {0, 0, viewport.width, viewport.height};
  backend_->begin_frame(viewport, delta_seconds);
  is_animating = captures_pointer = captures_zoom = false;
  cursor = "default";
  accessibility_nodes.clear();
  backend_->get_fonts().elided_texts.clear();
  newly_focused_rect.reset();
  tooltip_ = {};
}

FrameOutcome Ui::end_frame(bool allow_skip) {
  draw_tooltip();
  if (auto nodes = std::exchange(popup_nodes_, std::nullopt)) accessibility_nodes = std::move(*nodes);
  input = {.is_touch = input.is_touch};
  return backend_->end_frame(allow_skip);
}

bool Ui::has_input() const {
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty() || input.action || !input.keys.empty() ||
         input.wheel_delta.x != 0 || input.wheel_delta.y != 0 || input.pinch_scale != 1;
}

Point Ui::get_pointer_position() { return {ImGui::GetMousePos().x, ImGui::GetMousePos().y}; }

Rect Ui::get_clip_rect() {
  const ImRect& clip = ImGui::GetCurrentWindow()->ClipRect;
  return {clip.Min.x, clip.Min.y, clip.Max.x, clip.Max.y};
}

bool Ui::is_hovered(const Rect& rect) {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         rect.contains(get_pointer_position()) && get_clip_rect().contains(get_pointer_position());
}

void Ui::paint(const Figure& figure) const {
  for (const Shape& shape : figure.shapes) paint(shape);
}

void Ui::draw_label(const Rect& rect, const LocalizedText& text, const TextStyle& style, Align align) const {
  Figure figure(get_text_layout());
  figure.add_label(rect, text, style, align);
  paint(figure);
}

float Ui::draw_paragraph(std::string id, const Rect& rect, const LocalizedText& text, const TextStyle& style,
                         Role role) {
  Figure figure(get_text_layout());
  const float height = figure.add_paragraph(rect, text, style);
  paint(figure);
  add_accessibility_node(Rect(rect).take_top(height), {std::move(id), role, text});
  return height;
}

float Ui::measure_text_height(const LocalizedText& text, const TextStyle& style, float width) const {
  return get_text_layout().wrap_text(text, style, width).size() * style.get_line_height();
}

void Ui::add_accessibility_node(const Rect& rect, AccessibilityNode node) {
  if (input.action && input.action->kind == AccessibilityAction::Kind::Focus && input.action->id == node.id)
    newly_focused_rect = rect;
  node.rect = rect.clip_to(get_clip_rect());
  for (LocalizedText* text : {&node.label, &node.value}) *text = text->apply_mask();
  for (LocalizedText& cell : node.cells) cell = cell.apply_mask();
  accessibility_nodes.push_back(std::move(node));
}

WidgetResponse Ui::track_pointer(const std::string& id, const Rect& rect) {
  WidgetResponse response;
  if (!ImGui::ItemAdd(to_imgui_rect(rect), to_imgui_id(id), nullptr, ImGuiItemFlags_NoNav)) return response;
  response.clicked =
      ImGui::ButtonBehavior(to_imgui_rect(rect), to_imgui_id(id), &response.hovered, &response.held) &&
      ImGui::GetIO().MouseDragMaxDistanceSqr[0] < kDragThreshold * kDragThreshold;
  return response;
}

void Ui::draw_with_lock(bool lock, const std::function<void()>& draw_contents) {
  const bool was_locked = std::exchange(is_locked, is_locked || lock);
  get_painter().opacity = is_locked ? 0.6F : 1;
  draw_contents();
  is_locked = was_locked;
  get_painter().opacity = is_locked ? 0.6F : 1;
}

WidgetResponse Ui::handle_interaction(const Rect& rect, AccessibilityNode node) {
  node.disabled |= is_locked;
  WidgetResponse response;
  if (!node.disabled) {
    response = track_pointer(node.id, rect);
    if (response.hovered && node.role >= Role::Button) cursor = "pointer";
    if (input.action && input.action->id == node.id) {
      response.clicked |= input.action->kind == AccessibilityAction::Kind::Press;
      response.step_delta = input.action->step_delta;
      if (input.action->kind == AccessibilityAction::Kind::TextInput)
        response.entered_text = input.action->text;
    }
  }
  add_accessibility_node(rect, std::move(node));
  return response;
}

void Ui::open_popup(const std::string& id) { ImGui::OpenPopupEx(to_imgui_id(id)); }
void Ui::close_popup() { ImGui::CloseCurrentPopup(); }
bool Ui::is_popup_open(const std::string& id) {
  return ImGui::IsPopupOpen(to_imgui_id(id), ImGuiPopupFlags_None);
}

void Ui::draw_popup(const std::string& id, const Rect& rect, const std::function<void()>& draw_contents) {
  set_next_window_rect(rect);
  if (!ImGui::BeginPopupEx(to_imgui_id(id), kBareWindowFlags)) return;
  ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
  for (const float spread : {9, 6, 3, 1}) {
    ImGui::GetWindowDrawList()->AddRectFilled({rect.left - spread, rect.top - spread + 3},
                                              {rect.right + spread, rect.bottom + spread + 3},
                                              IM_COL32(0, 0, 0, 7), 8 + spread);
  }
  paint(RectShape{rect, kSurfaceColor, kOutlineColor, 8});
  ImGui::PopClipRect();

  std::vector<AccessibilityNode> outer_nodes = std::exchange(accessibility_nodes, {});
  draw_contents();
  // With nested popups, the innermost reaches this point first.
  if (!popup_nodes_) {
    popup_nodes_ = accessibility_nodes;
    if (consume_key("Escape")) close_popup();
  }
  accessibility_nodes = std::move(outer_nodes);
  newly_focused_rect.reset();
  input.keys.clear();
  ImGui::EndPopup();
}

void Ui::draw_tooltip() {
  constexpr TextStyle kTooltipStyle{13, kSurfaceColor};
  constexpr float kPadding = 8;
  if (tooltip_.empty() || ImGui::IsMouseDragging(0)) return;
  const float width = std::min(
      {get_text_layout().measure_width(tooltip_, kTooltipStyle) + 12, 320.0F, screen_rect.get_width() - 30});
  const Point size{width + 2 * kPadding, measure_text_height(tooltip_, kTooltipStyle, width) + kPadding};
  const Point pointer = get_pointer_position();
  const Rect rect = Rect::from_size(
      {std::clamp(pointer.x + 12, 4.0F, screen_rect.right - size.x - 4),
       pointer.y + size.y + 24 < screen_rect.bottom ? pointer.y + 20 : pointer.y - size.y - 10},
      size.x, size.y);
  set_next_window_rect(rect);
  ImGui::Begin("tip", nullptr,
               kBareWindowFlags | ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  Figure figure(get_text_layout());
  figure.add_shape(RectShape{rect, kTextColor.with_opacity(0.94F), kTransparent, 6});
  figure.add_paragraph(rect.inset(kPadding, kPadding / 2), tooltip_, kTooltipStyle);
  paint(figure);
  ImGui::End();
}

}  // namespace coppice
