#include "platform/fonts.h"

#include <imgui_internal.h>

#include <map>

namespace coppice {
namespace {

// Global because ImGui's font loader callbacks are plain function pointers.
const Host* glyph_host = nullptr;

// Only the browser can shape a cluster, so each is one glyph, numbered in Unicode's private use area.
constexpr char32_t kFirstClusterCode = 0xE000;
constexpr std::size_t kMaxClusters = 6400;
std::vector<std::string> clusters;
std::map<std::string, char32_t, std::less<>> cluster_codes;

bool is_cluster_code(char32_t code) {
  return code >= kFirstClusterCode && code < kFirstClusterCode + kMaxClusters;
}

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void*, ImWchar character,
                ImFontGlyph* out, float* out_advance) {
  const float pixel_ratio = baked->RasterizerDensity;
  const std::size_t cluster_index = character - kFirstClusterCode;
  const Glyph glyph =
      glyph_host->rasterize_glyph(character, cluster_index < clusters.size() ? clusters[cluster_index] : "",
                                  baked->Size * pixel_ratio, source->FontNo == 1);
  // Advances are rounded to device pixels so that every glyph in a line is pixel-aligned.
  const float advance =
      (character == U' ' ? std::ceil(glyph.advance) : std::round(glyph.advance)) / pixel_ratio;
  if (out_advance != nullptr) {
    *out_advance = advance;
    return true;
  }
  out->Codepoint = character;
  out->AdvanceX = advance;
  if (glyph.pixels.empty()) return true;
  out->PackId = ImFontAtlasPackAddRect(atlas, glyph.width, glyph.height);
  if (out->PackId == ImFontAtlasRectId_Invalid) return false;
  out->X0 = glyph.left / pixel_ratio;
  out->Y0 = glyph.top / pixel_ratio;
  out->X1 = (glyph.left + glyph.width) / pixel_ratio;
  out->Y1 = (glyph.top + glyph.height) / pixel_ratio;
  out->Visible = true;
  out->Colored = glyph.is_colored;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, out, ImFontAtlasPackGetRect(atlas, out->PackId),
                                     glyph.pixels.data(),
                                     glyph.is_colored ? ImTextureFormat_RGBA32 : ImTextureFormat_Alpha8,
                                     glyph.is_colored ? 4 * glyph.width : glyph.width);
  return true;
}

}  // namespace

Fonts::Fonts(const Host& host) {
  static ImFontLoader loader;
  loader.Name = "canvas";
  loader.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return true; };
  loader.FontBakedLoadGlyph = load_glyph;
  glyph_host = &host;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.SetFontLoader(&loader);
  for (std::uint32_t weight = 0; weight < fonts_by_weight_.size(); ++weight) {
    ImFontConfig config;
    config.FontLoader = &loader;
    config.FontNo = weight;
    fonts_by_weight_[weight] = atlas.AddFont(&config);
  }
}

char32_t Fonts::consume_glyph(std::string_view& text) const {
  const std::string_view cluster = text.substr(0, measure_cluster(text));
  const auto [code, bytes] = consume_character(text);
  if (cluster.size() == bytes.size() && !is_cluster_code(code)) return code;
  auto entry = cluster_codes.find(cluster);
  if (entry == cluster_codes.end()) {
    if (clusters.size() == kMaxClusters) return code;
    entry = cluster_codes.emplace(cluster, kFirstClusterCode + clusters.size()).first;
    clusters.emplace_back(cluster);
  }
  text.remove_prefix(cluster.size() - bytes.size());
  return entry->second;
}

const ImFontGlyph& Fonts::get_glyph(char32_t character, const TextStyle& style) const {
  return *fonts_by_weight_[style.bold ? 1 : 0]
              ->GetFontBaked(std::max(style.size, min_text_size), pixel_ratio_)
              ->FindGlyph(std::max(character, U' '));
}

}  // namespace coppice
