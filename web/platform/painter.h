// Draws shapes with ImGui, into the current window.
#pragma once

#include <map>

#include "figures/figure.h"
#include "platform/fonts.h"

namespace coppice {

class Painter {
 public:
  explicit Painter(const Fonts& fonts) : fonts_(&fonts) {}

  float opacity = 1;
  // While `probe_point` is set, `probed_label` becomes the last label that is drawn over it, with its left
  // end as its anchor.
  std::optional<Point> probe_point;
  std::optional<LabelShape> probed_label;
  std::optional<std::uint32_t> probed_node;  // set by a tree diagram

  void paint(const Shape& shape);
  [[nodiscard]] bool is_dark_theme() const { return dark_theme_; }
  void set_dark_theme(bool dark_theme);
  [[nodiscard]] ImU32 resolve_color(Color color) const;

  // Releases the textures of rasters that have not been drawn since the previous call.
  void release_unused_textures();
  void release_all_textures();

 private:
  struct Texture {
    unsigned id = 0;
    bool used = false;
  };

  void draw(const RectShape& shape) const;
  void draw(const LineShape& line) const;
  void draw(const LinkShape& link) const;
  void draw(const MarkerShape& marker) const;
  void draw(const LabelShape& label);
  void draw(const ImageShape& image);
  static void draw(const ClipShape& clip);

  const Fonts* fonts_;
  bool dark_theme_ = false;
  std::map<std::shared_ptr<const Raster>, Texture> textures_;
};

inline ImVec2 to_imgui(Point point) { return {point.x, point.y}; }

}  // namespace coppice
