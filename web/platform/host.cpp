#include "platform/host.h"

#include <cmath>

namespace coppice {

Glyph Host::rasterize_glyph(char32_t character, const std::string& cluster, float pixel_size,
                            bool bold) const {
  const auto bitmap = host_.call<emscripten::val>("rasterizeGlyph", static_cast<std::uint32_t>(character),
                                                  cluster, pixel_size, bold);
  return {bitmap["advance"].as<float>(),
          bitmap["left"].as<int>(),
          bitmap["top"].as<int>(),
          bitmap["width"].as<int>(),
          bitmap["height"].as<int>(),
          bitmap["isColored"].as<bool>(),
          emscripten::convertJSArrayToNumberVector<std::uint8_t>(bitmap["pixels"])};
}

void Host::save_file(const std::string& name, const std::string& mime_type, const std::string& text) const {
  host_.call<void>(
      "saveFile", name, mime_type,
      emscripten::typed_memory_view(text.size(), reinterpret_cast<const std::uint8_t*>(text.data())));
}

std::shared_ptr<const Raster> Host::make_qr_code(const std::string& text) const {
  const auto modules =
      emscripten::convertJSArrayToNumberVector<std::uint8_t>(host_.call<emscripten::val>("makeQrCode", text));
  const std::size_t side_length = std::lround(std::sqrt(modules.size()));
  Raster raster{.width = side_length, .height = side_length, .follows_theme = false};
  for (const std::uint8_t is_dark : modules)
    raster.pixels.push_back(is_dark != 0 ? kTextColor : kSurfaceColor);
  return std::make_shared<Raster>(std::move(raster));
}

Host::AutosaveEntry Host::get_autosave(const std::string& query, std::size_t index) const {
  const auto entry = host_.call<emscripten::val>("getAutosave", query, index);
  return {entry["id"].as<std::string>(), entry["title"].as<std::string>(), entry["savedAt"].as<std::string>(),
          entry["isPending"].as<bool>()};
}

}  // namespace coppice
