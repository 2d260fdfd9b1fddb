#include "platform/imgui_backend.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <imgui_impl_opengl3.h>

namespace coppice {
namespace {

template <class Item>
std::size_t hash_buffer(const ImVector<Item>& items) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(items.Data), static_cast<std::size_t>(items.size_in_bytes())});
}

std::vector<std::size_t> hash_draw_data(const ImDrawData& draw_data) {
  std::vector<std::size_t> hashes;
  for (const ImDrawList* list : draw_data.CmdLists)
    hashes.insert(hashes.end(), {hash_buffer(list->VtxBuffer), hash_buffer(list->CmdBuffer)});
  return hashes;
}

// The font atlas expects its new glyphs to be uploaded in every frame, even one that is not rendered.
void update_textures(const ImDrawData& draw_data) {
  for (ImTextureData* texture : *draw_data.Textures) {
    if (texture->Status != ImTextureStatus_OK) ImGui_ImplOpenGL3_UpdateTexture(texture);
  }
}

}  // namespace

ImGuiBackend::ImGuiBackend(const Host& host) : fonts_(host) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
  ImGui_ImplOpenGL3_Init("#version 300 es");

  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.WindowBorderSize = style.PopupBorderSize = 0;
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0};
}

void ImGuiBackend::begin_frame(const Viewport& viewport, float delta_seconds) {
  ImGuiIO& io = ImGui::GetIO();
  // Resizing clears a canvas.
  if (std::exchange(viewport_, viewport) != viewport) rendered_hashes_.clear();
  io.DisplaySize = {viewport.width, viewport.height};
  io.DisplayFramebufferScale = {viewport.pixel_ratio, viewport.pixel_ratio};
  io.DeltaTime = delta_seconds;
  fonts_.set_pixel_ratio(viewport.pixel_ratio);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  // ImGui truncates the size, which would leave the last pixels of a zoomed page unpainted.
  ImGui::SetNextWindowSize({std::ceil(viewport.width), std::ceil(viewport.height)});
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

FrameOutcome ImGuiBackend::end_frame(bool allow_skip) {
  ImGui::End();
  ImGui::Render();
  // Skip unchanged frames: most are identical, and without a GPU, rendering costs far more than building the
  // draw data.
  ImDrawData& draw_data = *ImGui::GetDrawData();
  const std::vector<std::size_t> hashes = hash_draw_data(draw_data);
  FrameOutcome outcome = hashes == rendered_hashes_ ? FrameOutcome::Unchanged : FrameOutcome::Skipped;
  if (rendered_hashes_.empty() || (outcome == FrameOutcome::Skipped && !allow_skip)) {
    ImGui_ImplOpenGL3_RenderDrawData(&draw_data);
    rendered_hashes_ = hashes;
    outcome = FrameOutcome::Rendered;
  } else {
    update_textures(draw_data);
  }
  painter_.release_unused_textures();
  return outcome;
}

void ImGuiBackend::rebuild_renderer() {
  rendered_hashes_.clear();
  painter_.release_all_textures();
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

}  // namespace coppice
