#pragma once

// 16-bit indices overflow at about 1,300 markers.
#define ImDrawIdx unsigned int  // NOLINT(readability-identifier-naming): the name is ImGui's
#define IMGUI_USE_WCHAR32
#define IMGUI_IMPL_OPENGL_ES3

// Assertions stay enabled without their messages; the trap's stack trace identifies the location.
#define IM_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())

// Glyphs come from the browser; see fonts.cpp.
#define IMGUI_DISABLE_DEFAULT_FONT
#define IMGUI_DISABLE_DEBUG_TOOLS
#define IMGUI_DISABLE_DEMO_WINDOWS
#define IMGUI_DISABLE_FILE_FUNCTIONS
#define IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS
#define IMGUI_DISABLE_OBSOLETE_FUNCTIONS
