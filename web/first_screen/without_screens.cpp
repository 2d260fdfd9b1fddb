// Replaces the tables of screens in the first_screen target, whose link then drops every function that only
// they reach. shell/build/split-module.ts moves those functions to the module that is downloaded on first
// use.
#include "app/lesson_commands.h"
#include "views/layout/screen_views.h"
#include "views/lessons/lesson_views.h"

namespace coppice {

std::span<const ScreenDescriptor> get_screen_descriptors() { return {}; }
std::span<const ScreenView> get_screen_views() { return {}; }

const LessonCommands* get_lesson_commands() { return nullptr; }
const LessonViews* get_lesson_views() { return nullptr; }

}  // namespace coppice
