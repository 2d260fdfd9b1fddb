// Dear ImGui's frame loop refers to code that Coppice never runs. The linker's --wrap (see CMakeLists.txt)
// redirects those references here, which removes that code from the download.
#include <GLES3/gl3.h>

#include <algorithm>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker defines the names
extern "C" {

// Closes tables, tab bars and menus that were left open. Coppice uses none of those widgets.
void __wrap__ZN5ImGui36ErrorRecoveryTryToRecoverWindowStateEPK23ImGuiErrorRecoveryState(const void*) {}

// Glyphs come from the browser; see fonts.cpp.
const void* __wrap__Z38ImFontAtlasGetFontLoaderForStbTruetypev() { return nullptr; }

// The renderer saves and restores state that nothing else uses. Reading these parts waits for the GPU
// process.
void __real_glGetIntegerv(GLenum name, GLint* values);
void __wrap_glGetIntegerv(GLenum name, GLint* values) {
  if (name == GL_VIEWPORT || name == GL_SCISSOR_BOX) {
    std::fill_n(values, 4, 0);
  } else if (name >= GL_BLEND_DST_RGB && name <= GL_BLEND_SRC_ALPHA) {
    *values = GL_ONE;
  } else if (name == GL_BLEND_EQUATION_RGB || name == GL_BLEND_EQUATION_ALPHA) {
    *values = GL_FUNC_ADD;
  } else {
    __real_glGetIntegerv(name, values);
  }
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
