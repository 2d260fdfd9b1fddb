// Per-frame drawing and input state. Callers pass each widget its rectangle; ImGui tracks the hovered and
// active items and the popup stack.
#pragma once

#include <any>
#include <functional>

#include "platform/accessibility_tree.h"
#include "platform/imgui_backend.h"

namespace coppice {

// Input since the previous frame, except the pointer state, which ImGui tracks.
struct FrameInput {
  Point wheel_delta;  // in pixels; the consumer resets it to zero
  float pinch_scale = 1;
  bool is_touch = false;
  std::vector<std::string> keys;
  std::optional<AccessibilityAction> action;
};

struct WidgetResponse {
  bool hovered = false;
  bool held = false;
  bool clicked = false;  // released without a drag, or activated by keyboard
  int step_delta = 0;    // from arrow keys
  std::optional<std::string> entered_text;
};

class Ui {
 public:
  explicit Ui(ImGuiBackend& backend) : backend_(&backend) {}

  void begin_frame(const Viewport& viewport, double seconds);
  // Like ImGuiBackend::end_frame(), and also finishes the tooltip and the popups.
  FrameOutcome end_frame(bool allow_skip);

  FrameInput input;
  [[nodiscard]] bool has_input() const;
  Rect screen_rect;
  double now_seconds = 0;
  float delta_seconds = 0;
  // Outputs that the shell reads after each frame.
  bool is_animating = false;
  bool captures_pointer = false;  // a widget handles the drag, so it must not scroll
  bool captures_zoom = false;     // a widget handles the pinch, so the browser must not zoom
  const char* cursor = "default";
  std::vector<AccessibilityNode> accessibility_nodes;

  [[nodiscard]] TextLayout& get_text_layout() const { return backend_->get_fonts(); }
  [[nodiscard]] Painter& get_painter() const { return backend_->get_painter(); }
  [[nodiscard]] bool is_narrow() const { return screen_rect.get_width() < 960; }
  [[nodiscard]] bool is_short() const { return screen_rect.get_height() < 500; }
  [[nodiscard]] static Point get_pointer_position();
  // Returns the current window's clip rectangle.
  [[nodiscard]] static Rect get_clip_rect();
  [[nodiscard]] static bool is_hovered(const Rect& rect);
  // Returns whether key `name` was pressed, and removes it so that later callers do not see it.
  bool consume_key(std::string_view name) { return std::erase(input.keys, name) > 0; }

  void paint(const Shape& shape) const { get_painter().paint(shape); }
  void paint(const Figure& figure) const;
  void draw_label(const Rect& rect, const LocalizedText& text, const TextStyle& style,
                  Align align = Align::Left) const;
  // Draws wrapped text from the top of `rect` and adds an accessibility node. Returns the height used.
  float draw_paragraph(std::string id, const Rect& rect, const LocalizedText& text, const TextStyle& style,
                       Role role = Role::Text);
  [[nodiscard]] float measure_text_height(const LocalizedText& text, const TextStyle& style,
                                          float width) const;
  void set_tooltip(const LocalizedText& text) { tooltip_ = text.apply_mask(); }
  void set_min_text_size(float size) const { backend_->get_fonts().min_text_size = size; }

  // While set, controls are dimmed and disabled.
  bool is_locked = false;
  void draw_with_lock(bool lock, const std::function<void()>& draw_contents);

  void add_accessibility_node(const Rect& rect, AccessibilityNode node);
  // Adds `node` to the accessibility tree and returns its pointer and keyboard input.
  WidgetResponse handle_interaction(const Rect& rect, AccessibilityNode node);
  // Returns the pointer input for a region that has no accessibility node.
  static WidgetResponse track_pointer(const std::string& id, const Rect& rect);
  // The rectangle of the node that received keyboard focus in this frame; scroll areas scroll it into view.
  std::optional<Rect> newly_focused_rect;

  // An open popup replaces the rest of the page in the accessibility tree. Escape or a click outside closes
  // it.
  static void open_popup(const std::string& id);
  static void close_popup();
  [[nodiscard]] static bool is_popup_open(const std::string& id);
  void draw_popup(const std::string& id, const Rect& rect, const std::function<void()>& draw_contents);

  // Returns the state of widget `id`, which persists across frames and is value-initialized on first use.
  template <class State>
  State& get_widget_state(const std::string& id) {
    std::any& state = widget_states_[id];
    if (std::any_cast<State>(&state) == nullptr) state = State{};
    return *std::any_cast<State>(&state);
  }

 private:
  void draw_tooltip();

  ImGuiBackend* backend_;
  LocalizedText tooltip_;
  std::optional<std::vector<AccessibilityNode>> popup_nodes_;
  std::map<std::string, std::any> widget_states_;
};

}  // namespace coppice
