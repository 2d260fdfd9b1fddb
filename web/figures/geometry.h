// Coordinates are in CSS pixels, and y increases downward.
#pragma once

#include <algorithm>

namespace coppice {

struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
};

struct Rect {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  static Rect from_size(Point top_left, float width, float height) {
    return {top_left.x, top_left.y, top_left.x + width, top_left.y + height};
  }
  static Rect from_center(Point center, float width, float height) {
    return from_size({center.x - width / 2, center.y - height / 2}, width, height);
  }

  [[nodiscard]] float get_width() const { return right - left; }
  [[nodiscard]] float get_height() const { return bottom - top; }
  [[nodiscard]] Point get_center() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] bool contains(Point point) const {
    return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
  }
  [[nodiscard]] bool intersects(const Rect& other) const {
    return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
  }
  [[nodiscard]] Rect inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  [[nodiscard]] Rect inset(float amount) const { return inset(amount, amount); }
  [[nodiscard]] Rect with_height(float height) const {
    return from_center(get_center(), get_width(), height);
  }
  // Returns the intersection with `other`, which has zero area if they are disjoint.
  [[nodiscard]] Rect clip_to(const Rect& other) const {
    const auto clamp_x = [&](float x) { return std::min(std::max(x, other.left), other.right); };
    const auto clamp_y = [&](float y) { return std::min(std::max(y, other.top), other.bottom); };
    return {clamp_x(left), clamp_y(top), clamp_x(right), clamp_y(bottom)};
  }
  [[nodiscard]] Rect union_with(const Rect& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  // Layout primitives: each removes `size + gap` from one side and returns the strip of extent `size`.
  Rect take_left(float size, float gap = 0) {
    left += size + gap;
    return {left - size - gap, top, left - gap, bottom};
  }
  Rect take_right(float size, float gap = 0) {
    right -= size + gap;
    return {right + gap, top, right + gap + size, bottom};
  }
  Rect take_top(float size, float gap = 0) {
    top += size + gap;
    return {left, top - size - gap, right, top - gap};
  }
  Rect take_bottom(float size, float gap = 0) {
    bottom -= size + gap;
    return {left, bottom + gap, right, bottom + gap + size};
  }
};

}  // namespace coppice
