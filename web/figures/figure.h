// A figure is a display list: shapes in drawing order, plus hit regions for pointer input. It is independent
// of the renderer, so figures can be tested without a browser.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "figures/geometry.h"
#include "figures/text_layout.h"

namespace coppice {

enum class Align : std::uint8_t { Left, Center, Right };

struct Raster {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Color> pixels;  // row-major, from the top left
  bool follows_theme = true;
};

struct RectShape {
  Rect rect;
  Color fill;
  Color stroke;
  float radius = 0;
  float stroke_width = 1;
};
struct LineShape {
  std::vector<Point> points;
  Color color;
  float width = 1;
  float dash_length = 0;  // the length of dashes and gaps; 0 for a solid line
};
// A cubic Bézier curve with vertical tangents at both ends.
struct LinkShape {
  Point from, to;
  Color color;
  float width = 1;
};
struct MarkerShape {
  Point center;
  float radius = 3;
  int symbol = 0;  // the class index, which selects the marker shape
  Color fill;
  Color stroke;
  float stroke_width = 1;

  [[nodiscard]] std::vector<Point> compute_vertices() const;
};
struct LabelShape {
  Point anchor;  // at the vertical center of the text
  std::string text;
  TextStyle style;
  Align align = Align::Left;
  bool is_vertical = false;  // rotated 90° counterclockwise

  [[nodiscard]] float get_baseline_offset() const { return 0.36F * style.size; }
};
struct ImageShape {
  Rect rect;
  std::shared_ptr<const Raster> raster;
  float opacity = 1;
};
// Clips subsequent shapes to `rect`. A ClipShape without `rect` pops the clip.
struct ClipShape {
  std::optional<Rect> rect;
};

using Shape = std::variant<RectShape, LineShape, LinkShape, MarkerShape, LabelShape, ImageShape, ClipShape>;

struct HitRegion {
  enum class Kind : std::uint8_t { Node, CollapseToggle, Row, Member, Cell, Series };

  Kind kind;
  std::uint32_t id;
  Rect rect;
  LocalizedText description;  // if non-empty, the accessible label and the tooltip
};

// Returns the stride that limits `count` items to `max_count`.
inline std::size_t compute_stride(std::size_t count, std::size_t max_count = 2000) {
  return count <= max_count ? 1 : (count + max_count - 1) / max_count;
}

class Figure {
 public:
  explicit Figure(const TextLayout& layout) : text_layout(&layout) {}

  void add_shape(Shape shape) { shapes.push_back(std::move(shape)); }
  void add_line(Point from, Point to, Color color, float width = 1, float dash_length = 0) {
    add_shape(LineShape{{from, to}, color, width, dash_length});
  }
  // Adds one line of text, centered vertically in `rect` and shrunk or elided to its width.
  void add_label(const Rect& rect, const LocalizedText& text, const TextStyle& style,
                 Align align = Align::Left);
  // Adds wrapped text from the top of `rect`. Returns the height used.
  float add_paragraph(const Rect& rect, const LocalizedText& text, const TextStyle& style,
                      Align align = Align::Left);

  // Returns the topmost region that contains `point`, or null. Among overlapping Row regions, returns the
  // nearest.
  [[nodiscard]] const HitRegion* hit_test(Point point) const;

  // Returns the stride that limits `count` items to `max_count` on the page. An export draws every item.
  [[nodiscard]] std::size_t compute_draw_stride(std::size_t count, std::size_t max_count = 2000) const {
    return is_export ? 1 : compute_stride(count, max_count);
  }

  const TextLayout* text_layout;
  bool is_export = false;  // if true, nothing is subsampled or culled
  std::vector<Shape> shapes;
  std::vector<HitRegion> hit_regions;
};

// Adds a stacked bar with one segment per class, sized by `fractions`.
void add_class_bar(Figure& figure, const Rect& rect, std::span<const double> fractions);

}  // namespace coppice
