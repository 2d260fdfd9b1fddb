#include "widgets/icons.h"

namespace coppice {
namespace {

std::vector<std::vector<Point>> get_icon_strokes(Icon icon) {
  switch (icon) {
    case Icon::Left:
      return {{{2, -4}, {-2, 0}, {2, 4}}};
    case Icon::Right:
      return {{{-2, -4}, {2, 0}, {-2, 4}}};
    case Icon::Down:
      return {{{-4, -2}, {0, 2}, {4, -2}}};
    case Icon::Close:
      return {{{-4, -4}, {4, 4}}, {{4, -4}, {-4, 4}}};
    case Icon::Plus:
      return {{{-5, 0}, {5, 0}}, {{0, -5}, {0, 5}}};
    case Icon::Minus:
      return {{{-5, 0}, {5, 0}}};
    case Icon::Check:
      return {{{-4, 0}, {-1, 3}, {4, -3}}};
    case Icon::Enlarge:
      return {{{1, -5}, {5, -5}, {5, -1}}, {{-1, 5}, {-5, 5}, {-5, 1}}};
    case Icon::Shrink:
      return {{{1.5, -6}, {1.5, -1.5}, {6, -1.5}}, {{-1.5, 6}, {-1.5, 1.5}, {-6, 1.5}}};
    case Icon::Menu:
      return {{{-6, -5}, {6, -5}}, {{-6, 0}, {6, 0}}, {{-6, 5}, {6, 5}}};
    case Icon::Download:
      return {{{0, -6}, {0, 2}}, {{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}, {{-5, 5.5}, {5, 5.5}}};
    case Icon::Up:
      return {{{-4, 2}, {0, -2}, {4, 2}}};
    case Icon::Undo:
      return {{{-2, -6}, {-6, -2.5}, {-2, 1}},
              {{-6, -2.5}, {2, -2.5}, {4.8, -1.3}, {6, 1.5}, {4.8, 4.3}, {2, 5.5}, {-1, 5.5}}};
    case Icon::Redo:
      return {{{2, -6}, {6, -2.5}, {2, 1}},
              {{6, -2.5}, {-2, -2.5}, {-4.8, -1.3}, {-6, 1.5}, {-4.8, 4.3}, {-2, 5.5}, {1, 5.5}}};
    default:
      return {};
  }
}

}  // namespace

void draw_icon(const Ui& ui, Icon icon, Point center, Color color) {
  constexpr int kRightTriangleSymbol = 6;
  if (icon == Icon::Play) ui.paint(MarkerShape{{center.x - 1, center.y}, 4.8F, kRightTriangleSymbol, color});
  if (icon == Icon::Pause) {
    for (const float x_offset : {-3, 3})
      ui.paint(RectShape{Rect::from_center({center.x + x_offset, center.y}, 3, 11), color});
  }
  if (icon == Icon::More) {
    for (const float x_offset : {-5, 0, 5})
      ui.paint(MarkerShape{{center.x + x_offset, center.y}, 1.5F, 0, color});
  }
  for (std::vector<Point>& stroke : get_icon_strokes(icon)) {
    for (Point& point : stroke) point = {center.x + point.x, center.y + point.y};
    ui.paint(LineShape{std::move(stroke), color, 1.6F});
  }
}

}  // namespace coppice
