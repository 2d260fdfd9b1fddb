#include "figures/figure.h"

#include <array>
#include <cmath>
#include <numbers>

namespace coppice {

std::vector<Point> MarkerShape::compute_vertices() const {
  struct Polygon {
    int vertex_count;
    float rotation;      // of the first vertex, in turns clockwise from the top
    float radius_scale;  // equalizes the apparent size of the symbols
  };
  constexpr std::array<Polygon, 9> kSymbols{{{0, 0, 1},
                                             {4, 0.125F, 1.25F},
                                             {3, 0, 1.4F},
                                             {4, 0, 1.3F},
                                             {3, 0.5F, 1.4F},
                                             {5, 0, 1.18F},
                                             {3, 0.25F, 1.4F},
                                             {3, 0.75F, 1.4F},
                                             {6, 0, 1.12F}}};
  const Polygon& polygon = kSymbols[std::max(symbol, 0) % kSymbols.size()];
  const int vertex_count = polygon.vertex_count > 0 ? polygon.vertex_count
                           : radius < 3             ? 8
                           : radius < 7             ? 14
                                                    : 28;
  std::vector<Point> points;
  points.reserve(vertex_count);
  for (int vertex = 0; vertex < vertex_count; ++vertex) {
    const float angle =
        2 * std::numbers::pi_v<float> * (polygon.rotation + static_cast<float>(vertex) / vertex_count);
    points.push_back({center.x + polygon.radius_scale * radius * std::sin(angle),
                      center.y - polygon.radius_scale * radius * std::cos(angle)});
  }
  return points;
}

void Figure::add_label(const Rect& rect, const LocalizedText& text, const TextStyle& style, Align align) {
  const float x = align == Align::Left ? rect.left : align == Align::Right ? rect.right : rect.get_center().x;
  LabelShape label{{x, rect.get_center().y}, {}, style, align};
  label.text = text_layout->fit_text(text_layout->translate(text), label.style, rect.get_width());
  add_shape(std::move(label));
}

float Figure::add_paragraph(const Rect& rect, const LocalizedText& text, const TextStyle& style,
                            Align align) {
  float top = rect.top;
  for (const std::vector<TextRun>& runs : text_layout->wrap_text(text, style, rect.get_width())) {
    const auto get_run_style = [&](const TextRun& run) {
      return style.with_bold(style.bold || run.emphasis);
    };
    float extra_width = rect.get_width();
    for (const TextRun& run : runs)
      extra_width -= text_layout->measure_string_width(run.text, get_run_style(run));
    float x = rect.left + (align == Align::Left ? 0 : align == Align::Right ? extra_width : extra_width / 2);
    for (const TextRun& run : runs) {
      add_shape(LabelShape{{x, top + style.get_line_height() / 2}, run.text, get_run_style(run)});
      x += text_layout->measure_string_width(run.text, get_run_style(run));
    }
    top += style.get_line_height();
  }
  return top - rect.top;
}

const HitRegion* Figure::hit_test(Point point) const {
  const auto compute_distance = [&](const HitRegion& hit) {
    return std::hypot(hit.rect.get_center().x - point.x, hit.rect.get_center().y - point.y);
  };
  const HitRegion* best = nullptr;
  for (const HitRegion& hit : hit_regions) {
    if (!hit.rect.contains(point)) continue;
    const bool both_rows =
        best != nullptr && best->kind == HitRegion::Kind::Row && hit.kind == HitRegion::Kind::Row;
    if (!both_rows || compute_distance(hit) < compute_distance(*best)) best = &hit;
  }
  return best;
}

void add_class_bar(Figure& figure, const Rect& rect, std::span<const double> fractions) {
  Rect remaining_rect = rect;
  for (std::size_t k = 0; k < fractions.size(); ++k) {
    if (fractions[k] > 0)
      figure.add_shape(
          RectShape{remaining_rect.take_left(fractions[k] * rect.get_width()), get_class_color(k)});
  }
}

}  // namespace coppice
