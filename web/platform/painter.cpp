#include "platform/painter.h"

#include <GLES3/gl3.h>

#include <bit>

namespace coppice {
namespace {

ImDrawList& get_draw_list() { return *ImGui::GetWindowDrawList(); }

void append_to_path(std::span<const Point> points) {
  for (const Point point : points) get_draw_list().PathLineToMergeDuplicate(to_imgui(point));
}

// A draw callback that fills the command's clip rectangle with the color in its data pointer.
void clear_clip_rect(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const ImDrawData& draw_data = *ImGui::GetDrawData();
  const auto to_pixels = [&](float coordinate) {
    return static_cast<GLint>(std::lround(coordinate * draw_data.FramebufferScale.x));
  };
  const auto [left, top, right, bottom] = command->ClipRect;
  const auto canvas_height = static_cast<GLint>(draw_data.DisplaySize.y * draw_data.FramebufferScale.y);
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(std::bit_cast<ImU32>(command->UserCallbackData));
  glScissor(to_pixels(left), canvas_height - to_pixels(bottom), to_pixels(right) - to_pixels(left),
            to_pixels(bottom) - to_pixels(top));
  glClearColor(color.x, color.y, color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

// Without a GPU, shading the page's and the cards' backgrounds would take most of a frame. Clearing does not.
void fill_rect(ImVec2 top_left, ImVec2 bottom_right, ImU32 color, float radius) {
  constexpr float kMinClearedSide = 100;
  ImDrawList& list = get_draw_list();
  if ((color & IM_COL32_A_MASK) != IM_COL32_A_MASK ||
      std::min(bottom_right.x - top_left.x, bottom_right.y - top_left.y) < kMinClearedSide + 2 * radius)
    return list.AddRectFilled(top_left, bottom_right, color, radius);
  if (radius > 0) {
    list.AddRectFilled(top_left, {bottom_right.x, top_left.y + radius + 2}, color, radius,
                       ImDrawFlags_RoundCornersTop);
    list.AddRectFilled({top_left.x, bottom_right.y - radius - 2}, bottom_right, color, radius,
                       ImDrawFlags_RoundCornersBottom);
  }
  list.PushClipRect({top_left.x, top_left.y + radius}, {bottom_right.x, bottom_right.y - radius}, true);
  list.AddCallback(clear_clip_rect, std::bit_cast<void*>(color));
  list.PopClipRect();
}

}  // namespace

void Painter::paint(const Shape& shape) {
  std::visit([this](const auto& alternative) { this->draw(alternative); }, shape);
}

ImU32 Painter::resolve_color(Color color) const {
  return std::bit_cast<ImU32>((dark_theme_ ? to_dark_theme(color) : color).with_opacity(opacity));
}

void Painter::set_dark_theme(bool dark_theme) {
  if (std::exchange(dark_theme_, dark_theme) != dark_theme) release_all_textures();
}

void Painter::draw(const RectShape& shape) const {
  const ImVec2 top_left{fonts_->snap_to_pixel(shape.rect.left), fonts_->snap_to_pixel(shape.rect.top)};
  const ImVec2 bottom_right{fonts_->snap_to_pixel(shape.rect.right),
                            fonts_->snap_to_pixel(shape.rect.bottom)};
  fill_rect(top_left, bottom_right, resolve_color(shape.fill), shape.radius);
  get_draw_list().AddRect(top_left, bottom_right, resolve_color(shape.stroke), shape.radius, 0,
                          shape.stroke_width);
}

void Painter::draw(const LineShape& line) const {
  const auto stroke_path = [&] { get_draw_list().PathStroke(resolve_color(line.color), 0, line.width); };
  if (line.dash_length <= 0 || line.points.empty()) {
    append_to_path(line.points);
    return stroke_path();
  }
  bool in_dash = true;
  float dash_remaining = line.dash_length;
  Point pen = line.points[0];
  for (const Point next : line.points) {
    for (float distance = std::hypot(next.x - pen.x, next.y - pen.y); distance > 0;) {
      const float step = std::min(distance, dash_remaining);
      const Point from = std::exchange(
          pen, {std::lerp(pen.x, next.x, step / distance), std::lerp(pen.y, next.y, step / distance)});
      if (in_dash) append_to_path(std::array{from, pen});
      distance -= step;
      dash_remaining -= step;
      if (dash_remaining > 0) continue;
      stroke_path();
      in_dash = !in_dash;
      dash_remaining = line.dash_length;
    }
  }
  stroke_path();
}

void Painter::draw(const LinkShape& link) const {
  const float middle_y = (link.from.y + link.to.y) / 2;
  const int segment_count = std::clamp(static_cast<int>(std::abs(link.to.x - link.from.x) / 2), 1, 28);
  get_draw_list().AddBezierCubic(to_imgui(link.from), {link.from.x, middle_y}, {link.to.x, middle_y},
                                 to_imgui(link.to), resolve_color(link.color), link.width, segment_count);
}

void Painter::draw(const MarkerShape& marker) const {
  const std::vector<Point> vertices = marker.compute_vertices();
  append_to_path(vertices);
  get_draw_list().PathFillConvex(resolve_color(marker.fill));
  if (marker.stroke.alpha == 0) return;
  append_to_path(vertices);
  get_draw_list().PathStroke(resolve_color(marker.stroke), ImDrawFlags_Closed, marker.stroke_width);
}

// Emits one quad per glyph, because ImGui's text rendering rounds to CSS pixels, cannot rotate, and breaks
// lines at line feeds in user text.
void Painter::draw(const LabelShape& label) {
  const float align_offset =
      label.align == Align::Left
          ? 0
          : fonts_->measure_string_width(label.text, label.style) * (label.align == Align::Center ? 0.5F : 1);
  const float baseline_offset = label.get_baseline_offset();
  const Point start = label.is_vertical
                          ? Point{label.anchor.x + baseline_offset, label.anchor.y + align_offset}
                          : Point{label.anchor.x - align_offset, label.anchor.y + baseline_offset};
  const Point origin{fonts_->snap_to_pixel(start.x), fonts_->snap_to_pixel(start.y)};
  float pen = 0;
  const auto to_screen = [&](float x, float y) {
    return label.is_vertical ? ImVec2(origin.x + y, origin.y - pen - x)
                             : ImVec2(origin.x + pen + x, origin.y + y);
  };
  const ImU32 color = resolve_color(label.style.color);
  for (std::string_view remaining = label.text; !remaining.empty();) {
    const ImFontGlyph& glyph = fonts_->get_glyph(fonts_->consume_glyph(remaining), label.style);
    if (glyph.Visible) {
      get_draw_list().PrimReserve(6, 4);
      get_draw_list().PrimQuadUV(to_screen(glyph.X0, glyph.Y0), to_screen(glyph.X1, glyph.Y0),
                                 to_screen(glyph.X1, glyph.Y1), to_screen(glyph.X0, glyph.Y1),
                                 {glyph.U0, glyph.V0}, {glyph.U1, glyph.V0}, {glyph.U1, glyph.V1},
                                 {glyph.U0, glyph.V1}, glyph.Colored ? color | ~IM_COL32_A_MASK : color);
    }
    pen += glyph.AdvanceX;
  }
  if (!probe_point || label.is_vertical) return;
  const ImVec2 clip_min = get_draw_list().GetClipRectMin();
  const ImVec2 clip_max = get_draw_list().GetClipRectMax();
  const Rect rect =
      Rect{origin.x, label.anchor.y, origin.x + pen, label.anchor.y}.with_height(label.style.size + 6);
  if (rect.clip_to({clip_min.x, clip_min.y, clip_max.x, clip_max.y}).contains(*probe_point))
    probed_label = {{origin.x, label.anchor.y}, label.text, label.style};
}

void Painter::draw(const ImageShape& image) {
  Texture& texture = textures_[image.raster];
  texture.used = true;
  if (texture.id == 0) {
    std::vector<ImU32> pixels(image.raster->pixels.size());
    std::ranges::transform(image.raster->pixels, pixels.begin(), [&](Color color) {
      return image.raster->follows_theme ? resolve_color(color) : std::bit_cast<ImU32>(color);
    });
    glGenTextures(1, &texture.id);
    glBindTexture(GL_TEXTURE_2D, texture.id);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.raster->width, image.raster->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.data());
  }
  get_draw_list().AddImage(texture.id, {image.rect.left, image.rect.top},
                           {image.rect.right, image.rect.bottom}, {0, 0}, {1, 1},
                           std::bit_cast<ImU32>(kSurfaceColor.with_opacity(image.opacity)));
}

void Painter::draw(const ClipShape& clip) {
  if (!clip.rect) return ImGui::PopClipRect();
  ImGui::PushClipRect({clip.rect->left, clip.rect->top}, {clip.rect->right, clip.rect->bottom}, true);
}

void Painter::release_unused_textures() {
  std::erase_if(textures_, [](const auto& entry) {
    if (!entry.second.used) glDeleteTextures(1, &entry.second.id);
    return !entry.second.used;
  });
  for (auto& [raster, texture] : textures_) texture.used = false;
}

void Painter::release_all_textures() {
  for (const auto& [raster, texture] : textures_) glDeleteTextures(1, &texture.id);
  textures_.clear();
}

}  // namespace coppice
