#include <map>

#include "figures/markup.h"

namespace coppice {
namespace {

std::string format_svg_length(double value) { return format_significant(std::round(value * 100) / 100, 9); }

std::string format_attribute(const char* name, double value) {
  return std::string(" ") + name + "=\"" + format_svg_length(value) + '"';
}

std::string format_color_attribute(const std::string& name, Color color) {
  if (color.alpha == 0) return " " + name + "=\"none\"";
  std::string hex = "#";
  for (const int channel : {color.red, color.green, color.blue})
    hex += {"0123456789abcdef"[channel / 16], "0123456789abcdef"[channel % 16]};
  return " " + name + "=\"" + hex + '"' +
         (color.alpha < 255 ? format_attribute((name + "-opacity").c_str(), color.alpha / 255.0) : "");
}

std::string format_paint_attributes(Color fill, Color stroke, float width) {
  return format_color_attribute("fill", fill) +
         (stroke.alpha > 0
              ? format_color_attribute("stroke", stroke) + format_attribute("stroke-width", width)
              : "");
}

std::string format_rect_attributes(const Rect& rect) {
  return format_attribute("x", rect.left) + format_attribute("y", rect.top) +
         format_attribute("width", std::max(rect.get_width(), 0.0F)) +
         format_attribute("height", std::max(rect.get_height(), 0.0F));
}

std::string format_point_list(std::span<const Point> points) {
  std::string list;
  for (const Point point : points)
    list += format_svg_length(point.x) + "," + format_svg_length(point.y) + " ";
  return list;
}

struct SvgWriter {
  std::string id;
  int clip_count = 0;

  std::string operator()(const RectShape& rect_shape) const {
    return "<rect" + format_rect_attributes(rect_shape.rect) +
           (rect_shape.radius > 0 ? format_attribute("rx", rect_shape.radius) : "") +
           format_paint_attributes(rect_shape.fill, rect_shape.stroke, rect_shape.stroke_width) + "/>";
  }
  std::string operator()(const LineShape& line) const {
    return "<polyline points=\"" + format_point_list(line.points) + '"' +
           format_paint_attributes(kTransparent, line.color, line.width) +
           (line.dash_length > 0 ? format_attribute("stroke-dasharray", line.dash_length) : "") + "/>";
  }
  std::string operator()(const LinkShape& link) const {
    const float middle_y = (link.from.y + link.to.y) / 2;
    return "<path d=\"M" + format_point_list(std::array{link.from}) + "C" +
           format_point_list(
               std::array<Point, 3>{{{link.from.x, middle_y}, {link.to.x, middle_y}, link.to}}) +
           '"' + format_paint_attributes(kTransparent, link.color, link.width) + "/>";
  }
  std::string operator()(const MarkerShape& marker) const {
    const std::string paint_attributes =
        format_paint_attributes(marker.fill, marker.stroke, marker.stroke_width) + "/>";
    if (marker.symbol > 0)
      return "<polygon points=\"" + format_point_list(marker.compute_vertices()) + '"' + paint_attributes;
    return "<circle" + format_attribute("cx", marker.center.x) + format_attribute("cy", marker.center.y) +
           format_attribute("r", marker.radius) + paint_attributes;
  }
  std::string operator()(const LabelShape& label) const {
    if (label.text.empty()) return "";
    return "<text" + format_attribute("x", label.anchor.x) +
           format_attribute("y", label.anchor.y + label.get_baseline_offset()) +
           format_attribute("font-size", label.style.size) +
           format_color_attribute("fill", label.style.color) +
           (label.style.bold ? " font-weight=\"600\"" : "") +
           (label.align == Align::Left     ? ""
            : label.align == Align::Center ? " text-anchor=\"middle\""
                                           : " text-anchor=\"end\"") +
           (label.is_vertical
                ? " transform=\"rotate(-90 " + format_point_list(std::array{label.anchor}) + ")\">"
                : ">") +
           escape_markup(label.text) + "</text>";
  }
  // Run-length encodes the raster as one path per color, merging identical adjacent rows, so the output
  // remains vector graphics.
  std::string operator()(const ImageShape& image) const {
    const Raster& raster = *image.raster;
    const auto get_pixel_row = [&](std::size_t y) {
      return std::span(raster.pixels).subspan(y * raster.width, raster.width);
    };
    std::map<std::string, std::string> paths;
    for (std::size_t y = 0, y_end = 0; y < raster.height; y = y_end) {
      for (y_end = y + 1;
           y_end < raster.height && std::ranges::equal(get_pixel_row(y), get_pixel_row(y_end));)
        ++y_end;
      for (std::size_t x = 0, x_end = 0; x < raster.width; x = x_end) {
        for (x_end = x + 1; x_end < raster.width && get_pixel_row(y)[x_end] == get_pixel_row(y)[x];) ++x_end;
        paths[format_color_attribute("fill", get_pixel_row(y)[x])] +=
            "M" + std::to_string(x) + " " + std::to_string(y) + "H" + std::to_string(x_end) + "V" +
            std::to_string(y_end) + "H" + std::to_string(x) + "z";
      }
    }
    std::string group = "<g shape-rendering=\"crispEdges\"" + format_attribute("opacity", image.opacity) +
                        " transform=\"translate(" + format_svg_length(image.rect.left) + " " +
                        format_svg_length(image.rect.top) + ") scale(" +
                        format_significant(image.rect.get_width() / raster.width, 6) + " " +
                        format_significant(image.rect.get_height() / raster.height, 6) + ")\">";
    for (const auto& [fill, path] : paths)
      group.append("<path").append(fill).append(" d=\"").append(path).append("\"/>");
    return group + "</g>";
  }
  std::string operator()(const ClipShape& clip) {
    if (!clip.rect) return "</g>";
    const std::string name = id + "-" + std::to_string(++clip_count);
    return "<clipPath id=\"" + name + "\"><rect" + format_rect_attributes(*clip.rect) +
           "/></clipPath><g clip-path=\"url(#" + name + ")\">";
  }
};

}  // namespace

std::string format_figure_svg(const Figure& figure, const Rect& rect, const std::string& id) {
  SvgWriter writer{id};
  std::string svg = "<svg xmlns=\"http://www.w3.org/2000/svg\"" +
                    format_attribute("width", rect.get_width()) +
                    format_attribute("height", rect.get_height()) + " viewBox=\"" +
                    format_svg_length(rect.left) + " " + format_svg_length(rect.top) + " " +
                    format_svg_length(rect.get_width()) + " " + format_svg_length(rect.get_height()) +
                    "\" font-family=\"Segoe UI, PingFang SC, Microsoft YaHei, Noto Sans, Noto Sans CJK SC, "
                    "sans-serif\" xml:space=\"preserve\">" +
                    writer(RectShape{rect, kSurfaceColor});
  for (const Shape& shape : figure.shapes) svg += std::visit(writer, shape) + "\n";
  return svg + "</svg>\n";
}

}  // namespace coppice
