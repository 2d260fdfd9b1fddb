// Owns the ImGui context and the WebGL renderer, and begins and ends frames.
#pragma once

#include "platform/painter.h"

namespace coppice {

struct Viewport {
  float width = 0;  // in CSS pixels
  float height = 0;
  float pixel_ratio = 1;

  bool operator==(const Viewport&) const = default;
};

enum class FrameOutcome : std::uint8_t { Unchanged, Rendered, Skipped };

class ImGuiBackend {
 public:
  explicit ImGuiBackend(const Host& host);

  // Everything is drawn into one window that covers the canvas, or into popups over it.
  void begin_frame(const Viewport& viewport, float delta_seconds);
  // With `allow_skip`, rendering is skipped unless the canvas was cleared.
  FrameOutcome end_frame(bool allow_skip);
  // Call after a lost WebGL context is restored.
  void rebuild_renderer();

  [[nodiscard]] Fonts& get_fonts() { return fonts_; }
  [[nodiscard]] Painter& get_painter() { return painter_; }

 private:
  [[maybe_unused]] ImGuiContext* context_ = ImGui::CreateContext();  // must be initialized before `fonts_`
  Fonts fonts_;
  Painter painter_{fonts_};
  Viewport viewport_;
  std::vector<std::size_t> rendered_hashes_;  // hashes of the draw data last rendered
};

}  // namespace coppice
